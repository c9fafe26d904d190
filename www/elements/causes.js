// Why a search found nothing: each thing that binds it is lifted in turn, to see which one was in the way.

import { button, h } from "../common/dom.js";

/** @import { Answer, Constraint, Outcome, Translate, Trial } from "../common/types.js" */

/** An operator that has lost its operand. */
const DANGLING = /^\s*(?:AND|OR)\s|\s(?:AND|OR|NOT)\s*$/g;

/**
 * The pieces of a query that bind every hit.
 * @param {Translate} t
 * @param {Outcome} answer
 * @returns {Constraint[]}
 */
function clausesOf(t, { clauses = [], unknownFields = [] }) {
  /** @param {string} text @param {string} replacement @returns {Constraint["lift"]} */
  const swap = (text, replacement) => (trial) => {
    const q = trial.q.replace(text, () => replacement);
    return { ...trial, q: q.replace(/\s+/g, " ").replace(DANGLING, "").trim() };
  };
  return [
    ...unknownFields.map((name) => ({
      text: t("cause.unknown", { name }),
      action: t("lift.unknown", { name }),
      certain: true,
      lift: (/** @type {Trial} */ trial) =>
        swap(trial.q.match(/[^\s:"(|]+:/g)?.find((typed) => isField(typed, name)) ?? "", "")(trial),
    })),
    ...clauses.map(({ text, kind }) => ({
      text: t("cause." + kind, { text }),
      action: t("lift." + kind),
      lift: swap(text, kind === "phrase" ? text.replace(/["“”„«»「」]/g, "") : ""),
    })),
  ];
}

/** @param {string} typed with its colon, and perhaps a minus @param {string} name */
const isField = (typed, name) => typed.toLowerCase().replace(/^-/, "") === name.toLowerCase() + ":";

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
  const lifted = await Promise.all(all.map(({ lift }) => probe(lift(asked))));
  // Where there was no hit at all, papers with some of the words are a gain too.
  const helps = (/** @type {Answer} */ { total, more }) => total > 0 || (more && !answer.hits.length);
  // Where no one of them is to blame, they may be together.
  const jointly =
    all.length > 1 && !lifted.some(helps) && helps(await probe(all.reduce((q, { lift }) => lift(q), asked)));
  return all.flatMap(({ text, action, lift, certain }, i) => {
    const n = lifted[i].total;
    const label = n ? t("lifted", { action, count: t("count", { n }) }) : action;
    const offer = button(label, () => run(lift(asked)), { class: "link" });
    return helps(lifted[i]) || jointly || certain
      ? h("p", { class: "cause", part: "cause" }, h("span", {}, text), " ", offer)
      : [];
  });
}
