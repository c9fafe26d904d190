// The endless list of rows.

import { button, fill, h } from "../../common/dom.js";
import { Pages } from "./pages.js";
import { Row } from "./row.js";
import { isSearch } from "./sources.js";
import { SHELVES } from "../state/state.js";

/** @import { Index, Info, Shown } from "../../common/types.js" */
/** @import { Page, Source } from "./sources.js" */
/** @import { App } from "../types.js" */

export const PAGE = 10;

/**
 * @typedef {object} Cursor how far a list has been read
 * @property {Index} index
 * @property {Info} info the build that it came from
 * @property {Source} source
 * @property {AbortSignal} signal
 * @property {number} offset
 * @property {string} match the kind of the last hit
 * @property {Promise<void>} [loading]
 */

export class Results {
  /** @type {Row[]} */
  rows = [];
  /** @type {Row | undefined} the row that last had focus, which the keys act on */
  current;
  #app;
  /** @type {Cursor | undefined} */
  #cursor;
  #pinned = h("div", "pinned");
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
      const element = /** @type {Element} */ (event.target).closest("article");
      this.current = this.rows.find((row) => row.element === element) ?? this.current;
    };
    this.element = h(
      "div",
      { class: "results", part: "results", onfocusin },
      this.#pinned,
      this.#pages.element,
      this.#more,
      this.#end,
    );
  }

  clear() {
    this.rows = [];
    this.current = this.#cursor = undefined;
    this.#more.hidden = true;
    fill(this.#pinned);
    this.#pages.clear();
    fill(this.#end);
  }

  /** @param {Index} index @param {Source} source @param {Page} first @param {AbortSignal} signal */
  show(index, source, first, signal) {
    this.clear();
    this.#cursor = { index, info: index.info, source, signal, offset: 0, match: "all" };
    this.#append(this.#cursor, first);
  }

  /** @param {string} id */
  find(id) {
    return this.rows.find(({ paper }) => paper.id === id && !paper.missing);
  }

  /** Shows above the list a paper that a link or the map has named. @param {Shown} paper @param {Info} info */
  pin(paper, info) {
    const row = new Row(this.#app, info, paper);
    this.rows = [row, ...this.rows.filter(({ element }) => element.parentNode !== this.#pinned)];
    fill(this.#pinned, row.element);
    return row;
  }

  /** Shows what the reading list now says. @param {string} [id] the only paper that has changed */
  reflect(id) {
    for (const row of this.rows) {
      if (id && row.paper.id !== id) continue;
      row.reflect();
      row.element.hidden = this.hides(row.paper) && row.element.parentNode !== this.#pinned;
    }
    this.#countHidden();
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
    let at = this.current ? this.rows.indexOf(this.current) : -1;
    do {
      at += step;
      while (at >= this.rows.length && !this.#more.hidden) {
        await this.#loadMore();
        if (cursor !== this.#cursor || cursor?.signal.aborted) return true;
      }
    } while (this.rows[at]?.element.hidden);
    this.focus(this.rows[at]);
    return at in this.rows;
  }

  /** Where the reader is, to come back to. */
  place() {
    return this.current && { id: this.current.paper.id, rows: this.rows.indexOf(this.current) + 1 };
  }

  /** @param {{ id: string, rows: number }} place */
  async returnTo({ id, rows }) {
    const cursor = this.#cursor;
    while (this.rows.length < rows && !this.#more.hidden && !cursor?.signal.aborted) await this.#loadMore();
    if (cursor !== this.#cursor) return;
    this.focus(this.find(id));
    this.find(id)?.element.scrollIntoView({ block: "center" });
  }

  /** Whether the state hides a paper because it is decided. @param {Shown} paper */
  hides(paper) {
    const { state, list } = this.#app;
    const ownList = SHELVES.includes(state.view) && !state.similar;
    return !!state.hide && !ownList && !!list.find(paper)?.mark;
  }

  /** Without this, a list that is all decided would look as if it had failed to load. */
  #countHidden() {
    const n = this.#more.hidden ? this.rows.filter(({ element }) => element.hidden).length : 0;
    fill(this.#end, n > 0 && h("p", "empty", this.#app.t("hidden", { n })));
  }

  async #loadMore() {
    const cursor = this.#cursor;
    if (!cursor || this.#more.hidden) return;
    const { index, source, signal } = cursor;
    const load = async () => {
      const page = await source(cursor.offset, PAGE);
      if (signal.aborted) return;
      // The site was rebuilt between two pages, which then belong to different lists.
      if (index.info === cursor.info) this.#append(cursor, page);
      else this.#app.refresh();
    };
    await (cursor.loading ??= load().finally(() => (cursor.loading = undefined)));
  }

  /** @param {Cursor} cursor @param {Page} page */
  #append(cursor, { hits, more }) {
    const app = this.#app;
    const content = [];
    for (const paper of hits) {
      if (isSearch(app.state) && paper.match && paper.match !== cursor.match) {
        cursor.match = paper.match;
        content.push(h("p", "group", app.t(paper.match)));
      }
      if (this.rows[0]?.element.parentNode === this.#pinned && this.rows[0].paper.id === paper.id) continue;
      const row = new Row(app, cursor.info, paper);
      row.element.hidden = this.hides(paper);
      this.rows.push(row);
      content.push(row.element);
    }
    cursor.offset += hits.length;
    this.#pages.add(content);
    this.#more.hidden = !more || !hits.length;
    this.#countHidden();
    // Observing afresh reports the button again if it is still near, as it is when rows are hidden.
    this.#nearEnd.disconnect();
    this.#nearEnd.observe(this.#more);
    app.attempt(() => app.list.reclaim(cursor.index, hits));
  }
}
