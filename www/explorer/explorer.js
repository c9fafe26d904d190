// The explorer's state, and the one way from a change of state to the page.

import { fill } from "../common/dom.js";
import { load } from "../common/load.js";
import { correctionText, countText } from "../common/summary.js";
import { address } from "./state/address.js";
import { facetPanel } from "./facets.js";
import { notices } from "./notices.js";
import { page } from "./page.js";
import { ReadingList, storageKey } from "./reading-list/reading-list.js";
import { PAGE, Results } from "./results/results.js";
import { sharing } from "./reading-list/sharing.js";
import { isSearch, openSource, searchOptions } from "./results/sources.js";
import { SHELVES, listKey, parseState } from "./state/state.js";
import { STRINGS } from "./strings.js";
import { triage } from "./reading-list/triage.js";

/** @import { Context, Index, Info, Shown } from "../common/types.js" */
/** @import { Row } from "./results/row.js" */
/** @import { Page } from "./results/sources.js" */
/** @import { State } from "./state/state.js" */
/** @import { App, MapView, Move } from "./types.js" */

/** @param {Context} context */
export function createApp(context) {
  const { host, signal, memory, root } = context;
  const t = context.translator(STRINGS);
  const history = address(host, signal, travel);
  const key = storageKey(host);
  // Where storage is denied, the list in memory is the only one.
  const list = memory.list instanceof ReadingList && memory.list.key === key ? memory.list : new ReadingList(key);
  memory.list = list;

  /** @type {{ info: Info, facets: ReturnType<typeof facetPanel>, map?: Promise<MapView> } | undefined} */
  let collection;
  let asking = new AbortController();
  /** @type {Map<string, ReturnType<Results["place"]>>} where the reader was in each list that they left */
  const places = new Map();

  const app = /** @type {App} */ ({ ...context });
  Object.assign(app, { t, list, go, refresh, recount, attempt, toggle, searchFor, showPaper });
  app.state = history.read() ?? /** @type {State} */ (memory.state) ?? parseState("");
  app.endTyping = history.endTyping;
  app.highlighted = () => (isSearch(app.state) && app.state.q) || undefined;
  app.showView = (view) => go({ view, similar: "" }, "return");
  app.selectRegion = (region) => {
    app.region = region;
    go({});
  };
  app.toggleHide = () => {
    amend({ hide: app.state.hide ? "" : "1" }, "push");
    reflectList();
  };
  app.results = new Results(app);
  app.sharing = sharing(app);
  app.page = page(app);
  app.triage = triage(app);
  const { results } = app;

  /** @param {Partial<State>} change @param {Move} [how] */
  function go(change, how = "push") {
    const state = { ...app.state, paper: "", ...change };
    history.write(state, how === "return" ? "push" : how);
    enter(state, how === "return");
  }

  /** @param {State} state @param {boolean} returning */
  function enter(state, returning) {
    places.set(listKey(app.state), results.place());
    app.state = state;
    if (state.view !== "map") app.region = undefined;
    refresh(returning ? "place" : "start");
  }

  /** After Back or Forward. @param {State} state */
  function travel(state) {
    if (listKey(state) !== listKey(app.state) || state.view === "shared") return enter(state, true);
    memory.state = app.state = state;
    reflectList();
    for (const row of results.rows) if (row.open && row.paper.id !== state.paper) row.expand(false);
    attempt(revealPaper);
  }

  /** @param {string} q @param {Move} [how] */
  function searchFor(q, how) {
    go({ q, exact: "", similar: "", view: app.state.view === "map" ? "map" : "" }, how);
  }

  /** Runs something that the reader asked for, and offers it again if it fails. @param {() => unknown} action */
  async function attempt(action) {
    try {
      await action();
    } catch (error) {
      const superseded = signal.aborted || /** @type {Error} */ (error).name === "AbortError";
      if (!superseded) app.page.complain(error, () => attempt(action));
    }
  }

  /** A change that needs no new results. @param {Partial<State>} change @param {"push" | "replace"} how */
  function amend(change, how) {
    memory.state = app.state = { ...app.state, ...change };
    history.write(app.state, how);
  }

  /** One step of history stands for having any paper open, however many are read. @param {string} paper */
  function notePaper(paper) {
    amend({ paper }, app.state.paper ? "replace" : "push");
  }

  /** @param {Row} row */
  function toggle(row) {
    const open = !row.open;
    if (open && !context.emit("select", { paper: row.paper })) return;
    if (open || app.state.paper === row.paper.id) notePaper(open ? row.paper.id : "");
    attempt(() => row.expand(open));
  }

  /** Opens a paper that was picked on the map. @param {Shown} paper */
  function showPaper(paper) {
    if (!context.emit("select", { paper })) return;
    notePaper(paper.id);
    attempt(revealPaper);
  }

  /** Opens the state's paper: in its row if it has one, and else above the list. */
  async function revealPaper() {
    const { state } = app;
    if (!state.paper) return;
    let row = results.find(state.paper);
    if (!row || row.element.hidden) {
      const index = await context.connect();
      const [paper] = await index.get([state.paper], { query: app.highlighted() });
      if (state !== app.state) return;
      if (!paper) return app.page.toast(t("missing"));
      row = results.pin(paper, index.info);
    }
    await row.expand(true);
    results.reveal(row);
  }

  /** The parts of the page that depend on the build, made anew when the site is rebuilt. @param {Index} index */
  function describe({ info }) {
    if (collection?.info !== info) {
      app.region = undefined;
      collection = { info, facets: facetPanel(app, info) };
      app.page.describe(info, collection.facets.elements);
    }
    return collection;
  }

  /** Fills a facet that was just opened, leaving the results as they are. */
  function recount() {
    const { signal } = asking;
    attempt(async () => {
      const index = await context.connect();
      const { facets } = describe(index);
      const { facets: counts } = await (await openSource(app, index, { signal, facets: facets.wanted() }))(0, 0);
      if (!signal.aborted) facets.show(counts);
    });
  }

  /** @param {Index} index @param {AbortSignal} signal */
  async function showMap(index, signal) {
    const known = describe(index);
    known.map ??= load(() => import("papersift-map"), "map.js").then(({ mapView }) => mapView(app, index));
    const map = await known.map.catch((error) => {
      known.map = undefined;
      throw error;
    });
    if (!signal.aborted) await map.show(searchOptions(app, index.info), signal);
  }

  /** @param {Page} first */
  function headingFor(first) {
    const { similar, view } = app.state;
    if (similar || view === "suggested") return t(similar ? "similarTo" : "suggested");
    if (view === "shared") return t("sharedList", { n: first.total });
    return SHELVES.includes(view) ? t("count", { n: first.total }) : countText(t, first);
  }

  /** Redraws, and keeps the keyboard's place if the control that had it is gone. @param {() => void} draw */
  function redraw(draw) {
    const focused = root.activeElement;
    draw();
    if (focused && !focused.isConnected) app.page.focusHeading();
  }

  /** @param {"start" | "place"} [scroll] to the start of the results, or to where the reader was in them */
  async function refresh(scroll) {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    const { state, page } = app;
    Object.assign(memory, { state, query: state.q });
    page.reflectControls();
    context.announce("");
    try {
      const index = await context.connect();
      signal.throwIfAborted();
      const { info, facets } = describe(index);
      const source = await openSource(app, index, { signal, facets: facets.wanted() });
      const [first, origin] = await Promise.all([source(0, PAGE), state.similar ? index.get([state.similar]) : []]);
      signal.throwIfAborted();
      if (index.info !== info) return void refresh();
      redraw(() => {
        page.arrange(first.hits.length > 0);
        page.heading.textContent = headingFor(first);
        fill(page.notices, ...notices(app, first, origin[0]));
        facets.show(first.facets);
        results.show(index, source, first, signal);
      });
      context.announce([headingFor(first), correctionText(t, state.q, first.corrections)].filter(Boolean).join(". "));
      if (isSearch(state)) context.emit("query", { query: state.q, total: first.total });
      if (state.view === "map" && info.map) attempt(() => showMap(index, signal));
      const place = scroll === "place" && places.get(listKey(state));
      attempt(async () => {
        // Scrolling needs the layout, which is left to the frame so that no one task does both.
        await new Promise(requestAnimationFrame);
        if (signal.aborted) return;
        if (scroll) page.rewind();
        if (place) await results.returnTo(place);
        if (!signal.aborted) await revealPaper();
      });
    } catch (error) {
      if (signal.aborted) return;
      redraw(() => {
        page.arrange(false);
        page.heading.textContent = t("results");
        results.clear();
        fill(
          page.notices,
          context.failure(error, () => refresh()),
        );
      });
    }
  }

  /** @param {string} [id] */
  function reflectList(id) {
    results.reflect(id);
    app.page.reflectControls();
  }

  list.onChange = reflectList;
  const onStorage = () => {
    if (!list.reload()) return;
    const listed = SHELVES.includes(app.state.view) && !app.state.similar;
    if (listed && !root.activeElement?.matches("textarea")) refresh();
    else reflectList();
  };
  addEventListener("storage", onStorage, { signal });
  signal.addEventListener("abort", () => asking.abort());
  list.reload();
  return app;
}
