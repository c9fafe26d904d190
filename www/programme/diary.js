// The slots of the starred papers, kept in the browser beside the reading list. The schedule is drawn from these alone.
//
// Version 1 is `{ papersiftSchedule: 1, editions, plans }`. `editions` names the programmes that the reader has met,
// oldest first.

import { readStored, writeStored } from "../explorer/reading-list/storage.js";
import { book, rebook } from "./bookings.js";
import { digest } from "./digest.js";
import { slotsOf } from "./slots.js";

/** @import { Entry, Shown } from "../common/types.js" */
/** @import { Plan } from "./types.js" */

const VERSION = 1;
const EDITIONS_KEPT = 100;

/** @param {Plan} plan */
const isPlan = (plan) =>
  [plan.id, plan.title, plan.uid].every((text) => typeof text === "string") &&
  plan.bookings.every(({ slot }) => Object.values(slot).every((text) => typeof text === "string"));

export class Diary {
  /** @type {Plan[]} */
  plans = [];
  /** @type {string[]} */
  editions = [];
  #key;
  /** @type {string | null} the stored text that was last read or written */
  #text = null;
  /** A later version's diary is left as it is. */
  #isNewer = false;

  /** @param {string} listKey */
  constructor(listKey) {
    this.#key = listKey + ":programme";
    this.sync();
  }

  /** Takes up what another tab has stored. What cannot be read is made again from the index. */
  sync() {
    const text = readStored(this.#key);
    if (text === this.#text) return;
    this.#text = text;
    try {
      const { papersiftSchedule, editions, plans } = JSON.parse(text ?? "");
      this.#isNewer = papersiftSchedule > VERSION;
      if (papersiftSchedule !== VERSION || !Array.isArray(editions) || !plans.every(isPlan)) return;
      Object.assign(this, { editions, plans });
    } catch {
      // The diary in memory stands.
    }
  }

  save() {
    const text = JSON.stringify({ papersiftSchedule: VERSION, editions: this.editions, plans: this.plans });
    if (!this.#isNewer && text !== this.#text && writeStored(this.#key, text)) this.#text = text;
  }

  /**
   * The plan of each entry. The reading list follows its papers to new ids and titles, but seldom to both at once.
   * @param {Entry[]} entries
   */
  plansOf(entries) {
    const free = new Set(this.plans);
    /** @type {(Plan | undefined)[]} */
    const found = [];
    for (const keys of /** @type {const} */ ([["id", "title"], ["title"], ["id"]])) {
      entries.forEach((entry, i) => {
        const plan = (found[i] ??= [...free].find((plan) => keys.every((key) => plan[key] === entry[key])));
        if (plan) free.delete(plan);
      });
    }
    return found;
  }

  /** Whether the reader has met a later programme than this. @param {string} edition */
  isOutdated(edition) {
    return this.editions.slice(0, -1).includes(edition);
  }

  /** @param {string} edition the latest */
  meet(edition) {
    this.editions = [...this.editions.filter((other) => other !== edition), edition].slice(-EDITIONS_KEPT);
  }

  /**
   * Notes what a programme says of a paper.
   * @param {Shown} paper
   * @param {string} edition
   * @param {Plan} [plan] what was known of it
   */
  note(paper, edition, plan) {
    const { id, title, missing } = paper;
    const slots = missing ? [] : slotsOf(paper);
    if (plan) return Object.assign(plan, { id, title, edition, missing, bookings: rebook(plan.bookings, slots) });
    // The port is no part of a site's name. After a renumbering, another paper may hold this id's UID.
    let uid = digest(this.#key.replace(/^(list:[^/]*):\d+/, "$1") + " " + id);
    while (this.plans.some((other) => other.uid === uid)) uid = digest(uid + title);
    this.plans.push({ id, title, uid, edition, missing, bookings: book(slots) });
    return this.plans.at(-1);
  }
}
