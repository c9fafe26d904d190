// Stars, dismissals and notes, kept in the browser and shared between its tabs.

import { formatList, parseList } from "../../common/saved-list.js";
import { findPapers, isSamePaper, titleKey } from "./matching.js";
import { readStored, writeStored } from "./storage.js";

/** @import { Entry, Index } from "../../common/types.js" */

/** One list for each site folder, unless the `list` attribute names one. @param {HTMLElement} host */
export function storageKey(host) {
  const src = host.getAttribute("src");
  // A single-file site has no folder of its own: the page is the site.
  const inline = !src && Symbol.for("papersift.inline") in globalThis;
  const site = inline ? location : src ? new URL(src, document.baseURI) : new URL(".", import.meta.url);
  return "list:" + (host.getAttribute("list") ?? site.host + site.pathname.replace(/\/$/, ""));
}

export class ReadingList {
  /** @type {Entry[]} oldest first */
  entries = [];
  /** False once a change could not be stored. From then on the list in memory is the true one. */
  saved = true;
  /** @type {(id?: string) => void} called after each change made here, with the paper's id if only one changed */
  onChange = () => {};
  /** @type {string | null} the stored text that `entries` stands for */
  #text = null;
  /** @type {string | undefined} why that text could not be read */
  #fault;
  /** @type {Map<string, string>} a long list's titles would otherwise be split again on every key press */
  #titleKeys = new Map();

  /** @param {string} key */
  constructor(key) {
    this.key = key;
    this.reload();
  }

  /** Takes up what another tab has stored. @returns {boolean} whether there was news */
  reload() {
    const text = readStored(this.key);
    if (!this.saved || text === this.#text) return false;
    const list = text === null ? [] : parseList(text);
    this.#text = text;
    this.#fault = typeof list === "string" ? list : undefined;
    if (typeof list !== "string") this.entries = list;
    return true;
  }

  /** @param {Entry} paper */
  find(paper) {
    return this.entries.find((entry) => isSamePaper(entry, paper));
  }

  /** The entries of a view, newest first. @param {string} view "list", "dismissed" or "notes" */
  shelf(view) {
    const mark = view === "list" ? "star" : "dismiss";
    return this.entries.filter((entry) => (view === "notes" ? entry.note : entry.mark === mark)).reverse();
  }

  /** @param {Entry} paper @param {Pick<Entry, "mark" | "note">} change */
  update(paper, change) {
    this.#change(() => Object.assign(this.#entryFor(paper), change), paper.id);
  }

  /** Adds another list's entries. The reader's own decisions stand, and both notes are kept. @param {Entry[]} others */
  merge(others) {
    this.#change(() => others.forEach((other) => this.#absorb(this.#entryFor(other), other)));
  }

  /**
   * The papers for these entries. Those of the reader's that were found under a new id move to it.
   * @param {Index} index
   * @param {Entry[]} entries
   */
  async resolve(index, entries) {
    const papers = await findPapers(index, entries);
    papers.forEach((paper, i) => {
      if (isSamePaper(entries[i], paper) || !this.find(entries[i])) return;
      this.#change(() => {
        const old = this.#entryFor(entries[i]);
        if (this.find(paper)) {
          this.#absorb(this.#entryFor(paper), old);
          old.mark = old.note = undefined;
        } else Object.assign(old, { id: paper.id, title: paper.title });
      });
    });
    return papers;
  }

  /** Lets these papers claim the entries that were made under their earlier ids. @param {Index} index @param {Entry[]} papers */
  async reclaim(index, papers) {
    if (!this.entries.length) return;
    const titles = new Set(papers.filter((paper) => !this.find(paper)).map(({ title }) => this.#keyOf(title)));
    const strays = this.entries.filter(({ title }) => titles.has(this.#keyOf(title)));
    if (strays.length) await this.resolve(index, strays);
  }

  /** @param {string} title */
  #keyOf(title) {
    const key = this.#titleKeys.get(title) ?? titleKey(title);
    this.#titleKeys.set(title, key);
    return key;
  }

  /** @param {Entry} paper */
  #entryFor(paper) {
    return this.find(paper) ?? this.entries[this.entries.push({ id: paper.id, title: paper.title }) - 1];
  }

  /** @param {Entry} entry @param {Entry} other */
  #absorb(entry, { mark, note }) {
    entry.mark ??= mark;
    if (note && !entry.note?.includes(note)) entry.note = entry.note ? entry.note + "\n" + note : note;
  }

  /** @param {() => unknown} edit @param {string} [id] */
  #change(edit, id) {
    const news = this.reload();
    edit();
    this.entries = this.entries.filter(({ mark, note }) => mark || note);
    // What cannot be read is never destroyed: a newer list stays in place, and a damaged one is set aside.
    if (this.#fault === "unreadable" && writeStored(this.key + ":damaged", this.#text ?? "")) this.#fault = undefined;
    this.#text = this.#fault ? this.#text : formatList(this.entries);
    this.saved = !this.#fault && writeStored(this.key, this.#text ?? "");
    this.onChange(news ? undefined : id);
  }
}
