// Who wrote a paper, and where it appeared. What its fields do not tell, the build has put in `fields._byline`.

import { h } from "./dom.js";

/** @import { Info, Shown } from "./types.js" */

/**
 * As src/site/byline.rs writes it.
 * @typedef {object} Byline
 * @property {string[]} [names] in place of the authors: an edited book's editors
 * @property {string[]} [marks] for each name, such as the "*" of an equal contribution
 * @property {string} [end] follows the names, as " et al." does
 * @property {string} [line] the reference line, if it is more than the venue and the year
 * @property {string[]} [said] the fields that it stands for
 */

/** @param {Pick<Shown, "fields">} paper */
const bylineOf = ({ fields }) => /** @type {Byline} */ (fields._byline ?? {});

/** The fields that a reference line stands for. @param {Pick<Shown, "fields">} paper */
export const referenceFields = (paper) => ["venue", "year", "date", "_byline", ...(bylineOf(paper).said ?? [])];

/**
 * As in "Weir Letters 12(3), 101–119, 2019". Empty if there is no place to name, or `[display] fields` leaves out the venue.
 * @param {Pick<Shown, "fields">} paper
 * @param {Info} info
 */
export function referenceText(paper, { display }) {
  const [venue, year] = [paper.fields.venue, paper.fields.year].map((value) => [value].flat().join(", "));
  if (display.fields?.includes("venue") === false) return "";
  return bylineOf(paper).line ?? (!venue || venue.includes(year) ? venue : `${venue}, ${year}`);
}

/** @param {string} name @param {Info} info */
export const isBold = (name, { display }) => !!display.bold?.includes(name);

/** @param {string} name @param {Info} info */
export const authorName = (name, info) => (isBold(name, info) ? h("b", {}, name) : name);

/**
 * The first few names, and any later ones in bold, with "…" for each gap.
 * @param {Pick<Shown, "authors" | "fields">} paper
 * @param {Info} info
 * @param {number} [most]
 * @param {(shown: HTMLElement | string, name: string) => HTMLElement | string} [wrap] makes more of a name, such as a button
 */
export function authorList(paper, info, most = Infinity, wrap = (shown) => shown) {
  const { names = paper.authors, marks = [], end } = bylineOf(paper);
  const isShown = (/** @type {number} */ i) => i < most || isBold(names[i], info);
  const list = names.flatMap((name, i) =>
    isShown(i) ? [", ", wrap(authorName(name, info), name), marks[i] ?? ""] : isShown(i - 1) ? ", …" : [],
  );
  return [...list.slice(1), ...(end ? [end] : [])];
}
