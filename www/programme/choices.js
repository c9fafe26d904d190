// The filters for the day, and for now and next. In the address they are `f.day=2026-04-23` and `f.slots=now`.

import { button, h } from "../common/dom.js";
import { chosenValues, toggleValue, withFilter } from "../explorer/state/state.js";
import { nowAndNext, slotOf } from "./timetable.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Index, Info, Translate } from "../common/types.js" */
/** @import { State } from "../explorer/state/state.js" */
/** @import { App } from "../explorer/types.js" */

const MOMENTS = /** @type {const} */ (["now", "next"]);

/** @param {App} app @param {Translate} t @param {ReturnType<typeof import("./wording.js").wording>} words */
export function choices(app, t, words) {
  /** @type {{ info: Info, values: string[] } | undefined} */
  let timetable;
  /** @type {ReturnType<typeof nowAndNext> | undefined} as it was for the list on show */
  let shown;
  const chosen = (/** @type {string} */ field) => chosenValues(app.nav.state.filters, field);

  // A phone that comes out of the pocket shows what is on now. Rows never change under the reader's eyes.
  function catchUp() {
    if (document.hidden || !timetable || !chosen("slots").length) return;
    if (JSON.stringify(nowAndNext(timetable.values, Date.now())) !== JSON.stringify(shown)) app.renderer.refresh();
  }
  document.addEventListener("visibilitychange", catchUp, { signal: app.signal });

  /** @param {string} field @param {string} value */
  function label(field, value) {
    if (field === "day") return words.clock().day(value);
    if (field !== "slots") return value;
    return MOMENTS.some((moment) => moment === value) ? t(value) : words.clock().when(slotOf(value));
  }

  /** One day at a time, or now and next. @param {"day" | "slots"} field @param {string} value */
  function chip(field, value) {
    const isChosen = chosen(field).includes(value);
    function choose() {
      const filters = withFilter(app.nav.state.filters, field === "day" ? "slots" : "day", []);
      const isOnly = field === "day" && !isChosen;
      app.nav.go({ filters: isOnly ? withFilter(filters, field, [value]) : toggleValue(filters, field, value) });
    }
    return button(label(field, value), choose, { class: "chip", "data-choice": value, "aria-pressed": isChosen });
  }

  /** Why now or next finds nothing, where the clock is the cause. */
  function lull() {
    if (!shown || !chosen("slots").length || shown.now.length) return;
    const [next] = shown.next;
    return next ? t("lull", { when: words.clock().when({ start: slotOf(next).start }) }) : t("over");
  }

  return {
    label,

    /** The filters as the index takes them. @param {Index} index @param {State["filters"]} filters */
    async filters(index, filters) {
      const asked = chosenValues(filters, "slots");
      if (!asked.length) return filters;
      const { info } = index;
      if (timetable?.info !== info) {
        const { facets } = await index.search("", { facets: ["slots"], limit: 0 });
        timetable = { info, values: facets.slots.map(({ value }) => String(value)) };
      }
      const moments = (shown = nowAndNext(timetable.values, Date.now()));
      // "now" itself stays among the values: no paper has it, and an empty list would be no filter.
      return { ...filters, slots: [...asked, ...MOMENTS.flatMap((one) => (asked.includes(one) ? moments[one] : []))] };
    },

    /** @param {Info} info @returns {Child[]} */
    notices({ fields, programme }) {
      const has = (/** @type {string} */ field) => fields.some(({ name }) => name === field);
      /** @param {"day" | "slots"} field @param {readonly string[]} offered */
      const chips = (field, offered) =>
        has(field) ? [...new Set([...offered, ...chosen(field)])].map((value) => chip(field, value)) : [];
      const all = [
        ...chips("slots", programme?.timed ? MOMENTS : []),
        ...chips("day", programme && programme.days.length > 1 ? programme.days : []),
        programme?.zoned && words.ownTimeChip(),
      ];
      return [
        all.some(Boolean) &&
          h("div", { class: "chips days", part: "days", role: "group", "aria-label": t("when") }, ...all),
        lull() && h("p", "muted", lull()),
      ];
    },
  };
}

/** The chips are about to be drawn anew. The one that was pressed keeps the focus, and stays in view. @param {App} app */
export function keepingPlace({ root, page: { notices } }) {
  const choice = root.activeElement?.getAttribute("data-choice");
  const scrolled = notices.querySelector(".days")?.scrollLeft;
  queueMicrotask(() => {
    if (scrolled) notices.querySelector(".days")?.scrollTo(scrolled, 0);
    for (const chip of notices.querySelectorAll("button")) {
      if (chip.dataset.choice === choice) chip.focus({ preventScroll: true });
    }
  });
}
