// Finding a reading list's papers again after the collection has been rebuilt.

/** @import { Entry, Index, Shown } from "../../common/types.js" */

/** A title's words, without case or punctuation; each Chinese character is a word. @param {string} title */
function words(title) {
  return title.toLowerCase().match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
}

/** @param {string} title */
export function titleKey(title) {
  return words(title).join(" ") || title;
}

/**
 * An id alone is not proof: row numbers pass to other papers when a list is reordered. So the title
 * must be recognisable too, by its name before a colon or by more than half of its words.
 * @param {Entry} a
 * @param {Entry} b
 */
export function isSamePaper(a, b) {
  if (a.id !== b.id) return false;
  if (a.title.split(":")[0] === b.title.split(":")[0]) return true;
  const [first, second] = [a, b].map(({ title }) => new Set(words(title)));
  const common = [...first].filter((word) => second.has(word)).length;
  return 4 * common > first.size + second.size;
}

/**
 * The paper for each entry: by its id, else by its title, else a stand-in marked `missing`.
 * @param {Index} index
 * @param {Entry[]} entries
 * @returns {Promise<Shown[]>}
 */
export async function findPapers(index, entries) {
  const byId = await index.get(entries.map(({ id }) => id));
  return Promise.all(
    entries.map(async (entry, i) => {
      const paper = byId[i];
      if (paper && isSamePaper(entry, paper)) return paper;
      const key = titleKey(entry.title);
      const { hits } = await index.search(key, { limit: 5, correct: false });
      const { id, title } = entry;
      const standIn = { id, title, url: null, authors: [], keywords: [], fields: {}, missing: true };
      return hits.find((hit) => titleKey(hit.title) === key) ?? standIn;
    }),
  );
}
