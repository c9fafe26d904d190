// One tab's copy of a reading list. Storage has no transactions, and two tabs can each write before they see the
// other's edit. So each mark and each note is a last-writer-wins register, and copies are merged, in any order.

import { formatList, parseStoredList } from "../../common/saved-list.js";

/** @import { Edits, Times } from "../../common/saved-list.js" */
/** @import { Entry } from "../../common/types.js" */
/** @typedef {Entry & { times: Times }} Item with neither mark nor note, the tombstone of an entry */

const FIELDS = /** @type {const} */ (["mark", "note"]);

/** @param {Entry} entry */
const keyOf = ({ id, title }) => id + "\n" + title;
/** @param {Entry} entry */
const isLive = ({ mark, note }) => !!(mark || note);

export class Replica {
  /** @type {Map<string, Item>} oldest first */
  #items = new Map();
  /** False for a list whose writer kept no times. */
  timed = false;

  /** @param {string} text @returns {Replica | "newer" | "unreadable"} */
  static parse(text) {
    const list = parseStoredList(text);
    if (typeof list === "string") return list;
    const { entries, edits } = list;
    const replica = new Replica();
    replica.timed = !!edits;
    /** @type {Item[]} */
    const items = entries.map((entry, i) => ({ ...entry, times: edits?.edited[i] ?? [0, 0] }));
    for (const [id, title, ...times] of edits?.removed ?? []) items.push({ id, title, times });
    for (const item of items) if (!replica.#items.has(keyOf(item))) replica.#items.set(keyOf(item), item);
    return replica;
  }

  format() {
    const entries = this.entries();
    /** @type {Edits["removed"]} */
    const removed = [];
    for (const item of this.#items.values()) if (!isLive(item)) removed.push([item.id, item.title, ...item.times]);
    return formatList(entries, { edited: entries.map(({ times }) => times), removed });
  }

  entries() {
    return [...this.#items.values()].filter(isLive);
  }

  /** @param {Entry} paper @param {Pick<Entry, "mark" | "note">} change */
  set({ id, title }, change) {
    const key = keyOf({ id, title });
    const item = this.#items.get(key) ?? { id, title, times: [0, 0] };
    if (!isLive(item)) this.#items.delete(key);
    this.#items.set(key, item);
    FIELDS.forEach((field, i) => {
      if (!(field in change) || change[field] === item[field]) return;
      Object.assign(item, { [field]: change[field] });
      // An edit outranks the one that it replaces, even if the clock has been set back.
      item.times[i] = Math.max(Date.now(), item.times[i] + 1);
    });
  }

  /** Puts one entry in another's place in the order. @param {Entry} paper @param {Entry} old */
  takePlace(paper, old) {
    const key = keyOf(paper);
    const item = this.#items.get(key);
    if (!item) return;
    const others = [...this.#items].filter(([other]) => other !== key);
    const place = others.findIndex(([other]) => other === keyOf(old));
    this.#items = new Map(others.toSpliced(place, 0, [key, item]));
  }

  /** Takes the later of each mark and note. @param {Replica} other @returns {boolean} whether it had news */
  merge(other) {
    let news = false;
    for (const [key, theirs] of other.#items) {
      const ours = this.#items.get(key) ?? { id: theirs.id, title: theirs.title, times: [0, 0] };
      this.#items.set(key, ours);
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
