// What stands between the toolbar and the rows: corrections, filters in force, tips, and a list's controls.

import { button, h, icon } from "../common/dom.js";
import { isShortList } from "../common/hits.js";
import { correctionText, didYouMean, expansionText } from "../common/summary.js";
import { isScholarly } from "../common/things.js";
import { CROSS } from "./icons.js";
import { backUp } from "./reading-list/backup.js";
import { knownFilters, searchOptions } from "./results/sources.js";
import { SHELVES, areaOf, isSchedule, isSearch, toggleValue, withFilter } from "./state/state.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Index, Info, Paper, Preview } from "../common/types.js" */
/** @import { Page } from "./results/sources.js" */
/** @import { State } from "./state/state.js" */
/** @import { App } from "./types.js" */

const SUGGESTIONS = 4;

/**
 * @param {App} app
 * @param {Info} info
 * @param {Page | Preview} first
 * @param {Paper | null} [origin] the paper whose neighbours are listed
 * @returns {Child[]}
 */
export function notices(app, info, first, origin) {
  const { t } = app;
  const { state, go } = app.nav;
  /** @param {string} label @param {() => unknown} act */
  const action = (label, act, kind = "quiet") => button(t(label), () => app.attempt(act), { class: kind });
  const empty = !first.hits.length;
  const chips = filterChips(app, info);
  const clear = action("clearFilters", () => go({ filters: {}, region: "" }), "link");
  const inForce = chips.length > 0 && h("div", "chips", ...chips, clear);

  const own = ("notices" in first && first.notices?.()) || [];

  if (state.similar) {
    const link = button("← " + t("back"), () => go({ similar: "" }, "return"), { class: "link" });
    const isBound = chips.length || Object.keys(app.host.filters).length;
    return [
      origin ? h("div", "banner", h("p", "title", origin.title), link) : link,
      inForce,
      !empty && first.facets && h("p", "muted", t("inCommon", { n: first.total })),
      empty && h("p", "empty", t(!origin ? "missing" : isBound ? "noneSimilarHere" : "noneSimilar")),
    ];
  }
  if (isSchedule(state) && app.programme) return app.programme.notices();
  if (SHELVES.includes(state.view)) {
    const { length } = app.list.shelf(state.view);
    const shelves = SHELVES.map((view) =>
      button(`${t(view + "Shelf")} ${app.list.shelf(view).length}`, () => go({ view }), {
        class: "chip",
        "aria-current": view === state.view,
      }),
    );
    return [
      h(
        "div",
        "shelves",
        h("div", "chips", ...shelves),
        h("div", "chips", app.list.entries.length > 0 && action("backUp", () => backUp(app)), ...own),
      ),
      first.facets && inForce,
      !!state.q.trim() && action("searchAll", () => app.nav.searchFor(state.q), "link"),
      empty && h("p", "empty", t(length ? "noneOnShelf" : "emptyShelf")),
    ];
  }
  if (!isSearch(state)) return own.toSpliced(1, 0, state.view !== "shared" && inForce);

  const corrected = correctionText(t, state.q, first.corrections);
  const instead = button(t("instead", { query: state.q.trim() }), () => go({ exact: "1" }), { class: "link" });
  const expanded = expansionText(t, first.expansions);
  const guess = didYouMean(t, state.q, first.suggestions, app.nav.searchFor);
  return [
    ...(app.programme?.notices() ?? []),
    corrected && h("p", "corrected", corrected, " ", instead),
    expanded && h("p", "corrected", expanded),
    guess && h("p", {}, guess),
    first.prose && h("p", "muted", t("prose")),
    inForce,
    ...valueless(app, info),
    !state.q.trim() &&
      !Object.keys(knownFilters(state, info)).length &&
      !state.view &&
      app.triaging &&
      welcome(app, info, first),
    h("div", "causes"),
    empty &&
      h(
        "div",
        "empty",
        h("p", "advice", t("emptySearch")),
        !!state.exact && action("allowCorrection", () => go({ exact: "" })),
        !!state.q && action("browse", () => app.nav.searchFor("")),
      ),
  ];
}

/**
 * The filters in force, each with the change that lifts it.
 * @param {App} app
 * @param {Info} info
 * @param {boolean} singly each chosen value of a field by itself
 * @returns {{ name: string, lift: (state: State) => State }[]}
 */
