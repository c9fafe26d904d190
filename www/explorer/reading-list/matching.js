// Finding a reading list's papers again after the collection has been rebuilt.

/** @import { Entry, Index, Shown } from "../../common/types.js" */

/** Ids that are given once: a DOI, an address, an arXiv id, an ACL Anthology id, a digest or UUID, a citation key. */
const REGISTERED =
  /^(doi:)?10\.\d{4,}\/|^https?:|^(arxiv:)?(\d{4}\.\d{4,5}(v\d+)?|[a-z.-]+\/\d{7})$|^\d{4}\.[a-z\d-]+\.\d+$|^(?=.*[a-f])[\da-f-]{12,}$|\d{4}[a-z]{3,}$/i;
/** Ids that count, and so pass to other papers when a list is reordered: "12", "paper-12", "ICLR2026_P3b". */
const COUNTER =
  /^([^\p{L}\d]*((\p{Ll}+|\p{Lu}+|\p{Lo}+|(\p{Lu}\p{Ll}{2,})+)(?!\p{L})|\d+(?!\d)))*(?<=\d)[a-zA-Z]?\W*$/u;
/** A shorter id may be a letter or a code for a slot. */
const NAME_LENGTH = 8;

/** A text's words, without case or punctuation; each Chinese character is a word. @param {string} text */
export function words(text) {
  return text.toLowerCase().match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
}

/** @param {string} title */
export function titleKey(title) {
  return words(title).join(" ") || title;
}

/** Whether a paper's id names it for good. @param {Entry & { url?: string | null }} paper */
function hasIdentifier({ id, url }) {
  if (REGISTERED.test(id) || url?.endsWith("openreview.net/forum?id=" + id)) return true;
  return id.length >= NAME_LENGTH && !COUNTER.test(id);
}

/** @param {Entry} entry @param {Entry} paper */
export function isSamePaper(entry, paper) {
  if (entry.id !== paper.id) return false;
  return entry.title === paper.title || hasIdentifier(paper) || titleKey(entry.title) === titleKey(paper.title);
}

/**
 * Whether one title is an edit of the other: words were only added or only dropped, or one in a long title changed.
 * A beginning in common proves nothing, since many papers are called "PRISM: …".
 * @param {string} before
 * @param {string} after
 */
function isRetitled(before, after) {
  // The first letters stand for a word's stem.
  const stems = (/** @type {string} */ title) => new Set(words(title).map((word) => word.replace(/(?<=^\D{4}).+/, "")));
  const [short, long] = [before, after].map(stems).sort((a, b) => a.size - b.size);
  const lost = [...short].filter((stem) => !long.has(stem));
  if (!lost.length) return short.size > 1 && 2 * short.size >= long.size;
  return lost.length === 1 && !/\d/.test(lost[0]) && short.size > 7 && long.size - short.size < 2;
}

/**
 * The paper for each entry: the same paper; else one with its title; else the one with its id, if that was only
 * retitled; else a stand-in marked `missing`.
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
      const { id, title } = entry;
      const key = titleKey(title);
      const { hits } = await index.search(key, { limit: 5, correct: false });
      const standIn = { id, title, url: null, authors: [], keywords: [], fields: {}, missing: true };
      const retitled = paper && isRetitled(title, paper.title) ? paper : standIn;
      return hits.find((hit) => titleKey(hit.title) === key) ?? retitled;
    }),
  );
}
