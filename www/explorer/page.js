// The explorer's fixed parts: heading, search field, tabs, toolbar, and the places for everything else.

import { button, fill, h, icon, set } from "../common/dom.js";
import { claim, isComposing } from "../common/keyboard.js";
import { CROSS, QUESTION } from "./icons.js";
import { plainLink } from "./plain-pages.js";
import { isSearch, isShelf, sortableFields } from "./results/sources.js";
import { chosenValues, withFilter } from "./state/state.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Info } from "../common/types.js" */
/** @import { App } from "./types.js" */

const TOAST_MS = 8000;

/** @param {App} app */
export function page(app) {
  const { t, frame } = app;
  const { go } = app.nav;
  const { box, input } = app.searchField();
  set(input, {
    oninput: () => app.nav.searchFor(input.value, "type"),
    onkeydown(event) {
      if (isComposing(event)) return;
      if (event.key === "Enter") {
        app.nav.endTyping();
        app.renderer.retry();
        retryComplaint?.();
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
  const tabs = { all: tab("", t("all")), list: tab("list", t("list"), " ", starred), map: tab("map", t("map")) };
  tabs.map.hidden = true;
  tabs.list.hidden = !app.triaging;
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
  const exports = button(t("export"), app.sharing.offerExport, { class: "quiet export" });
  const tools = h("div", "tools", showFilters, sort, exports);
  const [mapSlot, notices, toast, trouble] = ["map-slot", "notices", "toast", "trouble"].map((name) => h("div", name));
  const unsaved = h("p", { class: "unsaved", role: "alert" }, t("unsaved"));
  const toolbar = h("div", "toolbar", heading, hideLabel, tools);
  const layout = h("div", "layout", mapSlot, toolbar, facets, h("div", "column", notices, app.results.element));
  const dialog = h("dialog", { "aria-labelledby": "dialog-title" });
  const name = app.host.getAttribute("heading");
  const top = h(
    "div",
    { class: "top", part: "header" },
    h("div", { role: "search" }, box, suggestions.element),
    h("div", "tabs", ...Object.values(tabs), plain, help),
    trouble,
  );
  const progress = h("span", "progress", t("loading"));
  const masthead = name && h("h1", { part: "heading" }, name);
  // Until the collection is known, nothing is placed that its facets would push aside.
  layout.hidden = true;
  const waiting = h("p", "waiting", t("loading"));
  const toasts = h("div", "toasts", toast, app.safekeeping.element);
  fill(frame, h("div", "explorer", masthead, top, waiting, layout), toasts, dialog, app.sharing.picker);
  // Escape closes the dialog, and is not for the page as well.
  dialog.onkeydown = (event) => event.stopPropagation();
  let toastTimer = 0;
  /** @type {(() => void) | undefined} */
  let retryComplaint;

  function clearToast() {
    clearTimeout(toastTimer);
    if (toast.matches(":focus-within")) heading.focus({ preventScroll: true });
    retryComplaint = undefined;
    fill(toast);
  }

  return {
    input,
    heading,
    notices,
    mapSlot,
    suggestions,

    /** Fits the page to a collection. @param {Info} info @param {HTMLElement[]} facetGroups */
    describe(info, facetGroups) {
      tabs.map.hidden = !info.map;
      fill(plain, plainLink(app, info));
      fill(facets, ...facetGroups);
      const options = sortableFields(info).flatMap((field) => (field === "title" ? field : ["-" + field, field]));
      if (app.host.sort && !options.includes(app.host.sort)) options.push(app.host.sort);
      fill(
        sort,
        h("option", { value: "" }, t("relevance")),
        ...options.map((value) => {
          const field = value.replace(/^-/, "");
          const label = value === "title" ? "byTitle" : field === value ? "ascending" : "descending";
          return h("option", { value }, t(label, { field: t.field(field) }));
        }),
      );
    },

    /** Sets the controls from the state, at once. @param {boolean} [typing] */
    reflectControls(typing) {
      const { q, view } = app.nav.state;
      if (input.value !== q) input.value = q;
      const current = view === "map" ? tabs.map : view ? tabs.list : tabs.all;
      for (const element of Object.values(tabs)) set(element, { "aria-current": element === current });
      hide.checked = !!app.nav.state.hide;
      // Their line is kept from the first letter on, so that suggestions push nothing down when they come.
      frame.classList.toggle("typing", !!(typing && q));
      suggestions.clear(typing ? q : "");
    },

    reflectList() {
      hide.checked = !!app.nav.state.hide;
      starred.textContent = t("number", { n: app.list.shelf("list").length });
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

    /** A search has failed. The rows of the one before stay. @param {HTMLElement} failure */
    showFailure(failure) {
      this.showProgress(false);
      fill(trouble, failure);
    },

    headerBottom: () => Math.max(top.getBoundingClientRect().bottom, 0),

    /** Arranges the page for the state, together with its results. @param {boolean} any whether there are results */
    arrange(any) {
      const { state } = app.nav;
      const searching = isSearch(state);
      const filterable = searching && facets.hasChildNodes();
      sort.value = state.sort;
      if (sort.selectedIndex < 0) sort.value = "";
      sort.hidden = !searching;
      facets.hidden = showFilters.hidden = !filterable;
      hideLabel.hidden = isShelf(state) || !app.triaging;
      exports.hidden = !any;
      const mapped = state.view === "map" && !tabs.map.hidden;
      mapSlot.hidden = !mapped;
      frame.classList.toggle("mapped", mapped);
      layout.classList.toggle("faceted", filterable && !mapped);
      layout.hidden = false;
      waiting.remove();
    },

    /** Brings the start of the results back under the search field, if the page has scrolled past it. */
    rewind() {
      const past = top.getBoundingClientRect().bottom > notices.getBoundingClientRect().top;
      if (past) layout.scrollIntoView({ block: "start", behavior: "instant" });
    },

    focusHeading: () => heading.focus({ preventScroll: true }),

    /** A passing message at the foot of the screen. @param {string} text @param {{ label: string, act: () => void }} [action] */
    toast(text, action) {
      clearToast();
      fill(toast, h("span", {}, text), action && button(action.label, action.act, { class: "link" }));
      app.announce(text);
      const expire = () => {
        toastTimer = window.setTimeout(toast.matches(":focus-within, :hover") ? expire : clearToast, TOAST_MS / 2);
      };
      toastTimer = window.setTimeout(expire, TOAST_MS / 2);
    },

    /** A failure away from the top of the results. It stays until it is dealt with. @param {unknown} error @param {() => void} retry */
    complain(error, retry) {
      clearToast();
      retryComplaint = () => (clearToast(), retry());
      fill(toast, app.failure(error, retryComplaint), closeButton(clearToast));
    },

    /** @param {string} title @param {Child[]} content */
    dialog(title, ...content) {
      fill(
        dialog,
        h("h2", { id: "dialog-title" }, title),
        closeButton(() => dialog.close()),
        ...content,
      );
      dialog.showModal();
      return dialog;
    },
  };

  /** @param {() => void} close */
  function closeButton(close) {
    return button(icon(CROSS), close, { class: "icon close", "aria-label": t("close") });
  }
}