function filtersInForce({ t, programme, nav: { state } }, info, singly) {
  const filters = Object.entries(knownFilters(state, info)).flatMap(([field, filter]) => {
    const label = t.field(field);
    /** @param {State} state */
    const lift = (state) => ({ ...state, filters: withFilter(state.filters, field, []) });
    if (!Array.isArray(filter)) {
      const { min, max } = filter;
      const span = min === undefined ? `≤ ${max}` : max === undefined ? `≥ ${min}` : `${min}–${max}`;
      return { name: `${label} ${span}`, lift };
    }
    const named = (/** @type {string} */ value) => programme?.label(field, value) ?? value;
    if (!singly) return { name: `${label}: ${filter.map(named).join(", ")}`, lift };
    // The programme's own buttons show these.
    if (programme && isSearch(state) && (field === "day" || field === "slots")) return [];
    return filter.map((value) => ({
      name: `${label}: ${named(value)}`,
      lift: (/** @type {State} */ state) => ({ ...state, filters: toggleValue(state.filters, field, value) }),
    }));
  });
  if (!state.region || state.similar || !info.map) return filters;
  const name = areaOf(state.region) ? t("selection") : state.region;
  return [...filters, { name, lift: (state) => ({ ...state, region: "" }) }];
}

/** A button for each filter in force, which lifts it. @param {App} app @param {Info} info */
function filterChips(app, info) {
  return filtersInForce(app, info, true).map(({ name, lift }) => {
    const onclick = () => app.nav.go({ ...lift(app.nav.state), paper: "" });
    const label = app.t("remove", { name });
    return h("button", { class: "chip", "aria-label": label, onclick }, h("span", {}, name), icon(CROSS));
  });
}

/** A range leaves out the papers that have no value, which nobody expects. @param {App} app @param {Info} info */
function valueless({ t, nav: { state } }, info) {
  const filters = knownFilters(state, info);
  return info.fields.map(({ name, papers = info.papers }) => {
    const isRange = Object.hasOwn(filters, name) && !Array.isArray(filters[name]);
    const n = info.papers - papers;
    return isRange && n > 0 && h("p", "muted", t("valueless", { n, field: t.field(name) }));
  });
}

/** Adds to the notices why a search counts no papers. @param {App} app @param {Index} index @param {Page} first @param {AbortSignal} signal */
export async function explain(app, index, first, signal) {
  const { t } = app;
  const causes = await app.explainEmpty(first, {
    asked: app.nav.state,
    constraints: filtersInForce(app, index.info, false).map(({ name, lift }) => ({
      text: t("cause.filter", { name }),
      action: t("lift.filter"),
      lift,
    })),
    probe: async (state) => index.search(state.q, { ...(await searchOptions(app, index, state)), limit: 0, signal }),
    run: ({ q, filters, region }) => app.nav.go({ q, filters, region }),
  });
  if (!signal.aborted) app.page.notices.querySelector(".causes")?.append(...causes);
}

/**
 * The start view. Its suggestions come from the papers at hand, and so cost no download. In a short list, a keyword
 * leads back to the one paper that it came from.
 * @param {App} app
 * @param {Info} info
 * @param {Page | Preview} first
 */
function welcome(app, info, { hits }) {
  const { t } = app;
  const keywords = isShortList(info) ? [] : hits.map((hit) => ("keywords" in hit ? hit.keywords : []));
  const topics = new Set(keywords.flatMap((words) => words.find((word) => word.length < 26)?.toLowerCase() ?? []));
  const tries = [...topics].slice(0, SUGGESTIONS).map((q) => button(q, () => app.nav.searchFor(q), { class: "chip" }));
  return h(
    "div",
    { class: "welcome", part: "welcome" },
    h("p", {}, t(isScholarly(info) ? "welcome" : "welcomePlain")),
    h(
      "p",
      "syntax",
      ...t("syntax")
        .split("  ")
        .filter((example) => !example.startsWith("author:") || info.fields.some(({ name }) => name === "authors"))
        .map((example) => h("code", {}, example)),
    ),
    tries.length > 0 && h("div", "chips", h("span", "muted", t("try")), ...tries),
  );
}
