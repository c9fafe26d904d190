// One tab's copy of a reading list. Storage has no transactions, and two tabs can each write before they see the
// other's edit. So each mark and each note is a last-writer-wins register, and copies are merged, in any order.

import { STORED, formatList, parseList } from "../../common/saved-list.js";

/** @import { Edits, Times } from "../../common/saved-list.js" */
/** @import { Entry } from "../../common/types.js" */
/** @typedef {Entry & { times: Times }} Item with neither mark nor note, the tombstone of an entry */

const FIELDS = /** @type {const} */ (["mark", "note"]);
export const BLANK = { mark: undefined, note: undefined };

/** @param {Entry} entry */
export const keyOf = ({ id, title }) => id + "\n" + title;
/** @param {Entry} entry */
const isLive = ({ mark, note }) => !!(mark || note);

export class Replica {
  /** @type {Map<string, Item>} by `keyOf`, oldest first */
  items = new Map();
  /** False for a list whose writer kept no times. */
  timed = false;

  /** @param {string} text @returns {Replica | "newer" | "unreadable"} */
  static parse(text) {
    const list = parseList(text, STORED);
    if (typeof list === "string") return list;
    const { entries, edits } = list;
    const replica = new Replica();
    replica.timed = !!edits;
    /** @type {Item[]} */
    const items = entries.map((entry, i) => ({ ...entry, times: edits?.edited[i] ?? [0, 0] }));
    for (const [id, title, ...times] of edits?.removed ?? []) items.push({ id, title, times });
    for (const item of items) if (!replica.items.has(keyOf(item))) replica.items.set(keyOf(item), item);
    return replica;
  }

  format() {
    const entries = this.entries();
    /** @type {Edits["removed"]} */
    const removed = [];
    for (const item of this.items.values()) if (!isLive(item)) removed.push([item.id, item.title, ...item.times]);
    return formatList(entries, STORED, { edited: entries.map(({ times }) => times), removed });
  }

  entries() {
    return [...this.items.values()].filter(isLive);
  }

  /** @param {Entry} entry what to keep of the paper, if the list lacks it @param {Pick<Entry, "mark" | "note">} change */
  set(entry, change) {
    const key = keyOf(entry);
    const old = this.items.get(key);
    /** @type {Item} */
    const item = old && isLive(old) ? old : { ...entry, ...BLANK, times: old?.times ?? [0, 0] };
    if (item !== old) this.items.delete(key);
    this.items.set(key, item);
    FIELDS.forEach((field, i) => {
      if (!(field in change) || change[field] === item[field]) return;
      Object.assign(item, { [field]: change[field] });
      // An edit outranks the one that it replaces, even if the clock has been set back.
      item.times[i] = Math.max(Date.now(), item.times[i] + 1);
    });
    return item;
  }

  /** Takes the later of each mark and note. @param {Replica} other @returns {boolean} whether it had news */
  merge(other) {
    let news = false;
    for (const [key, theirs] of other.items) {
      const own = this.items.get(key);
      const { mark, note, times = /** @type {Times} */ ([0, 0]) } = own ?? {};
      // A tombstone, and a list that an earlier papersift has written, say nothing of the paper.
      const ours = { ...(own && (own.build || own.print || !isLive(theirs)) ? own : theirs), mark, note, times };
      this.items.set(key, ours);
      FIELDS.forEach((field, i) => {
        // A tie must fall the same way in every tab.
        const later = theirs.times[i] - ours.times[i] || +((theirs[field] ?? "") > (ours[field] ?? ""));
        if (later <= 0) return;
        Object.assign(ours, { [field]: theirs[field] });
        ours.times[i] = theirs.times[i];
        news = true;
      });
    }
    return news;
  }
}
