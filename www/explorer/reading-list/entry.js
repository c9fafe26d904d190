// What an entry keeps of its paper: enough to know it again after a rebuild, and to draw it with no network.

/** @import { Entry, Shown } from "../../common/types.js" */

const AUTHORS = 6;

/** A text's words, without case or punctuation; each Chinese character is a word. @param {string} text */
export function words(text) {
  return text.toLowerCase().match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
}

/** @param {string} title */
export function titleKey(title) {
  return words(title).join(" ") || title;
}

/** FNV-1a. @param {string} text */
export const hash = (text) =>
  new TextEncoder().encode(text).reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 2166136261) >>> 0;

/** @param {Entry & Partial<Shown>} paper a hit, a whole paper, an entry or its stand-in @returns {Entry} */
export function entryFor(paper) {
  const { id, title, authors, url, fields, print, build, maybe, refused } = paper;
  const slots = fields?.slots ?? paper.slots;
  return {
    ...{ id, title, url, print, build, maybe, refused },
    authors: authors?.length ? authors.slice(0, AUTHORS) : undefined,
    slots: Array.isArray(slots) ? slots : undefined,
  };
}

/** What is drawn in place of an entry's paper. @param {Entry} entry @returns {Shown} */
export function standIn(entry) {
  const { url = null, authors = [], slots, maybe } = entry;
  return { ...entry, url, authors, keywords: [], fields: slots ? { slots } : {}, stored: true, missing: !!maybe };
}

/** Whether an entry's title, authors or note have every word of a text. @param {Entry} entry @param {string} text */
export function mentions({ title, authors, note }, text) {
  const own = " " + titleKey([title, authors, note].join(" "));
  // A piece such as "-survey" or "year:2020" is syntax, which only the engine can judge.
  return !/(^|\s)[-"(]|\S[:|]\S/.test(text) && words(text).every((word) => own.includes(" " + word));
}
