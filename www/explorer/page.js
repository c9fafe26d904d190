// The explorer's fixed parts: heading, search field, tabs, toolbar, and the places for everything else.

import { button, fill, h, icon, set } from "../common/dom.js";
import { claim, isComposing } from "../common/keyboard.js";
import { exchange } from "./exchange.js";
import { QUESTION } from "./icons.js";
import { lists } from "./lists.js";
import { messages } from "./messages.js";
import { plainLink } from "./plain-pages.js";
import { sortableFields } from "./results/sources.js";
import { chosenValues, isOwn, isSearch, isShelf, listKey, withFilter } from "./state/state.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Info, Preview } from "../common/types.js" */
/** @import { Page } from "./results/sources.js" */
/** @import { App } from "./types.js" */

/** @param {App} app */
export function page(app) {
  const { t, frame } = app;
  const { go } = app.nav;
  const { box, input } = app.searchField();
  const { placeholder } = input;
  set(input, {
    oninput: () => (isShelf(app.nav.state) ? go({ q: input.value }, "type") : app.nav.searchFor(input.value, "type")),
    onkeydown(event) {
      if (isComposing(event)) return;
      if (event.key === "Enter") {
        app.nav.endTyping();
        app.renderer.retry();
        said.retry();
      }
      if (event.key !== "ArrowDown") return;
      claim(event);
      app.results.current = undefined;
      app.attempt(() => app.results.move(1));
    },
  });

  const suggestions = app.suggestionBar(({ field, value, rest }) => {
    const { filters } = app.nav.state;
    const values = new Set([...chosenValues(filters, field), value]);
    input.focus();
    go({ q: rest, filters: withFilter(filters, field, [...values]) });
  });

  const starred = h("span", "badge");
  /** @param {string} view @param {Child[]} label */
  const tab = (view, ...label) =>
    h("button", { type: "button", onclick: () => go({ view, similar: "" }, "return") }, ...label);
  const tabs = {
    "": tab("", t("all")),
    suggested: tab("suggested", t("suggested")),
    list: tab("list", t("list"), " ", starred),
    schedule: tab("schedule", t("schedule")),
    map: tab("map", t("map")),
  };
  tabs.map.hidden = true;
  tabs.list.hidden = tabs.suggested.hidden = !app.triaging;
  const plain = h("span", "plain");
  const help = button(icon(QUESTION), () => app.attempt(app.triage.help), { class: "icon help" });
  set(help, { title: t("help"), "aria-label": t("help") });

  const facets = h("div", { id: "facets", part: "facets", role: "group", "aria-label": t("filters") });
  const showFilters = button(
    t("filters"),
    () => set(showFilters, { "aria-expanded": layout.classList.toggle("filtering") }),
    { class: "quiet show-filters", "aria-expanded": false, "aria-controls": facets.id },
  );
  const heading = h("h2", { part: "summary", tabindex: -1 });
  const hide = h("input", { type: "checkbox", onchange: () => app.triage.toggleHide() });
  const hideLabel = h("label", "check", hide, t("hide"));
  /** @type {HTMLSelectElement} */
  const sort = h("select", { "aria-label": t("sort"), onchange: () => go({ sort: sort.value }) });
  const group = h("select");
  const exports = button(t("export"), () => app.attempt(async () => (await exchange()).offerFormats(app)), {
    class: "quiet export",
  });
  const starAll = button(t("starAll"), () => app.attempt(async () => (await lists()).starAll(app)), {
    class: "link star-all",
    part: "star-all",
  });
  const tools = h("div", "tools", showFilters, sort, group, exports);
  const [mapSlot, notices, trouble, offlineSlot] = ["map-slot", "notices", "trouble", ""].map((name) => h("div", name));
  const unsaved = h("p", { class: "unsaved", role: "alert" }, t("unsaved"));
  const toolbar = h("div", "toolbar", heading, starAll, hideLabel, tools);
  const layout = h("div", "layout", mapSlot, toolbar, facets, h("div", "column", notices, app.results.element));
  const focusHeading = () => heading.focus({ preventScroll: true });
  const said = messages(app, focusHeading);
  const name = app.host.getAttribute("heading");
  const top = h(
    "div",
    { class: "top", part: "header" },
    h("div", { role: "search" }, box, suggestions.element),
    h("div", "tabs", h("div", "views", ...Object.values(tabs)), plain, help),
    trouble,
  );
  const progress = h("span", "progress", t("loading"));
  const masthead = name && h("h1", { part: "heading" }, name);
  // Until the collection is known, nothing is placed that its facets would push aside.
  layout.hidden = true;
  const waiting = h("slot", { name: "first" }, h("p", "waiting", t("loading")));
  const firstScreen = app.host.querySelector("[slot=first]");
  firstScreen?.querySelector("h1")?.remove();
  fill(frame, h("div", "explorer", masthead, offlineSlot, top, waiting, layout), ...said.elements);

  return {
    ...said,
    input,
    heading,
    notices,
    group,
    mapSlot,
    offlineSlot,
    suggestions,
    focusHeading,

    /** Fits the page to a collection. @param {Info} info @param {{ elements: HTMLElement[], release(): void }} panel */
    describe(info, panel) {
      // What the things are called may have come with the collection.
      tabs[""].textContent = t("all");
      tabs.map.hidden = !info.map;
      fill(plain, plainLink(app, info));
      fill(facets, ...panel.elements);
      facets.onmouseleave = panel.release;
      /** @type {Record<string, string>} */
      const named = { title: "byTitle", slots: "byTime" };
      const options = sortableFields(info).flatMap((field) => (named[field] ? field : ["-" + field, field]));
      if (app.host.sort && !options.includes(app.host.sort)) options.push(app.host.sort);
      fill(
        sort,
        h("option", { value: "" }),
        ...options.map((value) => {
          const field = value.replace(/^-/, "");
          const label = named[value] ?? (field === value ? "ascending" : "descending");
          return h("option", { value }, t(label, { field: t.field(field) }));
        }),
      );
    },

    /** Sets the controls from the state, at once. @param {boolean} [typing] */
    reflectControls(typing) {
      const { state } = app.nav;
      const { view } = state;
      // The query is kept for the way back, and is not shown over a list that it has no part in.
      const q = view && view !== "map" && !state.aside ? "" : state.q;
      if (input.value !== q) input.value = q;
      if (location.search || q) firstScreen?.remove();
      const searchesShelf = isShelf(state);
      set(input, {
        placeholder: searchesShelf ? t("searchList") : placeholder,
        "aria-label": t(searchesShelf ? "searchList" : "search"),
      });
      const current = view === "library" ? "suggested" : view in tabs ? view : "list";
      for (const [name, element] of Object.entries(tabs)) set(element, { "aria-current": name === current });
      hide.checked = !!app.nav.state.hide;
      // Their line is kept from the first letter on, so that suggestions push nothing down when they come.
      frame.classList.toggle("typing", !!(typing && q && !searchesShelf));
      suggestions.clear(typing ? q : "");
    },

    reflectList() {
      hide.checked = !!app.nav.state.hide;
      const stars = app.list.shelf("list");
      starred.textContent = t("number", { n: stars.length });
      const scheduled = app.info
        ? app.info.programme
        : app.nav.state.view === "schedule" || stars.some(({ slots }) => slots);
      tabs.schedule.hidden = !app.triaging || !scheduled;
      if (app.list.saved) unsaved.remove();
      else if (!unsaved.isConnected) top.append(unsaved);
    },

    /** @param {boolean} busy whether results are on their way */
    showProgress(busy) {
      set(app.results.element, { "aria-busy": busy });
      fill(trouble);
      waiting.hidden = !busy;
      progress.remove();
      if (busy && !layout.hidden) box.append(progress);
    },

    /** A search has failed. The rows of the one before stay, and say so. @param {HTMLElement} failure */
    showFailure(failure) {
      this.showProgress(false);
      fill(trouble, failure);
      const shown = app.results.state;
      if (!shown || listKey(shown) === listKey(app.nav.state)) return;
      const isAnother = shown.q.trim() && shown.q !== app.nav.state.q;
      heading.textContent = t(isAnother ? "stale" : "staleList", { query: shown.q.trim() });
      layout.classList.add("stale");
    },

    headerBottom: () => Math.max(top.getBoundingClientRect().bottom, 0),

    /** Arranges the page for the state, together with its results. @param {Page | Preview} first @param {boolean} stored */
    arrange(first, stored) {
      const { state } = app.nav;
      const filterable = !!first.facets && facets.hasChildNodes();
      const workable = isShelf(state) && !!first.facets;
      sort.value = state.sort;
      if (sort.selectedIndex < 0) sort.value = "";
      if (sort.length) sort[0].textContent = t(workable && !state.q.trim() ? "newest" : "relevance");
      sort.hidden = !isSearch(state) && !workable;
      group.hidden = !workable || group.length < 2;
      facets.hidden = showFilters.hidden = !filterable;
      hideLabel.hidden = isOwn(state) || !app.triaging;
      exports.hidden = stored || !first.hits.length;
      starAll.hidden = exports.hidden || !app.triaging || (isOwn(state) && ["list", "schedule"].includes(state.view));
      layout.classList.remove("stale");
      const mapped = state.view === "map" && !tabs.map.hidden;
      mapSlot.hidden = !mapped;
      frame.classList.toggle("mapped", mapped);
      layout.classList.toggle("faceted", filterable && !mapped);
      layout.hidden = false;
      waiting.remove();
      firstScreen?.remove();
    },

    /** Brings the start of the results back under the search field, if the page has scrolled past it. */
    rewind() {
      const past = top.getBoundingClientRect().bottom > notices.getBoundingClientRect().top;
      if (past) layout.scrollIntoView({ block: "start", behavior: "instant" });
    },
  };
}
