// The reading list as JSON: in storage, in a backup file and inside a link. Version 1 must open for ever. All that an
// entry has beyond its id, title, mark and note is optional, and readers that do not know a key pass over it.

/** @import { Entry } from "./types.js" */

/**
 * When a paper's mark and its note were last set, in milliseconds. Only storage has these, for tabs to merge by.
 * @typedef {[mark: number, note: number]} Times
 * @typedef {{ edited: Times[], removed: [id: string, title: string, ...Times][] }} Edits `edited` follows the entries
 */

const VERSION = 1;

/** The keys of an entry in a link, in a backup, and in storage. */
export const SHARED = ["id", "title", "mark", "note", "print"];
export const BACKED_UP = [...SHARED, "authors", "url", "slots", "refused"];
export const STORED = [...BACKED_UP, "build", "maybe"];

/** @param {Entry} entry @param {string[]} keys @returns {Entry} */
export const pick = (entry, keys) =>
  /** @type {any} */ (Object.fromEntries(keys.map((key) => [key, Reflect.get(entry, key) ?? undefined])));

/** @param {Entry[]} entries @param {string[]} keys @param {Edits | { name?: string }} [more] */
export function formatList(entries, keys, more) {
  return JSON.stringify({ papersiftList: VERSION, entries: entries.map((entry) => pick(entry, keys)), ...more });
}

/**
 * @param {string} text
 * @param {string[]} keys those that are believed
 * @returns {{ entries: Entry[], edits?: Edits, name: string } | "newer" | "unreadable"}
 */
export function parseList(text, keys) {
  try {
    const { papersiftList, entries, edited, removed, name } = JSON.parse(text);
    if (papersiftList > VERSION) return "newer";
    if (papersiftList !== VERSION || !entries.every(isEntry)) return "unreadable";
    const timed = edited?.length === entries.length && areRows(edited, "number,number");
    const whole = timed && areRows(removed, "string,string,number,number");
    return {
      entries: entries.map((/** @type {Entry} */ entry) => pick(entry, keys)),
      edits: whole ? { edited, removed } : undefined,
      name: typeof name === "string" ? name : "",
    };
  } catch {
    return "unreadable";
  }
}

/** @param {Entry} entry */
function isEntry({ id, title, mark, note = "", print = "", authors = [], maybe = [], refused = [], slots = [] }) {
  return (
    [authors, maybe, refused, slots].every(Array.isArray) &&
    [id, title, note, print, ...authors, ...maybe, ...refused].every((text) => typeof text === "string") &&
    [undefined, "star", "dismiss"].includes(mark)
  );
}

/** @param {unknown} rows @param {string} types */
function areRows(rows, types) {
  return Array.isArray(rows) && rows.every((row) => Array.isArray(row) && String(row.map((x) => typeof x)) === types);
}
