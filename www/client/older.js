// A site keeps the engine that it was built with. What an older one leaves unsaid is filled in from what it does say.

/** @import { Answer, Completion } from "./types.js" */

/** @param {Answer} answer @param {string} query @returns {Answer} */
export function withCauses(answer, query) {
  const causes = answer.clauses?.map(({ text, kind }) => {
    const start = query.indexOf(text);
    return { text, kind, start, end: start + text.length, instead: kind === "phrase" ? text.slice(1, -1) : "" };
  });
  return causes ? { causes, ...answer } : answer;
}

/** @param {Omit<Completion, "rest">[]} completions @param {string} query @returns {Completion[]} */
export const withRests = (completions, query) =>
  completions.map((completion) => ({ rest: query.slice(0, completion.start), ...completion }));
