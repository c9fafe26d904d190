// The one way from a state to the page: ask for its papers, draw them, and put the reader where they belong.

import { fill } from "../../common/dom.js";
import { isWhole, withoutNoise } from "../../common/hits.js";
import { load } from "../../common/load.js";
import { correctionText, countText, expansionText } from "../../common/summary.js";
import { exchange } from "../exchange.js";
import { facetPanel } from "../facets.js";
import { explain, notices } from "../notices.js";
import { PAGE } from "./results.js";
import { isSearch, isShelf, markedQuery, openSource, searchOptions } from "./sources.js";

/** @import { Index, Info, Paper, Preview } from "../../common/types.js" */
/** @import { Place } from "../state/places.js" */
/** @import { App, MapView } from "../types.js" */
/** @import { Page } from "./sources.js" */

const mapBundle = () => load(() => import("papersift-map"), "map.js");

/** @param {App} app */
export function renderer(app) {
  const { t, page, results } = app;
  /** @type {{ info: Info, facets: ReturnType<typeof facetPanel>, map?: Promise<MapView> } | undefined} */
  let collection;
  let request = new AbortController();
  /** Whether the rows on show, and the scroll position, are the current state's. */
  let settled = false;
  /** @type {(() => void) | undefined} */
  let retry;
  /** @type {(() => void) | undefined} */
  let redrawShelf;
  app.signal.addEventListener("abort", () => request.abort());
  const locate = () => (settled ? results.place() : undefined);

  /** The parts of the page that depend on the build, made anew when the site is rebuilt. @param {Index} index */
  function describe({ info }) {
    if (collection?.info !== info) {
      collection = { info, facets: facetPanel(app, info) };
      page.describe(info, collection.facets.elements);
    }
    return collection;
  }

  /** With `preload="all"`, the page goes on working when the network is gone. @param {Index} index */
  function preloadScripts({ info }) {
    if (Reflect.get(app.host, "preload") !== "all") return;
    for (const bundle of [exchange, ...(info.map ? [mapBundle] : [])]) bundle().catch(() => {});
  }

  /** @param {Index} index */
  function mapOf(index) {
    const known = describe(index);
    known.map ??= mapBundle()
      .then(({ mapView }) => mapView(app, index))
      .catch((error) => {
        known.map = undefined;
        throw error;
      });
    return known.map;
  }

  /** @param {Page | Preview} first */
  function headingFor(first) {
    const { list } = app;
    const { state } = app.nav;
    if (state.similar || state.view === "suggested") return t(state.similar ? "similarTo" : "suggested");
    if (state.view === "shared") return t("sharedList", { n: first.total });
    return isShelf(state) ? t("count", { n: list.shelf(state.view).length }) : countText(t, first);
  }

  /** Redraws, and keeps the keyboard's place if the control that had it is gone. @param {() => void} draw */
  function redraw(draw) {
    const focused = app.root.activeElement;
    draw();
    if (focused && !focused.isConnected) page.focusHeading();
  }

  /** @param {Info} info @param {Page | Preview} first @param {Paper | null} [origin] */
  function drawHead(info, first, origin) {
    page.arrange(first.hits.length > 0);
    page.heading.textContent = headingFor(first);
    fill(page.notices, ...notices(app, info, first, origin));
  }

  /**
   * @param {object} arrival
   * @param {Place} [arrival.place] where to put the reader
   * @param {boolean} [arrival.rewind] failing that, at the start of the results
   * @param {boolean} [arrival.typed] the query is being typed
   */
  async function render(arrival) {
    request.abort();
    const { signal } = (request = new AbortController());
    const { place, typed } = arrival;
    const { state } = app.nav;
    let { rewind } = arrival;
    settled = false;
    retry = redrawShelf = undefined;
    page.reflectControls(typed);
    collection?.facets.reflect();
    redraw(() => page.showProgress(true));
    app.announce("");

    /** Scrolling needs the layout, which is left to the frame so that no one task does both. */
    async function nextFrame() {
      await new Promise(requestAnimationFrame);
      if (rewind && !signal.aborted) page.rewind();
      rewind = false;
    }

    try {
      const index = await app.connect();
      signal.throwIfAborted();
      const { info, facets } = describe(index);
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
      if (mapped) mapOf(index).catch(() => {});
      const source = await openSource(app, index, { signal, facets: facets.wanted(), onPreview });
      const cursor = { state, index, info, source, signal };
      const ids = [...new Set([state.paper, ...(place?.open ?? [])])].filter(Boolean);
      const [first, [origin], opened] = await Promise.all([
        source(0, place?.length ?? PAGE),
        state.similar ? index.get([state.similar], { signal }) : [],
        ids.length ? index.get(ids, { query: markedQuery(app.nav.state), signal }) : [],
      ]);
      signal.throwIfAborted();
      if (index.info !== info) return void render(arrival);

      page.showProgress(false);
      redraw(() => {
        drawHead(info, first, origin);
        facets.show(first);
        results.show(cursor, first);
        if (!place && !state.paper) results.stagger();
        for (const paper of opened) if (paper) results.open(paper, paper.id === state.paper);
      });
      if (isShelf(state)) redrawShelf = () => redraw(() => drawHead(info, first));
      const changes = [correctionText(t, state.q, first.corrections), expansionText(t, first.expansions)];
      app.announce([headingFor(first), ...changes].filter(Boolean).join(". "));
      if (state.paper && !opened[0]) page.toast(t("missing"));
      if (isSearch(state)) {
        app.emit("query", { query: state.q, total: first.total });
        if (typed) {
          page.suggestions.offer(index, state.q, { ...(await searchOptions(app, index, state)), signal });
        }
        if (!first.total) explain(app, index, first, signal);
      }
      preloadScripts(index);
      if (mapped) {
        app.attempt(async () => (await mapOf(index)).show(await searchOptions(app, index), signal));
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
      const again = (retry = () => render(arrival));
      page.showFailure(app.failure(error, again));
    }
  }

  return {
    render,
    mapOf,
    locate,
    /** Lists the same state again, and keeps the reader's place. */
    refresh: () => render({ place: locate() }),
    /** Asks again, if the last request failed. */
    retry: () => retry?.(),
    /** Brings a shelf's counts up to date, leaving its rows as they are. */
    redrawShelf: () => redrawShelf?.(),

    /** Fills a facet that was just opened, leaving the results as they are. */
    recount() {
      const { signal } = request;
      app.attempt(async () => {
        const index = await app.connect();
        const { facets } = describe(index);
        const counted = await (await openSource(app, index, { signal, facets: facets.wanted() }))(0, 0);
        if (!signal.aborted) facets.show(counted);
      });
    },
  };
}
