// The slots of the starred papers as the reader knows them, kept in the browser beside the reading list. That list
// says what the last build said; the diary adds what has changed since the reader looked, and what a calendar needs.
//
// Version 1 is `{ papersiftSchedule: 1, builds, plans }`. `builds` are those that the reader has met, oldest first.

import { readStored, writeStored } from "../explorer/reading-list/storage.js";
import { book, rebook } from "./bookings.js";
import { digest } from "./digest.js";
import { slotsOf } from "./slots.js";

/** @import { Entry } from "../common/types.js" */
/** @import { Plan } from "./types.js" */

const VERSION = 1;
const BUILDS_KEPT = 100;

/**
 * The reading list follows a paper to a new id or title, or by its abstract to both.
 * @type {((one: Entry | Plan) => string | undefined)[]}
 */
const KEYS = [({ id, title }) => id + "\n" + title, ({ title }) => title, ({ print }) => print, ({ id }) => id];

/** @param {Plan} plan */
const isPlan = (plan) =>
  [plan.id, plan.title, plan.uid].every((text) => typeof text === "string") &&
  plan.bookings.every(({ slot }) => Object.values(slot).every((text) => typeof text === "string"));

export class Diary {
  /** @type {Plan[]} */
  #plans = [];
  /** @type {string[]} */
  #builds = [];
  #key;
  /** @type {string | null} the stored text that was last read or written */
  #text = null;
  /** A later version's diary is left as it is. */
  #isNewer = false;

  /** @param {string} listKey */
  constructor(listKey) {
    this.#key = listKey + ":programme";
  }

  /** Whether the reader has met a later build than this. @param {string} build */
  isOutdated(build) {
    this.#sync();
    return this.#builds.slice(0, -1).includes(build);
  }

  /** Takes a build for the latest. Papers that are no longer starred are forgotten then. @param {string} build @param {Entry[]} stars */
  meet(build, stars) {
    this.#sync();
    if (this.#builds.at(-1) === build) return;
    this.#builds = [...this.#builds.filter((other) => other !== build), build].slice(-BUILDS_KEPT);
    this.#plans = this.#plansOf(stars).flatMap((plan) => plan ?? []);
    this.save();
  }

  /**
   * The plan of each star, brought up to what the latest build says. One whose slots are not yet known has none.
   * @param {Entry[]} stars
   */
  follow(stars) {
    this.#sync();
    const plans = this.#plansOf(stars).map((plan, i) => {
      const { id, title, print, build, maybe } = stars[i];
      const [slots, missing] = [slotsOf(stars[i].slots), maybe?.length === 0 || undefined];
      if (!plan && (build || slots.length)) {
        plan = { id, title, uid: this.#newUid(stars[i]), missing, bookings: book(slots) };
        this.#plans.push(plan);
      }
      // Until the reader has said which paper an entry is, nothing is known of its slots.
      if (plan && build && build === this.#builds.at(-1) && !maybe?.length) {
        Object.assign(plan, { missing, bookings: rebook(plan.bookings, missing ? [] : slots) });
      }
      return plan && Object.assign(plan, { id, title, print });
    });
    if (stars.length) this.save();
    return plans;
  }

  save() {
    const text = JSON.stringify({ papersiftSchedule: VERSION, builds: this.#builds, plans: this.#plans });
    if (!this.#isNewer && text !== this.#text && writeStored(this.#key, text)) this.#text = text;
  }

  /** Takes up what another tab has stored. What cannot be read is made again from the reading list. */
  #sync() {
    const text = readStored(this.#key);
    if (text === this.#text) return;
    this.#text = text;
    try {
      const { papersiftSchedule, builds, plans } = JSON.parse(text ?? "");
      this.#isNewer = papersiftSchedule > VERSION;
      if (papersiftSchedule !== VERSION || !Array.isArray(builds) || !plans.every(isPlan)) return;
      [this.#builds, this.#plans] = [builds, plans];
    } catch {
      // The diary in memory stands.
    }
  }

  /** @param {Entry[]} stars */
  #plansOf(stars) {
    /** @type {(Plan | undefined)[]} */
    const found = stars.map(() => undefined);
    for (const keyOf of KEYS) {
      const taken = new Set(found);
      const free = Map.groupBy(this.#plans, (plan) => !taken.has(plan) && keyOf(plan));
      stars.forEach((star, i) => keyOf(star) && (found[i] ??= free.get(keyOf(star))?.shift()));
    }
    return found;
  }

  /** The same on every device, unless another paper held this id before a renumbering. @param {Entry} star */
  #newUid({ id, title }) {
    // The port is no part of a site's name.
    let uid = digest(this.#key.replace(/^(list:[^/]*):\d+/, "$1") + " " + id);
    while (this.#plans.some((other) => other.uid === uid)) uid = digest(uid + title);
    return uid;
  }
}
