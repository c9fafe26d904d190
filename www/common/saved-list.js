// The reading list as JSON: in storage, in a backup file and inside a link. Version 1 must open for ever.

/** @import { Entry } from "./types.js" */

const VERSION = 1;

/** @param {Entry[]} entries */
export function formatList(entries) {
  return JSON.stringify({ papersiftList: VERSION, entries });
}

/**
 * @param {string} text
 * @returns {Entry[] | "newer" | "unreadable"}
 */
export function parseList(text) {
  try {
    const { papersiftList, entries } = JSON.parse(text);
    if (papersiftList > VERSION) return "newer";
    return papersiftList === VERSION && entries.every(isEntry) ? entries : "unreadable";
  } catch {
    return "unreadable";
  }
}

/** @param {Entry} entry */
function isEntry({ id, title, mark, note = "" }) {
  return [id, title, note].every((text) => typeof text === "string") && [undefined, "star", "dismiss"].includes(mark);
}
