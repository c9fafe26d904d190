// The pages of a long list. Only those near the screen are in the document; the others keep just their
// height. So adding a page, or dropping thousands of rows for a new query, costs the same at any length.

import { fill, h } from "../../common/dom.js";

/** Pages kept on either side of those in view. */
const NEAR = 6;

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

  /** Puts a row into the document, so that it can take focus. @param {HTMLElement} row */
  reveal(row) {
    const page = this.#pages.find(({ content }) => content.includes(row));
    if (page?.parked) this.#place(page, undefined);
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
