// The endless list of rows.

import { button, fill, h } from "../../common/dom.js";
import { isOwn, isSearch, listKey } from "../state/state.js";
import { Pages } from "./pages.js";
import { Row } from "./row.js";
import { holdAt } from "./scrolling.js";

/** @import { Index, Info, Paper, PreviewHit, Shown } from "../../common/types.js" */
/** @import { Place } from "../state/places.js" */
/** @import { State } from "../state/state.js" */
/** @import { App } from "../types.js" */
/** @import { Page, Source } from "./sources.js" */

export const PAGE = 10;

/**
 * @typedef {object} Cursor a list, as far as it has been read
 * @property {State} state
 * @property {Index} [index] absent from a list that is drawn from storage
 * @property {Info} info the build that it came from
 * @property {Source} source
 * @property {AbortSignal} signal
 * @property {Promise<void>} [loading]
 */

export class Results {
  /** @type {Row[]} */
  rows = [];
  /** @type {Row | undefined} above the list: the open paper, when the list does not show it */
  pinned;
  /** @type {Row | undefined} the row that last had focus, which the keys act on */
  current;
  #app;
  /** @type {Cursor | undefined} */
  #cursor;
  /** @type {{ title: string, act: (row: Row) => unknown } | undefined} what was asked of a previewed row */
  #deferred;
  /** @type {Shown[] | undefined} what the next preview's papers will probably be like */
  #lastHits;
  #pinSlot = h("div", "pinned");
  #pages = new Pages();
  #end = h("div");
  #more;
  #nearEnd;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const loadMore = () => app.attempt(() => this.#loadMore());
    const onward = () =>
      app.attempt(async () => {
        const next = this.rows.length;
        await this.#loadMore();
        this.focus(this.rows[next]);
      });
    this.#more = button(app.t("more"), onward, { class: "quiet more", hidden: true });
    this.#nearEnd = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && loadMore(), {
      rootMargin: "600px",
    });
    app.signal.addEventListener("abort", () => this.#nearEnd.disconnect());
    const onfocusin = (/** @type {FocusEvent} */ event) => {
      const path = event.composedPath();
      this.current = this.#all().find((row) => path.includes(row.element)) ?? this.current;
    };
    const parts = [this.#pinSlot, this.#pages.element, this.#more, this.#end];
    this.element = h("div", { class: "results", part: "results", onfocusin }, ...parts);
  }

  /** The state whose papers are on show. */
  get state() {
    return this.#cursor?.state;
  }

  /** What is told of a chosen paper. @param {Shown} paper */
  selection(paper) {
    const rank = this.rows.findIndex((row) => row.paper === paper) + 1 || null;
    return { paper, query: this.#app.nav.state.q, rank };
  }

  #all() {
    return this.pinned ? [this.pinned, ...this.rows] : this.rows;
  }

  /** Draws the titles of a search whose records are on their way. @param {Cursor} cursor @param {PreviewHit[]} hits */
  preview(cursor, hits) {
    this.#start(cursor);
    if (this.#lastHits) Row.reserveLike(this.element, this.#lastHits, cursor.info);
    const blank = { id: "", url: null, authors: [], keywords: [], fields: {} };
    this.#append(cursor, { hits: hits.map((hit) => ({ ...blank, ...hit })), more: false });
  }

  /** Draws a list's first hits; those of its preview are completed where they stand. @param {Cursor} cursor @param {Page} first */
  show(cursor, first) {
    const { hits } = first;
    const previewed = cursor === this.#cursor && this.rows.length === hits.length;
    if (previewed && this.rows.every(({ paper }, i) => paper.title === hits[i].title)) {
      this.rows.forEach((row, i) => row.complete(hits[i]));
      this.#arrived(first);
    } else {
      this.#start(cursor);
      this.#append(cursor, first);
    }
    if (hits.length) this.#lastHits = hits;
    const deferred = this.#deferred;
    this.#deferred = undefined;
    const row = [this.current, ...this.rows].find((row) => row && row.paper.title === deferred?.title);
    if (row) deferred?.act(row);
  }

  /** Reads the list anew from a row on. @param {() => number} place asked at the last moment */
  async reread(place) {
    const cursor = this.#cursor;
    await cursor?.loading;
    if (cursor !== this.#cursor) return;
    const [first] = this.rows.splice(place());
    if (first) this.#pages.cut(first.element);
    this.#more.hidden = false;
    await this.#loadMore();
  }

  stagger() {
    this.#pages.stagger();
  }

  /** Acts on a row now, or once its paper is known. @param {Row} row @param {(row: Row) => unknown} act */
  whenKnown(row, act) {
    if (!row.previewed) return act(row);
    this.#deferred = { title: row.paper.title, act };
    row.showProgress(true);
    this.#app.renderer.retry();
  }

  /** The reader has moved on. */
  forgetDeferred() {
    this.#deferred = undefined;
  }

  /** @param {string | undefined} id */
  find(id) {
    return this.#all().find(({ paper, previewed }) => paper.id === id && !paper.missing && !previewed);
  }

  /**
   * Shows a paper open: in its row if that is in the list, and else, with `pin`, above the list.
   * @param {Paper} paper
   * @param {boolean} pin
   */
  open(paper, pin) {
    if (pin && paper.id !== this.pinned?.paper.id) this.unpin();
    let row = this.find(paper.id);
    if (pin && this.#cursor && (!row || row.element.hidden)) {
      row = this.pinned = new Row(this.#app, this.#cursor.info, paper);
      fill(this.#pinSlot, row.element);
      this.reflect();
    }
    row?.showWhole(paper);
    return row;
  }

  unpin() {
    if (!this.pinned) return;
    if (this.#pinSlot.matches(":focus-within")) this.#app.page.focusHeading();
    if (this.current === this.pinned) this.current = undefined;
    this.pinned = undefined;
    fill(this.#pinSlot);
    this.reflect();
  }

  /** Shows what the reading list now says. @param {string} [id] the only paper that has changed */
  reflect(id) {
    for (const row of this.#all()) if (!id || row.paper.id === id) this.#reflectRow(row);
    this.#countHidden();
  }

  /** @param {Row} row */
  #reflectRow(row) {
    row.reflect();
    const { pinned } = this;
    row.element.hidden = row !== pinned && (row.paper.id === pinned?.paper.id || this.hides(row.mark));
  }

  /** Whether the list on show leaves out a paper with this mark. @param {string | undefined} mark */
  hides(mark) {
    const state = this.#cursor?.state;
    if (!mark || !state || isOwn(state)) return false;
    return !!this.#app.nav.state.hide || (mark === "dismiss" && state.view === "suggested");
  }

  /** @param {Row | undefined} row */
  focus(row) {
    this.reveal(row);
    row?.element.focus({ preventScroll: true });
  }

  /** @param {Row | undefined} row */
  reveal(row) {
    if (!row) return;
    this.#pages.reveal(row.element);
    row.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * Moves to the next row in view.
   * @param {1 | -1} step
   * @returns {Promise<boolean>} whether there was one
   */
  async move(step) {
    const cursor = this.#cursor;
    let at = this.current ? this.#all().indexOf(this.current) : -1;
    do {
      at += step;
      while (at >= this.#all().length && !this.#more.hidden) {
        await this.#loadMore();
        if (cursor !== this.#cursor || cursor?.signal.aborted) return true;
      }
    } while (this.#all()[at]?.element.hidden);
    this.focus(this.#all()[at]);
    return at in this.#all();
  }

  /** Where the reader is, to come back to. @returns {Place | undefined} */
  place() {
    if (!this.#cursor) return;
    const rows = this.#all();
    const seen = this.#pages.firstBelow(this.#app.page.headerBottom(), this.pinned?.element);
    const position = rows.findIndex(({ element }) => element === seen?.element);
    const { current } = this;
    return {
      list: listKey(this.#cursor.state),
      // Enough follows the anchor to fill the screen.
      length: Math.max(Math.min(PAGE * Math.ceil(position / PAGE + 1), this.rows.length), PAGE),
      open: rows.flatMap(({ open, paper }) => (open ? paper.id : [])),
      anchor: seen && { id: rows[position].paper.id, position, top: seen.top },
      current: current?.paper.id,
      focused: !!current?.element.matches(":focus-within"),
    };
  }

  /** @param {Place} place @param {AbortSignal} signal */
  async returnTo({ anchor, current, focused }, signal) {
    this.current = this.find(current);
    if (focused) this.current?.element.focus({ preventScroll: true });
    if (!anchor) return;
    const rows = this.#all();
    const same = rows.findIndex(({ paper }) => paper.id === anchor.id);
    // A row that has gone since gives its place to the next.
    const row = rows.slice(same < 0 ? anchor.position : same).find(({ element }) => !element.hidden);
    if (row) await holdAt(row.element, anchor.top, signal);
  }

  /** Without this, a list that is all decided would look as if it had failed to load. */
  #countHidden() {
    const n = this.#more.hidden ? this.rows.filter(({ mark }) => this.hides(mark)).length : 0;
    fill(this.#end, n > 0 && h("p", "empty", this.#app.t("hidden", { n })));
  }

  async #loadMore() {
    const cursor = this.#cursor;
    if (!cursor || this.#more.hidden || cursor.signal.aborted) return;
    const { index, source, signal } = cursor;
    const load = async () => {
      const page = await source(this.rows.length, PAGE);
      if (signal.aborted) return;
      // The site was rebuilt between two pages, which then belong to different lists.
      if (!index || index.info === cursor.info) this.#append(cursor, page);
      else this.#app.renderer.refresh();
    };
    await (cursor.loading ??= load().finally(() => (cursor.loading = undefined)));
  }

  /** @param {Cursor} cursor */
  #start(cursor) {
    this.#cursor = cursor;
    this.rows = [];
    this.current = this.pinned = undefined;
    fill(this.#pinSlot);
    this.#pages.clear();
    this.#app.design()?.clear();
  }

  /** @param {Cursor} cursor @param {Pick<Page, "hits" | "more">} page */
  #append(cursor, page) {
    for (let at = 0; at < page.hits.length; at += PAGE) {
      const content = page.hits.slice(at, at + PAGE).flatMap((paper) => {
        const { match, heading } = paper;
        const before = this.rows.at(-1)?.paper;
        const startsGroup = isSearch(cursor.state) && match && match !== (before?.match ?? "all");
        const row = new Row(this.#app, cursor.info, paper);
        this.rows.push(row);
        if (heading)
          return heading === before?.heading
            ? row.element
            : [h("h2", { part: "group" }, h("span", {}, heading)), row.element];
        return startsGroup ? [h("p", "group", this.#app.t(match)), row.element] : row.element;
      });
      this.#pages.add(content);
    }
    this.#arrived(page);
  }

  /** @param {Pick<Page, "hits" | "more">} page */
  #arrived({ hits, more }) {
    for (const row of this.rows.slice(this.rows.length - hits.length)) this.#reflectRow(row);
    this.#more.hidden = !more || !hits.length;
    this.#countHidden();
    // Observing afresh reports the button again if it is still near, as it is when rows are hidden.
    this.#nearEnd.disconnect();
    this.#nearEnd.observe(this.#more);
  }
}
