// Stars, dismissals and notes, kept in the browser and shared between its tabs.

import { lists } from "../lists.js";
import { entryFor, standIn, titleKey } from "./entry.js";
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
  /** An entry as a row, from what is stored. */
  stored = standIn;
  #replica = new Replica();
  /** @type {Map<string, Item[]>} */
  #byId = new Map();
  /** @type {string | null} the stored text that was last read or written */
  #text = null;
  /** @type {string | undefined} why that text could not be read */
  #fault;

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

  /** An id alone proves nothing: it may have passed to another paper. @param {Pick<Entry, "id" | "title">} paper */
  find({ id, title }) {
    const entries = this.#byId.get(id);
    return (
      entries?.find((entry) => entry.title === title) ??
      entries?.find((entry) => titleKey(entry.title) === titleKey(title))
    );
  }

  /** The entries of a view, newest first. @param {string} view "list", "dismissed" or "notes" */
  shelf(view) {
    const mark = view === "list" ? "star" : "dismiss";
    return this.entries.filter((entry) => (view === "notes" ? entry.note : entry.mark === mark)).reverse();
  }

  /** @param {Entry} paper @param {Pick<Entry, "mark" | "note">} change */
  update(paper, change) {
    this.edit((replica) => replica.set(this.find(paper) ?? entryFor(paper), change), paper.id);
  }

  /** Finds each entry's paper again, once for each build of the site. @param {Index} index */
  async check(index) {
    if (this.entries.length) await (await lists()).check(this, index);
  }

  /** Makes a change to the newest state, and stores it. @param {(replica: Replica) => unknown} change @param {string} [id] */
  edit(change, id) {
    const news = this.sync();
    change(this.#replica);
    this.#index();
    this.#store();
    this.onChange(news ? undefined : id);
  }

  #index() {
    this.entries = this.#replica.entries();
    this.#byId = Map.groupBy(this.entries, ({ id }) => id);
  }

  /** What cannot be read is never destroyed: a newer list stays in place, and a damaged one is set aside. */
  #store() {
    if (this.#fault === "unreadable" && writeStored(this.key + ":damaged", this.#text ?? "")) this.#fault = undefined;
    const text = this.#replica.format();
    this.saved = !this.#fault && writeStored(this.key, text);
    if (this.saved) this.#text = text;
  }
}
