// Looking for an entry's paper in the collection.

import { standIn, titleKey } from "../explorer/reading-list/entry.js";
import { isUnchanged, judge } from "./evidence.js";
import { buildOf } from "./print.js";

/** @import { Entry, Index, Paper, Shown } from "../common/types.js" */

/** Entries that are looked for at once, so that a long list leaves the link free for the reader's searches. */
const BATCH = 12;
const HITS = 5;

/** @param {Index} index @param {Entry} entry @param {Paper | null} holder the paper that now has its id */
async function lookFor(index, entry, holder) {
  if (holder && isUnchanged(entry, holder)) return { paper: holder, maybe: [] };
  const title = titleKey(entry.title);
  const [author] = entry.authors ?? [];
  const queries = [title, entry.print?.replace(/\S+ ?/, ""), author && `author:"${titleKey(author)}" ${title}`];
  const papers = new Map(holder ? [[holder.id, holder]] : []);
  for (const query of queries) {
    if (!query) continue;
    const { hits } = await index.search(query, { limit: HITS });
    for (const paper of await index.get(hits.map(({ id }) => id))) if (paper) papers.set(paper.id, paper);
    // Most often it was only renumbered.
    if (entry.print && [...papers.values()].some((paper) => isUnchanged({ ...entry, id: paper.id }, paper))) break;
  }
  return judge(entry, [...papers.values()]);
}

/** @param {Index} index @param {Entry[]} entries */
export async function findPapers(index, entries) {
  const verdicts = [];
  for (let at = 0; at < entries.length; at += BATCH) {
    const batch = entries.slice(at, at + BATCH);
    const holders = await index.get(batch.map(({ id }) => id));
    const found = batch.map(async (entry, i) => ({ holder: holders[i], ...(await lookFor(index, entry, holders[i])) }));
    verdicts.push(...(await Promise.all(found)));
  }
  return verdicts;
}

/**
 * The paper for each entry, or else a stand-in marked `missing`.
 * @param {Index} index
 * @param {Entry[]} entries
 * @returns {Promise<Shown[]>}
 */
export async function papersFor(index, entries) {
  const unchecked = entries.filter(({ build }) => build !== buildOf(index));
  const [held, verdicts] = await Promise.all([index.get(entries.map(({ id }) => id)), findPapers(index, unchecked)]);
  return entries.map((entry, i) => {
    const verdict = verdicts[unchecked.indexOf(entry)];
    return (verdict ? verdict.paper : !entry.maybe && held[i]) || { ...standIn(entry), missing: true };
  });
}
