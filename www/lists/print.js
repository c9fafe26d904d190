// What tells a paper from others when its id and its title have changed.

import { entryFor, hash, titleKey } from "../explorer/reading-list/entry.js";
import { inlineSite } from "../explorer/reading-list/key.js";

/** @import { Entry, Index, Paper } from "../common/types.js" */

/** How many of an abstract's words a print holds. A text with fewer, such as "To be announced", identifies nothing. */
const WORDS = 10;

/**
 * An abstract's hash, which knows it unchanged, and then its longest words, which know it edited and can be searched for.
 * @param {string} abstract
 */
export function printOf(abstract) {
  const pieces = [...new Set(abstract.toLowerCase().match(/\p{sc=Han}{2,4}|(?:(?!\p{sc=Han})\p{L}){1,20}/gu))];
  if (pieces.length < WORDS) return;
  const longest = pieces.sort((a, b) => b.length - a.length).slice(0, WORDS);
  return [hash(titleKey(abstract)).toString(36), ...longest].join(" ");
}

/** Names the site's build. It is short, since each entry holds it. @param {Index} index */
export function buildOf(index) {
  const inline = inlineSite();
  return inline ? String(inline.digest ?? inline.wasm.length) : index.build.slice(-9, -1);
}

/** The entry of a paper, checked against its build. @param {Paper} paper @param {string} build @returns {Entry} */
export const printed = (paper, build) => ({ ...entryFor(paper), print: printOf(paper.abstract), build });
