// The reading list as JSON: in storage, in a backup file and inside a link. Version 1 must open for ever.

/** @import { Entry } from "./types.js" */

/**
 * When a paper's mark and its note were last set, in milliseconds. Only storage has these, for tabs to merge by.
 * @typedef {[mark: number, note: number]} Times
 * @typedef {{ edited: Times[], removed: [id: string, title: string, ...Times][] }} Edits `edited` follows the entries
 */

const VERSION = 1;

/** @param {Entry[]} entries @param {Edits} [edits] readers that do not know them pass over them */
export function formatList(entries, edits) {
  const plain = entries.map(({ id, title, mark, note }) => ({ id, title, mark, note }));
  return JSON.stringify({ papersiftList: VERSION, entries: plain, ...edits });
}

/**
 * @param {string} text
 * @returns {{ entries: Entry[], edits?: Edits } | "newer" | "unreadable"}
 */
export function parseStoredList(text) {
  try {
    const { papersiftList, entries, edited, removed } = JSON.parse(text);
    if (papersiftList > VERSION) return "newer";
    if (papersiftList !== VERSION || !entries.every(isEntry)) return "unreadable";
    const timed = edited?.length === entries.length && areRows(edited, "number,number");
    const whole = timed && areRows(removed, "string,string,number,number");
    return { entries, edits: whole ? { edited, removed } : undefined };
  } catch {
    return "unreadable";
  }
}

/** @param {string} text */
export function parseList(text) {
  const list = parseStoredList(text);
  return typeof list === "string" ? list : list.entries;
}

/** @param {Entry} entry */
function isEntry({ id, title, mark, note = "" }) {
  return [id, title, note].every((text) => typeof text === "string") && [undefined, "star", "dismiss"].includes(mark);
}

/** @param {unknown} rows @param {string} types */
function areRows(rows, types) {
  return Array.isArray(rows) && rows.every((row) => Array.isArray(row) && String(row.map((x) => typeof x)) === types);
}
