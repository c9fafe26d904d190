// Stars, dismissals and notes, kept in the browser and shared between its tabs.

import { findPapers, isSamePaper, titleKey } from "./matching.js";
import { mergeNotes } from "./notes.js";
import { Replica } from "./replica.js";
import { isStoredKey, readStored, writeStored } from "./storage.js";

/** @import { Entry, Index } from "../../common/types.js" */
/** @import { Item } from "./replica.js" */

export class ReadingList {
  /** @type {Item[]} oldest first */
  entries = [];
  /** False while the last change could not be stored. */
  saved = true;
  /** @type {(id?: string) => void} called after each change made here, with the paper's id if only one changed */
  onChange = () => {};
  #replica = new Replica();
  /** @type {Map<string, Item[]>} */
  #byId = new Map();
  /** @type {Map<string, Item[]> | undefined} made on first use */
  #byTitle;
  /** @type {string | null} the stored text that was last read or written */
  #text = null;
  /** @type {string | undefined} why that text could not be read */
  #fault;
  /** @type {Map<string, string>} a long list's titles would otherwise be split again after every edit */
  #titleKeys = new Map();

  /** @param {string} key empty for a list that reads nothing from storage */
  constructor(key) {
    this.key = key;
    this.sync();
  }

  /**
   * Merges what other tabs have stored, and stores again whatever they have overwritten.
   * @param {StorageEvent} [event] its value may itself be overwritten by now
   * @returns {boolean} whether there may be news
   */
  sync(event) {
    if (!this.key || (event?.key && !isStoredKey(event.key, this.key))) return false;
    const text = readStored(this.key);
    const passing = event?.newValue && event.newValue !== text && Replica.parse(event.newValue);
    if (text === this.#text && !passing) return false;
    const stored = text === null ? new Replica() : Replica.parse(text);
    this.#text = text;
    this.#fault = typeof stored === "string" ? stored : undefined;
    if (typeof stored === "string") return false;
    // A list without times was cleared, or put there whole, and is the true one.
    const copies = stored.timed || !this.saved ? [this.#replica] : [];
    if (stored.timed && passing instanceof Replica && passing.timed) copies.push(passing);
    this.#replica = stored;
    const overwritten = copies.filter((copy) => stored.merge(copy)).length > 0;
    this.#index();
    if (overwritten) this.#store();
    return true;
  }

  /** @param {Entry} paper */
  find(paper) {
    return this.#byId.get(paper.id)?.find((entry) => isSamePaper(entry, paper));
  }

  /** The entries with this title, whatever their ids. @param {string} title */
  titled(title) {
    if (!this.entries.length) return [];
    this.#byTitle ??= Map.groupBy(this.entries, (entry) => this.#keyOf(entry.title));
    return this.#byTitle.get(titleKey(title)) ?? [];
  }

  /** The entries of a view, newest first. @param {string} view "list", "dismissed" or "notes" */
  shelf(view) {
    const mark = view === "list" ? "star" : "dismiss";
    return this.entries.filter((entry) => (view === "notes" ? entry.note : entry.mark === mark)).reverse();
  }

  /** @param {Entry} paper @param {Pick<Entry, "mark" | "note">} change */
  update(paper, change) {
    this.#change(() => this.#replica.set(this.find(paper) ?? paper, change), paper.id);
  }

  /** Adds another list's entries. The reader's own decisions stand, and no note loses a line. @param {Entry[]} others */
  merge(others) {
    this.#change(() => others.forEach((other) => this.#absorb(other, other)));
  }

  /**
   * The papers for these entries. Those of the reader's that were found under a new id or title move there.
   * @param {Index} index
   * @param {Entry[]} entries
   */
  async resolve(index, entries) {
    const papers = await findPapers(index, entries);
    papers.forEach((paper, i) => {
      const old = this.#byId.get(entries[i].id)?.find(({ title }) => title === entries[i].title);
      if (!old || old === this.find(paper)) return;
      this.#change(() => {
        const isNew = !this.find(paper);
        this.#absorb(paper, old);
        if (isNew) this.#replica.takePlace(paper, old);
        this.#replica.set(old, { mark: undefined, note: undefined });
      });
    });
    return papers;
  }

  /** Lets these papers claim the entries that were made under their earlier ids or titles. @param {Index} index @param {Entry[]} papers */
  async reclaim(index, papers) {
    const strays = papers.flatMap((paper) => {
      const own = this.find(paper);
      const namesakes = own ? [] : this.titled(paper.title);
      return [...(this.#byId.get(paper.id) ?? []), ...namesakes].filter((entry) => entry !== own);
    });
    if (strays.length) await this.resolve(index, [...new Set(strays)]);
  }

  /** @param {string} title */
  #keyOf(title) {
    const key = this.#titleKeys.get(title) ?? titleKey(title);
    this.#titleKeys.set(title, key);
    return key;
  }

  /** @param {Entry} paper @param {Entry} other */
  #absorb(paper, { mark, note }) {
    const own = this.find(paper);
    this.#replica.set(own ?? paper, { mark: own?.mark ?? mark, note: mergeNotes(own?.note, note) });
  }

  #index() {
    this.entries = this.#replica.entries();
    this.#byId = Map.groupBy(this.entries, ({ id }) => id);
    this.#byTitle = undefined;
  }

  /** What cannot be read is never destroyed: a newer list stays in place, and a damaged one is set aside. */
  #store() {
    if (this.#fault === "unreadable" && writeStored(this.key + ":damaged", this.#text ?? "")) this.#fault = undefined;
    const text = this.#replica.format();
    this.saved = !this.#fault && writeStored(this.key, text);
    if (this.saved) this.#text = text;
  }

  /** @param {() => unknown} edit @param {string} [id] */
  #change(edit, id) {
    const news = this.sync();
    edit();
    this.#index();
    this.#store();
    this.onChange(news ? undefined : id);
  }
}
