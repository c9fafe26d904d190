// "My schedule": the starred papers by time, with what clashes and what has changed.

import { button, h } from "../common/dom.js";
import { download } from "../common/download.js";
import { urlFor } from "../explorer/state/address.js";
import { parseState } from "../explorer/state/state.js";
import { formatCalendar, isEvent } from "./calendar.js";
import { clash, inOrder } from "./slots.js";
import { showCodes } from "./transfer.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Index, Shown, Translate } from "../common/types.js" */
/** @import { Source } from "../explorer/results/sources.js" */
/** @import { App } from "../explorer/types.js" */
/** @import { Item, News } from "./types.js" */

/** How long the schedule waits for the index, before it shows what is stored. */
const PATIENCE_MS = 2000;

/** @param {Item} item */
const keyOf = ({ plan, booking }) => `${plan?.uid}-${booking?.number}`;

/**
 * @param {App} app
 * @param {Translate} t
 * @param {ReturnType<typeof import("./upkeep.js").upkeep>} upkeep
 * @param {ReturnType<typeof import("./wording.js").wording>} words
 */
export function schedule(app, t, { diary, starred, update }, words) {
  /** @type {Map<string, News>} Once shown, news leaves the diary, and stays here for the life of the page. */
  const told = new Map();
  /** @type {Item[]} */
  let listed = [];

  /** Every booking of every star, in order. @returns {Item[]} */
  function items() {
    const { entries, plans } = starred();
    const all = entries.flatMap((entry, i) => {
      const plan = plans[i];
      const paper = { ...app.list.stored(entry), missing: plan?.missing };
      /** @type {Item[]} */
      const own = plan?.bookings.map((booking) => ({ paper, plan, booking, slot: booking.slot })) ?? [];
      return own.length ? own : { paper, plan, slot: {} };
    });
    const compare = inOrder(words.clock().dayOf);
    return all.sort((one, other) => compare(one.slot, other.slot));
  }

  /** The lines to show. A withdrawn slot stays while it is news, or is all that the paper has. */
  function look() {
    const all = items();
    for (const item of all) {
      if (item.booking?.news) told.set(keyOf(item), item.booking.news);
      delete item.booking?.news;
      item.news = told.get(keyOf(item));
    }
    diary.save();
    return all.filter(
      ({ plan, booking, news }) => !booking?.withdrawn || news || plan?.bookings.every(({ withdrawn }) => withdrawn),
    );
  }

  /** @param {Item} item */
  const stands = ({ paper, booking }) => !booking?.withdrawn && app.list.find(paper)?.mark === "star";

  /** @param {Item} item */
  function clashesOf(item) {
    const rivals = listed.filter((other) => other.plan !== item.plan && clash(item.slot, other.slot));
    return rivals.length && stands(item) ? rivals.filter(stands) : [];
  }

  function saveCalendar() {
    const events = items().filter(isEvent);
    const text = formatCalendar(events, { where: words.where, base: document.baseURI, now: Date.now() });
    download("schedule.ics", new Blob([text], { type: "text/calendar;charset=utf-8" }));
    for (const { booking } of events) if (booking) booking.exported = true;
    diary.save();
  }

  function toPhone() {
    const page = urlFor({ ...parseState(""), view: "schedule" });
    page.hash = "";
    showCodes(app, t, page.href, starred().entries);
  }

  return {
    clashesOf,

    /** @param {Index | undefined} index there is none while the host is down @param {AbortSignal} signal @returns {Promise<Source>} */
    async source(index, signal) {
      if (index) {
        const updated = update(index).then(() => true);
        const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
        const isLate = !(await Promise.race([updated.catch(() => true), patience]));
        if (isLate) updated.then(() => signal.aborted || app.renderer.refresh()).catch(() => {});
      }
      signal.throwIfAborted();
      const clock = words.clock();
      /** @type {(Shown & { item: Item })[]} */
      const rows = (listed = look()).map((item) => {
        const heading = clock.day(clock.dayOf(item.slot)) || t("untimed");
        return { ...item.paper, stored: !index, heading, item };
      });
      return async (offset, limit) => ({
        total: app.list.shelf("list").length,
        length: rows.length,
        more: offset + limit < rows.length,
        hits: rows.slice(offset, offset + limit),
      });
    },

    /** @returns {Child[]} */
    notices() {
      if (!listed.length) return [h("p", "empty", t("emptySchedule"))];
      const changed = listed.filter(({ news }) => news);
      const clashing = listed.filter((item) => clashesOf(item).length).length;
      /** @param {string} label @param {() => void} act @param {Record<string, string>} attributes */
      const action = (label, act, attributes) => button(t(label), () => app.attempt(act), attributes);
      return [
        h(
          "div",
          "chips",
          items().some(isEvent) && action("calendar", saveCalendar, { class: "solid", part: "calendar" }),
          location.protocol !== "file:" && action("toPhone", toPhone, { class: "quiet" }),
          listed.some(({ slot }) => words.isZoned(slot)) && words.ownTimeChip(),
        ),
        changed.length > 0 &&
          h(
            "div",
            { class: "banner changes", part: "changes" },
            h("p", {}, h("b", {}, t("changes", { n: changed.length }))),
            h("p", {}, words.tally(changed)),
          ),
        clashing > 0 && h("p", "muted", t("clashes", { n: clashing })),
      ];
    },
  };
}
