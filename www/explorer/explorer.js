// The explorer's state, and every way in which it changes.

import { exchange } from "./exchange.js";
import { page } from "./page.js";
import { storageKey } from "./reading-list/key.js";
import { titleKey } from "./reading-list/matching.js";
import { ReadingList } from "./reading-list/reading-list.js";
import { safekeeping } from "./reading-list/safekeeping.js";
import { sharing } from "./reading-list/sharing.js";
import { triage } from "./reading-list/triage.js";
import { renderer } from "./results/renderer.js";
import { Results } from "./results/results.js";
import { isSearch, isShelf } from "./results/sources.js";
import { address, defaultsOf } from "./state/address.js";
import { places } from "./state/places.js";
import { formatState, parseState } from "./state/state.js";
import { STRINGS } from "./strings.js";

/** @import { Context, Shown } from "../common/types.js" */
/** @import { Row } from "./results/row.js" */
/** @import { State } from "./state/state.js" */
/** @import { App, Move } from "./types.js" */

/** Draws the explorer. @param {Context} context */
export function createApp(context) {
  const { host, signal, memory, root } = context;
  const t = context.translator(STRINGS);
  const history = address(host, signal, travel);
  const triaging = host.triage !== "off";
  // Without triage, the list has no key and stays empty.
  const key = triaging ? storageKey(host) : "";
  // Where storage is denied, the list in memory is the only one.
  const list = memory.list instanceof ReadingList && memory.list.key === key ? memory.list : new ReadingList(key);
  memory.list = list;
  const defaults = defaultsOf(host);
  const kept = /** @type {State | undefined} */ (memory.state);
  // A script may have set these since the last drawing, or while this bundle was on its way.
  const earlyQuery = memory.query === kept?.q ? undefined : memory.query;
  const newSort = kept && memory.sort !== defaults.sort;
  memory.sort = defaults.sort;

  const app = /** @type {App} */ ({ ...context });
  Object.assign(app, { t, list, triaging, go, attempt, toggle, searchFor, showPaper, endTyping: history.endTyping });
  setState(history.read() ?? kept ?? parseState("", defaults));
  app.highlighted = () => (isSearch(app.state) && app.state.q) || undefined;
  app.showView = (view) => go({ view, similar: "" }, "return");
  app.refresh = () => app.renderer.render({ place: locate() });
  app.retry = () => app.renderer.retry();
  app.toggleHide = () => {
    amend({ hide: app.state.hide ? "" : "1" }, "push");
    reflectList();
  };
  app.cite = ({ paper }) => attempt(async () => (await exchange()).showCitation(app, paper));
  app.results = new Results(app);
  app.sharing = sharing(app);
  app.safekeeping = safekeeping(app);
  app.page = page(app);
  app.triage = triage(app);
  app.renderer = renderer(app);
  app.places = places(history.step, locate, signal);
  const { results } = app;
  const { render } = app.renderer;

  function locate() {
    return app.renderer.isSettled() ? results.place() : undefined;
  }

  /** @param {State} state */
  function setState(state) {
    if (!triaging) state = { ...state, hide: "", view: state.view === "map" ? "map" : "" };
    app.state = state;
    Object.assign(memory, { state, query: state.q });
  }

  /** A change that needs no new results. @param {Partial<State>} change @param {"push" | "replace" | "type"} how */
  function amend(change, how) {
    app.places.remember();
    const state = { ...app.state, ...change };
    setState(state.view === "map" ? state : { ...state, region: "" });
    history.write(app.state, how);
  }

  /** @param {Partial<State>} change @param {Move} [how] */
  function go(change, how = "push") {
    amend({ paper: "", ...change }, how === "return" ? "push" : how);
    results.forgetDeferred();
    render({ place: how === "return" ? app.places.inList(app.state) : undefined, rewind: true, typed: how === "type" });
  }

  /** After Back or Forward. @param {State} state */
  function travel(state) {
    // The step was the page's own, such as to a fragment.
    if (formatState(state) === formatState(app.state) && state.view !== "shared") return;
    setState(state);
    results.forgetDeferred();
    render({ place: app.places.atStep(app.state), rewind: true });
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

  /** One step of history stands for having any paper open, however many are read. @param {string} paper */
  function notePaper(paper) {
    amend({ paper }, app.state.paper ? "replace" : "push");
    if (results.pinned?.paper.id !== paper) results.unpin();
  }

  /** @param {Row} row */
  function toggle(row) {
    const open = !row.open;
    if (open && !context.emit("select", { paper: row.paper })) return;
    if (open || app.state.paper === row.paper.id) notePaper(open ? row.paper.id : "");
    attempt(async () => {
      await row.expand(open);
      app.places.remember();
    });
  }

  /** Opens a paper that was picked on the map. @param {Shown} picked */
  function showPaper(picked) {
    if (!context.emit("select", { paper: picked })) return;
    notePaper(picked.id);
    const { state } = app;
    attempt(async () => {
      const [paper] = await (await context.connect()).get([picked.id], { query: app.highlighted() });
      if (paper && state === app.state) results.reveal(results.open(paper, true));
    });
  }

  /** @param {string} [id] */
  function reflectList(id) {
    results.reflect(id);
    app.renderer.redrawShelf();
    app.page.reflectList();
    app.safekeeping.reflect();
  }

  /** Takes up another tab's edits. @param {StorageEvent} [event] */
  function syncList(event) {
    // By title, since two sites that share a list may each have their own id for a paper.
    const shelved = () => (isShelf(app.state) ? list.shelf(app.state.view) : []).map(({ title }) => titleKey(title));
    const before = String(shelved().sort());
    if (!list.sync(event)) return;
    reflectList();
    if (before !== String(shelved().sort()) && !root.activeElement?.matches("textarea")) app.refresh();
  }

  // Groups are made by the lazy bundle, which then loads while the index opens.
  if (host.group) exchange().catch(() => {});
  list.sync();
  list.onChange = (id) => {
    reflectList(id);
    if (id) app.safekeeping.askForPersistence();
  };
  addEventListener("storage", syncList, { signal });
  // A page that was kept for Back heard of no edits meanwhile.
  addEventListener("pageshow", () => syncList(), { signal });
  reflectList();
  if (newSort) amend({ sort: defaults.sort }, "replace");
  if (earlyQuery !== undefined) searchFor(earlyQuery, "replace");
  else render({ place: app.places.atStep(app.state) });
  return app;
}
