// Which of an answer's hits are shown, and how much of each snippet.

import { marked } from "./dom.js";

/** @import { Info } from "./types.js" */

/** Among fewer papers than this, a paper's nearest neighbours are mostly on other topics. */
const SHORT_LIST = 100;
/** Characters kept before the first mark of a snippet that is cut. */
const LEAD = 30;

/** @param {Info} info */
export const isShortList = (info) => info.papers < SHORT_LIST;

/**
 * An answer without its `related` hits, where those are noise. They come last, so nothing follows them. Where a word
 * was taken for others, they are the answer.
 * @template {{ hits: { match?: string }[], more: boolean, expansions?: unknown[] }} Page
 * @param {Info} info
 * @param {Page} answer
 * @returns {Page}
 */
export function withoutNoise(info, answer) {
  const noise =
    isShortList(info) && !answer.expansions ? answer.hits.findIndex(({ match }) => match === "related") : -1;
  return noise < 0 ? answer : { ...answer, hits: answer.hits.slice(0, noise), more: false };
}

/** The `sort` option for a field's name, after "-" for descending. @param {string} text */
export function sortOption(text) {
  const by = text.replace(/^-/, "");
  return by ? { by, order: /** @type {"asc" | "desc"} */ (by === text ? "asc" : "desc") } : undefined;
}

/** A preview that has its snippets is the answer itself, a moment early. @param {{ hits: object[] }} preview */
export const isWhole = ({ hits }) => hits.every((hit) => "snippet" in hit);

/**
 * A snippet for a box of a fixed number of lines, begun later if its first mark might not be in view.
 * @param {{ text: string, marks: number[][] }} snippet
 * @param {number} room the characters that surely fit
 */
export function fittedSnippet({ text, marks }, room) {
  const [start, end] = marks[0] ?? [0, 0];
  if (end <= room || start <= LEAD) return marked(text, marks);
  const lead = text.slice(start - LEAD, start).replace(/^\S*\s|^[\udc00-\udfff]/, "");
  const shift = start - lead.length - 2;
  return marked(
    "… " + lead + text.slice(start),
    marks.map((mark) => mark.map((at) => at - shift)),
  );
}
