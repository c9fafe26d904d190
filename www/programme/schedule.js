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

/** @param {Item} item */
const keyOf = ({ plan, booking }) => `${plan?.uid}-${booking?.number}`;

/**
 * @param {App} app
 * @param {Translate} t
 * @param {import("./diary.js").Diary} diary
 * @param {ReturnType<typeof import("./wording.js").wording>} words
 */
export function schedule(app, t, diary, words) {
  /** @type {Map<string, News>} Once shown, news leaves the diary, and stays here for the life of the page. */
  const told = new Map();
  /** @type {Item[]} */
  let listed = [];

  /** Every booking of every star, in order. @returns {Item[]} */
  function items() {
    const stars = app.list.shelf("list").reverse();
    const plans = diary.follow(stars);
    const all = stars.flatMap((entry, i) => {
      const plan = plans[i];
      const paper = { ...app.list.stored(entry), missing: plan?.missing || !!entry.maybe?.length };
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
      if (!document.hidden) delete item.booking?.news;
      item.news = told.get(keyOf(item));
    }
    diary.save();
    const shown = all.filter(
      ({ plan, booking, news }) => !booking?.withdrawn || news || plan?.bookings.every(({ withdrawn }) => withdrawn),
    );
    for (const item of shown)
      item.rivals = shown.filter(({ plan, slot }) => plan !== item.plan && clash(item.slot, slot));
    return shown;
  }

  /** @param {Item} item */
  const stands = ({ paper, booking }) => !booking?.withdrawn && app.list.find(paper)?.mark === "star";

  /** @param {Item} item */
  const clashesOf = (item) => (stands(item) && item.rivals?.filter(stands)) || [];

  function saveCalendar() {
    const events = items().filter(isEvent);
    if (!events.length) return app.page.toast(t("emptySchedule"));
    const text = formatCalendar(events, { where: words.where, base: document.baseURI, now: Date.now() });
    download("schedule.ics", new Blob([text], { type: "text/calendar;charset=utf-8" }));
    for (const { booking } of events) if (booking) booking.exported = true;
    diary.save();
  }

  function toPhone() {
    const page = urlFor({ ...parseState(""), view: "schedule" });
    page.hash = "";
    showCodes(app, t, page.href, app.list.shelf("list").reverse());
  }

  return {
    clashesOf,
    hasNews: () => items().some(({ booking }) => booking?.news),

    /** @param {Index | undefined} index there is none while the host is down @param {AbortSignal} signal @returns {Promise<Source>} */
    async source(index, signal) {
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
          listed.some(isEvent) && action("calendar", saveCalendar, { class: "solid", part: "calendar" }),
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
