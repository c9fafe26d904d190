// What stands between the toolbar and the rows: corrections, filters in force, tips, and a list's controls.

import { button, h, icon } from "../common/dom.js";
import { correctionText } from "../common/summary.js";
import { CROSS } from "./icons.js";
import { SHELVES, toggleValue, withFilter } from "./state/state.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Paper } from "../common/types.js" */
/** @import { Page } from "./results/sources.js" */
/** @import { App } from "./types.js" */

const SUGGESTIONS = 4;

/**
 * @param {App} app
 * @param {Page} first
 * @param {Paper | null} [origin] the paper whose neighbours are listed
 * @returns {Child[]}
 */
export function notices(app, first, origin) {
  const { t, state, go } = app;
  /** @param {string} label @param {() => unknown} act */
  const action = (label, act, kind = "quiet") => button(t(label), () => app.attempt(act), { class: kind });
  const empty = !first.hits.length;

  if (state.similar || state.view === "suggested") {
    const back = () => go(state.similar ? { similar: "" } : { view: "list" }, "return");
    const link = button("← " + t(state.similar ? "back" : "list"), back, { class: "link" });
    return [
      origin ? h("div", "banner", h("p", "title", origin.title), link) : link,
      empty && h("p", "empty", t("noneSimilar")),
    ];
  }
  if (state.view === "shared") {
    return [h("div", "banner", h("p", {}, t("sharedHint")), action("addShared", app.sharing.addReceived, "solid"))];
  }
  if (SHELVES.includes(state.view)) {
    const starred = state.view === "list" && !empty;
    const shelves = SHELVES.map((view) =>
      button(`${t(view + "Shelf")} ${app.list.shelf(view).length}`, () => go({ view }), {
        class: "chip",
        "aria-current": view === state.view,
      }),
    );
    return [
      h("div", "chips", ...shelves),
      h(
        "div",
        "chips",
        starred && action("suggested", () => go({ view: "suggested" }), "solid"),
        starred && action("share", app.sharing.share),
        app.list.entries.length > 0 && action("backUp", app.sharing.backUp),
        app.sharing.importButton(),
      ),
      empty && h("p", "empty", t("emptyShelf")),
    ];
  }

  const corrected = correctionText(t, state.q, first.corrections);
  const instead = button(t("instead", { query: state.q.trim() }), () => go({ exact: "1" }), { class: "link" });
  const chips = filterChips(app);
  const clear = () => {
    app.region = undefined;
    go({ filters: {} });
  };
  return [
    corrected && h("p", "corrected", corrected, " ", instead),
    chips.length > 0 && h("div", "chips", ...chips, action("clearFilters", clear, "link")),
    !state.q.trim() && !chips.length && !state.view && welcome(app, first),
    empty &&
      h(
        "div",
        "empty",
        h("p", {}, t(chips.length ? "emptyFiltered" : "emptySearch")),
        !!state.exact && action("allowCorrection", () => go({ exact: "" })),
        !!state.q && action("browse", () => app.searchFor("")),
      ),
  ];
}

/** A button for each filter in force, which lifts it. @param {App} app */
function filterChips(app) {
  const { t, go, region } = app;
  const { filters } = app.state;
  /** @param {string} name @param {() => void} onclick */
  const chip = (name, onclick) =>
    h("button", { class: "chip", "aria-label": t("remove", { name }), onclick }, h("span", {}, name), icon(CROSS));

  const chips = Object.entries(filters).flatMap(([field, filter]) => {
    const label = t.field(field);
    if (Array.isArray(filter)) {
      return filter.map((value) =>
        chip(`${label}: ${value}`, () => go({ filters: toggleValue(filters, field, value) })),
      );
    }
    const { min, max } = filter;
    const span = min === undefined ? `≤ ${max}` : max === undefined ? `≥ ${min}` : `${min}–${max}`;
    return chip(`${label} ${span}`, () => go({ filters: withFilter(filters, field, []) }));
  });
  return region ? [...chips, chip(region.name, () => app.selectRegion())] : chips;
}

/** The start view. Its suggestions come from the papers at hand, and so cost no download. @param {App} app @param {Page} first */
function welcome(app, { hits }) {
  const { t } = app;
  const topics = new Set(
    hits.flatMap(({ keywords }) => keywords.find((word) => word.length < 26)?.toLowerCase() ?? []),
  );
  const tries = [...topics].slice(0, SUGGESTIONS).map((q) => button(q, () => app.searchFor(q), { class: "chip" }));
  return h(
    "div",
    { class: "welcome", part: "welcome" },
    h("p", {}, t("welcome")),
    h(
      "p",
      "syntax",
      ...t("syntax")
        .split("  ")
        .map((example) => h("code", {}, example)),
    ),
    tries.length > 0 && h("div", "chips", h("span", "muted", t("try")), ...tries),
  );
}
