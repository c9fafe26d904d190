// Why a search found nothing: each thing that binds it is lifted in turn, to see which one was in the way.

import { button, h } from "../common/dom.js";

/** @import { Answer, Constraint, Outcome, Translate, Trial } from "../common/types.js" */

/**
 * The pieces of a query that the engine suspects. Lifting one leaves spaces, and so the others where they stood.
 * @param {Translate} t
 * @param {Outcome} answer
 * @returns {Constraint[]}
 */
const clausesOf = (t, { causes = [] }) =>
  causes.map(({ text, kind, start, end, instead }) => ({
    text: t("cause." + kind, { text, name: text }),
    action: t("lift." + kind, { name: text }),
    certain: kind === "unknown",
    lift: (trial) => ({ ...trial, q: trial.q.slice(0, start) + instead.padEnd(end - start) + trial.q.slice(end) }),
  }));

/** @template {Trial} Search @param {Search} trial */
const tidy = (trial) => ({ ...trial, q: trial.q.replace(/\s+/g, " ").trim() });

/**
 * A line for each cause, with a button that lifts it. Empty when the words themselves are in no paper.
 * @template {Trial} Search
 * @param {Translate} t
 * @param {Outcome} answer
 * @param {object} search
 * @param {Search} search.asked
 * @param {Constraint[]} [search.constraints] those from outside the query
 * @param {(trial: Search) => Promise<Answer>} search.probe searches with a limit of 0
 * @param {(trial: Search) => void} search.run
 */
export async function explainEmpty(t, answer, { asked, constraints = [], probe, run }) {
  const all = [...clausesOf(t, answer), ...constraints];
  const lifted = await Promise.all(all.map(({ lift }) => probe(tidy(lift(asked)))));
  // Where there was no hit at all, papers with some of the words are a gain too.
  const helps = (/** @type {Answer} */ { total, more }) => total > 0 || (more && !answer.hits.length);
  // Where no one of them is to blame, they may be together.
  const jointly =
    all.length > 1 && !lifted.some(helps) && helps(await probe(tidy(all.reduce((q, { lift }) => lift(q), asked))));
  return all.flatMap(({ text, action, lift, certain }, i) => {
    const n = lifted[i].total;
    const label = n ? t("lifted", { action, count: t("count", { n }) }) : action;
    const offer = button(label, () => run(tidy(lift(asked))), { class: "link" });
    return helps(lifted[i]) || jointly || certain
      ? h("p", { class: "cause", part: "cause" }, h("span", {}, text), " ", offer)
      : [];
  });
}
