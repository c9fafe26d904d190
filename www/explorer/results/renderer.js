// The one way from a state to the page: ask for its papers, draw them, and put the reader where they belong.

import { button, fill, h } from "../../common/dom.js";
import { isWhole, withoutNoise } from "../../common/hits.js";
import { correctionText, countText, expansionText } from "../../common/summary.js";
import { explain, notices } from "../notices.js";
import { changed, isOwn, isSchedule, isSearch, isShelf } from "../state/state.js";
import { collections } from "./collection.js";
import { PAGE } from "./results.js";
import { markedQuery, openSource, searchOptions, storedSource } from "./sources.js";

/** @import { Index, Info, Paper, Preview } from "../../common/types.js" */
/** @import { Place } from "../state/places.js" */
/** @import { State } from "../state/state.js" */
/** @import { App } from "../types.js" */
/** @import { Page } from "./sources.js" */

/** After this long without an answer, the reader's own entries are drawn from storage. */
const PATIENCE_MS = 1500;
/** @type {Info} */
const UNKNOWN = { name: null, papers: 0, format: 0, map: false, display: { fields: null, links: null }, fields: [] };

/** @param {App} app */
export function renderer(app) {
  const { t, page, results, list } = app;
  const collection = collections(app);
  let request = new AbortController();
  /** Whether the rows on show, and the scroll position, are the current state's. */
  let settled = false;
  /** None while the site is known not to answer. */
  let patience = PATIENCE_MS;
  /** @type {(() => void) | undefined} */
  let retry;
  /** @type {(() => unknown) | undefined} */
  let onEdit;
  app.signal.addEventListener("abort", () => request.abort());
  const locate = () => (settled ? results.place() : undefined);

  /** @param {Page | Preview} first */
  function headingFor(first) {
    const { state } = app.nav;
    if (state.similar) return t("similarTo");
    if (!isOwn(state)) return ("heading" in first && first.heading) || countText(t, first);
    const n = list.shelf(isShelf(state) ? state.view : "list").length;
    const isNarrowed = isShelf(state) && (state.q.trim() || (first.facets && Object.keys(state.filters).length));
    return t(isNarrowed ? "countOf" : "count", { n, found: first.total });
  }

  /** Redraws, and keeps the keyboard's place if the control that had it is gone. @param {() => void} draw */
  function redraw(draw) {
    const focused = app.root.activeElement;
    draw();
    if (focused && !focused.isConnected) page.focusHeading();
  }

  /** @param {Info} info @param {Page | Preview} first @param {Paper | null} [origin] */
  function drawHead(info, first, origin) {
    page.arrange(first, info === UNKNOWN);
    page.heading.textContent = headingFor(first);
    fill(page.notices, ...notices(app, info, first, origin));
  }

  /** Draws a shelf or the schedule with no index. @param {AbortSignal} signal @param {Place} [place] */
  async function drawStored(signal, place) {
    const { state } = app.nav;
    if (isSchedule(state)) await collection.loadProgramme();
    const source = await storedSource(app, signal);
    const first = await source(0, place?.length ?? PAGE);
    if (signal.aborted) return;
    patience = 0;
    const head = () => drawHead(UNKNOWN, first);
    redraw(() => {
      head();
      results.show({ state, info: UNKNOWN, source, signal }, first);
    });
    onEdit = () => redraw(head);
    if (place) await results.returnTo(place, signal);
  }

  /**
   * @param {object} arrival
   * @param {Place} [arrival.place] where to put the reader
   * @param {boolean} [arrival.rewind] failing that, at the start of the results
   * @param {boolean} [arrival.typed] the query is being typed
   * @param {boolean} [arrival.passive] another tab is the cause. That may show another build, so no entry is moved
   * @param {boolean} [arrival.patient] the stored entries are on show already
   * @returns {Promise<void>}
   */
  async function render(arrival) {
    request.abort();
    const { signal } = (request = new AbortController());
    const { place, typed } = arrival;
    const { state } = app.nav;
    let { rewind } = arrival;
    settled = false;
    retry = onEdit = undefined;
    page.reflectControls(typed);
    collection.reflect();
    redraw(() => page.showProgress(true));
    app.announce("");

    /** Scrolling needs the layout, which is left to the frame so that no one task does both. */
    async function nextFrame() {
      await new Promise(requestAnimationFrame);
      if (rewind && !signal.aborted) page.rewind();
      rewind = false;
    }

    /** @type {Promise<void> | undefined} */
    let stored;
    const showStored = () => (stored ??= drawStored(signal, place));
    const timer = isOwn(state) && !arrival.patient ? setTimeout(showStored, patience) : 0;
    signal.addEventListener("abort", () => clearTimeout(timer));

    try {
      const index = await app.connect();
      if (index.info.programme) await collection.loadProgramme();
      signal.throwIfAborted();
      const { info, facets } = collection.describe(index);
      if (isSchedule(state) && !(info.programme && app.programme)) return app.nav.go({ view: "list" }, "replace");
      const listsEntries = !isSearch(state) && !state.similar;
      if (listsEntries && !arrival.passive) await list.check(index);
      signal.throwIfAborted();
      /** @param {Preview} found */
      const onPreview = (found) => {
        // A place or an open paper is found by id, and the start view's notices are made from the records.
        const needsRecords = place || state.paper || !state.q.trim();
        if (signal.aborted || needsRecords || isWhole(found) || index.info !== info) return;
        const preview = withoutNoise(info, found);
        redraw(() => {
          drawHead(info, preview);
          facets.show(preview);
          results.preview(cursor, preview.hits);
          results.stagger();
        });
        nextFrame();
      };
      const mapped = state.view === "map" && info.map;
      if (mapped) collection.mapOf(index).catch(() => {});
      const source = await openSource(app, index, { signal, facets: facets.wanted(), onPreview });
      const cursor = { state, index, info, source, signal };
      const ids = [...new Set([state.paper, ...(place?.open ?? [])])].filter(Boolean);
      const [first, [origin], opened] = await Promise.all([
        source(0, place?.length ?? PAGE),
        state.similar ? index.get([state.similar], { signal }) : [],
        ids.length ? index.get(ids, { query: markedQuery(app.nav.state), signal }) : [],
      ]);
      signal.throwIfAborted();
      clearTimeout(timer);
      patience = PATIENCE_MS;
      if (index.info !== info) return void render(arrival);
      if (stored) {
        await stored;
        // A note that is being written is not taken from under the reader's hands.
        const note = app.root.activeElement?.closest("textarea");
        if (note) await new Promise((resolve) => note.addEventListener("blur", resolve, { signal }));
        return void (signal.aborted || render({ place: results.place(), passive: true, patient: true }));
      }

      page.showProgress(false);
      redraw(() => {
        drawHead(info, first, origin);
        facets.show(first);
        results.show(cursor, first);
        if (!place && !state.paper) results.stagger();
        for (const paper of opened) if (paper) results.open(paper, paper.id === state.paper);
      });
      onEdit = isOwn(state) ? () => redraw(() => drawHead(info, first)) : first.onEdit;
      const changes = [correctionText(t, state.q, first.corrections), expansionText(t, first.expansions)];
      app.announce([headingFor(first), ...changes].filter(Boolean).join(". "));
      if (state.paper && !opened[0]) page.toast(t("missing"));
      if (isSearch(state)) {
        app.emit("query", { query: state.q, total: first.total });
        if (typed) {
          page.suggestions.offer(index, state.q, { ...(await searchOptions(app, index, state)), signal });
        }
        if (!first.total || first.omitted) explain(app, index, first, signal);
      }
      if (!arrival.passive) collection.catchUp(index);
      if (mapped) {
        app.attempt(async () => (await collection.mapOf(index)).show(await searchOptions(app, index), signal));
      }

      if (place?.anchor) rewind = false;
      if (place) await results.returnTo(place, signal);
      await nextFrame();
      if (signal.aborted) return;
      if (!place && state.paper) results.reveal(results.find(state.paper));
      settled = true;
      app.nav.rememberPlace();
    } catch (error) {
      if (signal.aborted) return;
      const again = (retry = () => render({ ...arrival, place: locate() ?? place }));
      if (!isOwn(state)) return page.showFailure(app.failure(error, again));
      await showStored();
      if (signal.aborted) return;
      settled = true;
      const isDown = /** @type {{ code?: string }} */ (error).code === "network";
      const notice = h(
        "p",
        { class: "unsaved", role: "status" },
        t("unreached"),
        " ",
        button(t("retry"), again, { class: "link" }),
      );
      page.showFailure(isDown ? notice : app.failure(error, again));
    }
  }

  return {
    render,
    mapOf: collection.mapOf,
    locate,
    /** The source of the list on show, or of one like it. @param {Index} index @param {Partial<State>} change */
    open: (index, change) => openSource(app, index, { signal: app.signal }, changed(app.nav.state, change)),
    /** Lists the same state again, and keeps the reader's place. @param {boolean} [passive] */
    refresh: (passive) => render({ place: locate(), passive }),
    /** Asks again, if the last request failed. */
    retry: () => retry?.(),
    /** Lets the view follow a change to the reading list. */
    followEdit: () => app.attempt(() => onEdit?.()),

    /** Fills a facet that was just opened, leaving the results as they are. */
    recount() {
      const { signal } = request;
      app.attempt(async () => {
        const index = await app.connect();
        const { facets } = collection.describe(index);
        const counted = await (await openSource(app, index, { signal, facets: facets.wanted() }))(0, 0);
        if (!signal.aborted) facets.show(counted);
      });
    },
  };
}
