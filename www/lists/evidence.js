// Which paper an entry means, after the collection has been rebuilt. Four witnesses are heard: the id, the title, the
// abstract and the authors. None can be believed alone: ids pass to other papers, and the rest is edited or shared.

import { words } from "../explorer/reading-list/entry.js";
import { printOf } from "./print.js";

/** @import { Entry, Paper } from "../common/types.js" */

/** What each witness adds to a paper's case. */
const ID = 2;
const TITLE = { same: 5, misspelt: 4, extended: 2, alike: 0, other: -1 };
const ABSTRACT = { same: 5, edited: 3, unknown: 0, other: -2 };
const AUTHORS = { same: 1, unknown: 0, other: -3 };
/** A paper is taken if its case is this strong, and this far ahead of the next. */
const SURE = 4;
const LEAD = 2;
/** A title of fewer words, such as "Opening remarks", is often another paper's too. */
const TELLING = 4;
/** The most papers that a reader is asked to choose from. */
const CHOICES = 3;

/** @param {string} text */
const plainWords = (text) => words(text.normalize("NFKD").replace(/\p{M}/gu, ""));

/** Whether a word has one letter changed, added or dropped, or two swapped. In a short one, that makes another word. @param {string} one @param {string} other */
function isMisspelt(one, other) {
  if (!/^\p{L}{5,}$/u.test(one) || !/^\p{L}{5,}$/u.test(other)) return false;
  let at = 0;
  while (one[at] === other[at] && at < one.length) at++;
  const [a, b] = [one.slice(at), other.slice(at)];
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || a === b[1] + b[0] + b.slice(2);
}

/** @param {string} before @param {string} after */
function weighTitle(before, after) {
  const [ours, theirs] = [before, after].map(plainWords);
  if (before === after || (ours.length && ours.join(" ") === theirs.join(" "))) return TITLE.same;
  const changed = ours.flatMap((word, i) => (word === theirs[i] ? [] : i));
  const [at] = changed;
  if (ours.length === theirs.length && changed.length === 1 && isMisspelt(ours[at], theirs[at])) return TITLE.misspelt;
  const [short, long] = [ours, theirs].map((list) => [...new Set(list)]).sort((a, b) => a.length - b.length);
  const added = long.filter((word) => !short.includes(word));
  const common = long.length - added.length;
  // "II", "2026" and "not" make another paper.
  const isExtended = common === short.length && common > 1 && added.some((word) => /\p{L}{4}/u.test(word));
  if (isExtended && 2 * common >= long.length) return TITLE.extended;
  return 2 * common > 0.6 * (short.length + long.length) ? TITLE.alike : TITLE.other;
}

/** @param {string | undefined} print @param {string} abstract */
function weighAbstract(print, abstract) {
  const theirs = printOf(abstract);
  if (!print || !theirs) return ABSTRACT.unknown;
  const [hash, ...sample] = print.split(" ");
  if (theirs.startsWith(hash + " ")) return ABSTRACT.same;
  const text = abstract.toLowerCase();
  // A link's print has no words, and so no share.
  const share = sample.filter((word) => text.includes(word)).length / sample.length;
  return share >= 0.8 ? ABSTRACT.edited : share <= 0.2 ? ABSTRACT.other : ABSTRACT.unknown;
}

/** By the last word of each name, as initials come and go. @param {string[] | undefined} ours @param {string[]} theirs */
function weighAuthors(ours, theirs) {
  if (!ours?.length || !theirs.length) return AUTHORS.unknown;
  const known = theirs.flatMap(plainWords);
  const found = ours.filter((name) => known.includes(plainWords(name).at(-1) ?? "")).length;
  return 2 * found > ours.length ? AUTHORS.same : found ? AUTHORS.unknown : AUTHORS.other;
}

/** @param {Entry} entry @param {Paper} paper */
const hear = (entry, paper) => ({
  id: entry.id === paper.id ? ID : 0,
  title: weighTitle(entry.title, paper.title),
  abstract: weighAbstract(entry.print, paper.abstract),
  authors: weighAuthors(entry.authors, paper.authors),
});

/** Whether all that the entry knows agrees, so that no other paper need be looked at. @param {Entry} entry @param {Paper} paper */
export function isUnchanged(entry, paper) {
  const { id, title, abstract, authors } = hear(entry, paper);
  return id > 0 && title === TITLE.same && authors >= 0 && (!entry.print || abstract === ABSTRACT.same);
}

/**
 * @param {Entry} entry
 * @param {Paper[]} papers those that came into question
 * @returns {{ paper?: Paper, maybe: string[] }} the paper; or else the ids of those to ask the reader about
 */
export function judge(entry, papers) {
  const heard = papers.map((paper) => ({ paper, ...hear(entry, paper) }));
  const hasNamesakes = heard.filter(({ title }) => title >= TITLE.misspelt).length > 1;
  // Such a title needs a second witness, if the entry has one to call.
  const isCommon = (hasNamesakes || words(entry.title).length < TELLING) && (entry.print || entry.authors?.length);
  const cases = heard
    .filter(({ paper }) => !entry.refused?.includes(paper.title) || isUnchanged(entry, paper))
    .map(({ paper, id, title, abstract, authors }) => {
      // An abstract that several papers have is a form of words, and speaks for none of them.
      if (abstract > 0 && heard.filter((other) => other.abstract >= abstract).length > 1) abstract = 0;
      if (isCommon && abstract <= 0 && authors <= 0) title = Math.min(title, TITLE.extended);
      const weights = [id, title, abstract, authors];
      const sum = (/** @type {number[]} */ list) => list.reduce((a, b) => a + b, 0);
      return { paper, score: sum(weights), isBacked: sum(weights.filter((weight) => weight > 0)) > ID };
    })
    .sort((a, b) => b.score - a.score);
  const [best, next] = cases;
  if (best?.score >= SURE && !(best.score - next?.score < LEAD)) return { paper: best.paper, maybe: [] };
  const likely = cases.filter(({ score, isBacked }) => score >= 0 || isBacked);
  return { maybe: likely.slice(0, CHOICES).map(({ paper }) => paper.id) };
}
