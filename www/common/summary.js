// Putting an answer into words.

import { button } from "./dom.js";

/** @import { Answer, Translate } from "./types.js" */

/**
 * Nearly every paper has a word of prose, so that gets no count.
 * @param {Translate} t
 * @param {{ total: number, hits: unknown[], prose?: boolean }} answer
 */
export function countText(t, { total, hits, prose }) {
  return total ? t(prose ? "results" : "count", { n: total }) : t(hits.length ? "noneExact" : "none");
}

/** The query with words replaced, and how to quote it. @param {string} query @param {Answer["corrections"]} changes */
function respell(query, changes) {
  const words = new Map(changes.map(({ from, to }) => [from.toLowerCase(), to]));
  const fixed = query.replace(/[\p{L}\p{M}\p{N}]+/gu, (word) => words.get(word.toLowerCase()) ?? word);
  // A long text is not worth repeating, and a word that the engine folded is not found in it.
  const whole = fixed !== query && fixed.length < 80;
  return { fixed, quoted: `“${whole ? fixed.trim() : [...words.values()].join(" ")}”` };
}

/**
 * "Showing results for…", or nothing when no word was corrected.
 * @param {Translate} t
 * @param {string} query
 * @param {Answer["corrections"]} [corrections]
 */
export function correctionText(t, query, corrections = []) {
  return corrections.length ? t("corrected", { query: respell(query, corrections).quoted }) : "";
}

/**
 * "No paper says… Showing…", or nothing when no word was taken for others.
 * @param {Translate} t
 * @param {Answer["expansions"]} expansions
 */
export function expansionText(t, expansions = []) {
  const list = (/** @type {"from" | "to"} */ side) => expansions.map((change) => `“${change[side]}”`).join(", ");
  return expansions.length ? t("expanded", { from: list("from"), to: list("to") }) : "";
}

/**
 * "Did you mean…", for real words that the collection lacks. Only a click applies it.
 * @param {Translate} t
 * @param {string} query
 * @param {Answer["corrections"] | undefined} suggestions
 * @param {(query: string) => void} search
 */
export function didYouMean(t, query, suggestions = [], search) {
  const { fixed, quoted } = respell(query, suggestions);
  return fixed !== query && button(t("didYouMean", { query: quoted }), () => search(fixed), { class: "link" });
}
