// Putting an answer into words.

/** @import { Answer, Translate } from "./types.js" */

/**
 * @param {Translate} t
 * @param {{ total: number, hits: unknown[] }} answer
 */
export function countText(t, { total, hits }) {
  return total ? t("count", { n: total }) : t(hits.length ? "noneExact" : "none");
}

/**
 * "Showing results for…", or nothing when no word was corrected.
 * @param {Translate} t
 * @param {string} query
 * @param {Answer["corrections"]} [corrections]
 */
export function correctionText(t, query, corrections = []) {
  if (!corrections.length) return "";
  const words = new Map(corrections.map(({ from, to }) => [from.toLowerCase(), to]));
  const fixed = query.replace(/[\p{L}\p{N}]+/gu, (word) => words.get(word.toLowerCase()) ?? word);
  // A long text is not worth repeating, and a word that the engine folded is not found in it.
  const whole = fixed !== query && fixed.length < 80;
  return t("corrected", { query: `“${whole ? fixed.trim() : [...words.values()].join(" ")}”` });
}
