// The pages of a long list. Only those near the screen are in the document; the others keep just their
// height. So adding a page, or dropping thousands of rows for a new query, costs the same at any length.

import { fill, h } from "../../common/dom.js";

/** Pages kept on either side of those in view. */
const NEAR = 6;
/** About the pixels of the screen that a row takes, with its share of the header. */
const ROW_HEIGHT = 200;

/** @typedef {{ element: HTMLElement, content: HTMLElement[], seen?: boolean, parked?: boolean }} Page */

export class Pages {
  element = h("div");
  /** @type {Page[]} */
  #pages = [];
  #observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      const page = this.#pages.find(({ element }) => element === target);
      if (page) page.seen = isIntersecting;
    }
    this.#settle();
  });

  clear() {
    this.#observer.disconnect();
    this.#pages = [];
    fill(this.element);
  }

  /** @param {HTMLElement[]} content */
  add(content) {
    const element = h("div", this.#pages.length ? "later" : "first", ...content);
    this.#pages.push({ element, content });
    this.element.append(element);
    this.#observer.observe(element);
  }

  /** Drops a row and all that follow it. @param {HTMLElement} row */
  cut(row) {
    const at = this.#pages.findIndex(({ content }) => content.includes(row));
    const { content } = this.#pages[at];
    this.reveal(row);
    for (const element of content.splice(content.indexOf(row))) element.remove();
    for (const { element } of this.#pages.splice(content.length ? at + 1 : at)) element.remove();
  }

  /** Leaves the rows below the fold to a later frame, which halves the longest task of a key press. */
  stagger() {
    const rows = this.#pages[0]?.content.slice(Math.ceil(innerHeight / ROW_HEIGHT)) ?? [];
    for (const row of rows) row.classList.add("staged");
    requestAnimationFrame(() => requestAnimationFrame(() => rows.forEach((row) => row.classList.remove("staged"))));
  }

  /** Puts a row into the document, so that it can take focus. @param {HTMLElement} row */
  reveal(row) {
    row.classList.remove("staged");
    const page = this.#pages.find(({ content }) => content.includes(row));
    if (page?.parked) this.#place(page, undefined);
  }

  /**
   * The first row in view below a line, and where its top is.
   * @param {number} line in pixels from the top of the viewport
   * @param {HTMLElement} [above] a row that comes before all pages
   */
  firstBelow(line, above) {
    const reaches = (/** @type {Element} */ element) => element.getBoundingClientRect().bottom > line + 1;
    const page = this.#pages.find(({ element }) => reaches(element));
    const rows = page?.content.filter((element) => element.matches("article:not([hidden])")) ?? [];
    const element = above && reaches(above) ? above : page?.parked ? rows[0] : rows.find(reaches);
    if (!element) return;
    const { top } = (page && !element.isConnected ? page.element : element).getBoundingClientRect();
    return top < innerHeight ? { element, top } : undefined;
  }

  #settle() {
    const first = this.#pages.findIndex(({ seen }) => seen);
    const last = this.#pages.findLastIndex(({ seen }) => seen);
    if (first < 0) return;
    // All heights are read before any is written, so that the page is laid out once.
    const moves = this.#pages.flatMap((page, i) => {
      const far = (i < first - NEAR || i > last + NEAR) && !page.element.matches(":focus-within");
      return far === !!page.parked
        ? []
        : { page, height: far ? page.element.getBoundingClientRect().height : undefined };
    });
    for (const { page, height } of moves) this.#place(page, height);
  }

  /** @param {Page} page @param {number | undefined} height that of its stand-in; undefined to show its rows */
  #place(page, height) {
    page.parked = height !== undefined;
    page.element.style.height = page.parked ? height + "px" : "";
    fill(page.element, ...(page.parked ? [] : page.content));
  }
}
