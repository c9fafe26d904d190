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

/** @param {Omit<Completion, "rest" | "query">[]} completions @param {string} text @returns {Completion[]} */
export const withQueries = (completions, text) =>
  completions.map((completion) => {
    const rest = text.slice(0, completion.start);
    const query = `${rest}${completion.field.replaceAll(" ", "_")}:"${completion.value}" `;
    return { rest, query, ...completion };
  });
