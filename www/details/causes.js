// Why a search found nothing: each thing that binds it is lifted in turn, to see which one was in the way.

import { button, h } from "../common/dom.js";
import { STRINGS } from "./strings.js";

/** @import { Answer, Constraint, Context, Outcome, Translate, Trial } from "../common/types.js" */

/**
 * The pieces of a query that the engine suspects. Lifting one leaves spaces, and so the others where they stood.
 * @param {Translate} t
 * @param {Outcome} answer
 * @returns {Constraint[]}
 */
const clausesOf = (t, { causes = [] }) =>
  causes.map(({ text, kind, start, end, instead }) => ({
    kind,
    text: t("cause." + kind, { text, name: text }) || t("cause.field", { text }),
    action: t("lift." + kind, { name: text }) || t("lift.field"),
    lift: (trial) => ({ ...trial, q: trial.q.slice(0, start) + instead.padEnd(end - start) + trial.q.slice(end) }),
  }));

/** Keeps the first few lines of a text. */
const LONG = /^(.{200}).+/su;

/** @template {Trial} Search @param {Search} trial */
const tidy = (trial) => ({ ...trial, q: trial.q.replace(/\s+/g, " ").trim() });

/**
 * A line for each cause, with a button that lifts it, and one for what was left out of a long query.
 * @template {Trial} Search
 * @param {Context} context
 * @param {Outcome} answer
 * @param {object} search
 * @param {Search} search.asked
 * @param {Constraint[]} [search.constraints] those from outside the query
 * @param {(trial: Search) => Promise<Answer>} search.probe searches with a limit of 0
 * @param {(trial: Search) => void} search.run
 */
export async function explainEmpty(context, answer, { asked, constraints = [], probe, run }) {
  const t = context.translator(STRINGS);
  const line = (/** @type {(string | false | HTMLElement)[]} */ ...parts) =>
    h("p", { class: "cause", part: "cause" }, ...parts);
  const omitted = answer.omitted ? [line(t("omitted", { text: answer.omitted.replace(LONG, "$1 …") }))] : [];
  if (answer.total) return omitted;
  const all = [...clausesOf(t, answer), ...constraints];
  const lifted = await Promise.all(all.map(({ lift }) => probe(tidy(lift(asked)))));
  // Where there was no hit at all, papers with some of the words are a gain too.
  const helps = (/** @type {Answer} */ { total, more }) => total > 0 || (more && !answer.hits.length);
  // The words are what the reader came for, so those that some paper has are blamed last.
  const firm = all.filter(({ kind }) => kind !== "word");
  let blamed = all.filter(
    ({ kind = "" }, i) => ["unknown", "absent", "script"].includes(kind) || (kind !== "word" && helps(lifted[i])),
  );
  // Where no one of them is to blame, they may be together.
  if (!blamed.length && helps(await probe(tidy(firm.reduce((q, { lift }) => lift(q), asked)))) && firm.length)
    blamed = firm;
  if (!blamed.length) blamed = all.filter((_, i) => lifted[i].total);
  const lines = blamed.map((cause) => {
    const { text, action, lift } = cause;
    const [n, trial] = [lifted[all.indexOf(cause)].total, tidy(lift(asked))];
    const label = n ? t("lifted", { action, count: t("count", { n }) }) : action;
    // Without a query the box shows nothing, and the explorer has a button for that.
    return line(
      h("span", {}, text),
      " ",
      !!(trial.q || !cause.kind) && button(label, () => run(trial), { class: "link" }),
    );
  });
  return [...omitted, ...(lines.length ? lines : [line(t("cause.apart"))])];
}
