// Moving a reading list's entries to where their papers now are.

import { entryFor, titleKey } from "../explorer/reading-list/entry.js";
import { BLANK, keyOf } from "../explorer/reading-list/replica.js";
import { findPapers } from "./matching.js";
import { mergeNotes } from "./notes.js";
import { buildOf, printed } from "./print.js";

/** @import { Entry, Index } from "../common/types.js" */
/** @import { ReadingList } from "../explorer/reading-list/reading-list.js" */
/** @import { Replica } from "../explorer/reading-list/replica.js" */

/** An entry under an id that no paper has, for when another paper has both its id and its title. @param {Entry} entry */
export const displaced = (entry) => ({ ...entry, id: "? " + entry.id });

/** Adds work to an entry. The reader's decision there stands, and no note loses a word. @param {Replica} replica @param {Entry} entry @param {Entry} work */
export function absorb(replica, entry, { mark, note }) {
  const own = replica.items.get(keyOf(entry));
  return replica.set(entry, { mark: own?.mark ?? mark, note: mergeNotes(own?.note, note) });
}

/**
 * All leave before any arrives, since two may swap places. Each keeps its place in the list's order.
 * @param {Replica} replica
 * @param {[from: Entry, to: Entry][]} moves
 */
export function move(replica, moves) {
  const order = [...replica.items.keys()];
  const heirs = new Map(moves.map(([from, to]) => [keyOf(from), keyOf(to)]));
  const works = moves.map(([from]) => ({ ...from }));
  for (const [from, to] of moves) if (keyOf(from) !== keyOf(to)) replica.set(from, BLANK);
  moves.forEach(([, to], i) => Object.assign(absorb(replica, to, works[i]), to));
  const { items } = replica;
  const keys = [...order.map((key) => heirs.get(key) ?? key), ...order];
  replica.items = new Map(keys.map((key) => [key, /** @type {any} */ (items.get(key))]));
}

/** @param {Pick<ReadingList, "edit">} list @param {Index} index @param {Entry[]} entries of that list */
export async function relocate(list, index, entries) {
  const build = buildOf(index);
  const verdicts = await findPapers(index, entries);
  // The site was rebuilt meanwhile, and these would mix two builds.
  if (buildOf(index) !== build) return;
  list.edit((replica) => {
    /** @type {[Entry, Entry][]} */
    const moves = [];
    verdicts.forEach(({ paper, maybe, holder }, i) => {
      const entry = replica.items.get(keyOf(entries[i]));
      // The reader, or another tab, may have been quicker.
      if (!entry || !(entry.mark || entry.note) || entry.build === build) return;
      if (paper) return moves.push([entry, printed(paper, build)]);
      const stray = { ...entryFor(entry), build, maybe };
      moves.push([entry, holder && titleKey(holder.title) === titleKey(entry.title) ? displaced(stray) : stray]);
    });
    move(replica, moves);
  });
}

/** @type {WeakMap<ReadingList, Promise<void>>} */
const checks = new WeakMap();

/** Relocates the entries that are not of this build, after any check that is under way. @param {ReadingList} list @param {Index} index */
export function check(list, index) {
  async function run() {
    const stale = list.entries.filter(({ build }) => build !== buildOf(index));
    if (stale.length) await relocate(list, index, stale);
  }
  const checked = checks.get(list)?.then(run, run) ?? run();
  checks.set(list, checked);
  return checked;
}
