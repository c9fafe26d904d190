// What the two elements share: their attributes and life cycle.

import { set } from "../common/dom.js";
import { connection } from "./connection.js";
import { newContext, scopeOf } from "./context.js";

/** @import { Context, View } from "../common/types.js" */

/** The attributes that are properties too, as plain text. */
const TEXTS = ["src", "sort", "group", "triage", "explorer"];
const PROPERTIES = [...TEXTS, "preload", "filters", "query", "strings", "render"];

/**
 * @param {string} name
 * @param {View} view
 */
export function defineElement(name, view) {
  // Two sites on one page may each bring their copy of this script.
  if (customElements.get(name)) return;

  class PapersiftElement extends HTMLElement {
    static observedAttributes = [...PROPERTIES, "lang", "placeholder", "heading", "list", "shortcut", "dialog"];

    #root = this.attachShadow({ mode: "open" });
    /** @type {Context["memory"]} */
    #memory = {};
    /** @type {Record<string, string> | undefined} */
    #strings;
    /** @type {Context["host"]["render"]} */
    #render;
    /** @type {AbortController | undefined} the view's life; set while the element is connected */
    #showing;
    /** @type {((query: string) => void) | undefined} */
    #search;
    #connection = connection(this);
    #language = new MutationObserver(() => this.#redraw());

    static {
      for (const attribute of TEXTS) {
        Object.defineProperty(this.prototype, attribute, {
          get() {
            return this.getAttribute(attribute) ?? "";
          },
          set(text) {
            set(this, { [attribute]: text });
          },
        });
      }
    }

    get filters() {
      try {
        return scopeOf(this);
      } catch {
        return {};
      }
    }
    /** A framework may hand over the attribute's text. */
    set filters(filters) {
      set(this, { filters: filters && (typeof filters === "string" ? filters : JSON.stringify(filters)) });
    }

    get preload() {
      const mode = this.getAttribute("preload")?.toLowerCase();
      return mode === "none" || mode === "all" ? mode : "auto";
    }
    set preload(mode) {
      this.setAttribute("preload", mode);
    }

    get query() {
      return this.#memory.query ?? this.getAttribute("query") ?? "";
    }
    set query(text) {
      this.#memory.query = String(text ?? "");
      this.#search?.(this.#memory.query);
    }

    /** @returns {Record<string, string>} */
    get strings() {
      try {
        return this.#strings ?? JSON.parse(this.getAttribute("strings") ?? "{}") ?? {};
      } catch (error) {
        console.error(`<${name}>: the strings attribute is not JSON.`, error);
        return {};
      }
    }
    set strings(overrides) {
      this.#strings = typeof overrides === "string" ? JSON.parse(overrides) : overrides;
      this.#redraw();
    }

    get render() {
      return this.#render;
    }
    /** A framework sets a new function whenever it renders, which must not take the reader's focus. */
    set render(render) {
      const switches = !render !== !this.#render;
      this.#render = render;
      if (switches) this.#redraw();
    }

    /** @override @param {FocusOptions} [options] */
    focus(options) {
      this.#memory.reveal?.();
      this.#root.querySelector("input")?.focus(options);
    }

    connectedCallback() {
      // A property that the page set before this script ran hides the accessor.
      for (const property of PROPERTIES) {
        if (!Object.hasOwn(this, property)) continue;
        const value = Reflect.get(this, property);
        Reflect.deleteProperty(this, property);
        Reflect.set(this, property, value);
      }
      this.#language.observe(document.documentElement, { attributeFilter: ["lang"] });
      this.#draw();
    }

    disconnectedCallback() {
      this.#language.disconnect();
      this.#showing?.abort();
      this.#showing = this.#search = undefined;
      this.#connection.close();
    }

    /** @param {string} attribute @param {string | null} before @param {string | null} now */
    attributeChangedCallback(attribute, before, now) {
      if (before === now) return;
      // Before the first drawing, the attribute is only a default, and the reader's address or history comes first.
      if (attribute === "query") return void (this.#showing && (this.query = now ?? ""));
      if (attribute === "src" || attribute === "preload") this.#connection.close();
      this.#redraw();
    }

    #redraw() {
      if (this.#showing) this.#draw();
    }

    #draw() {
      this.#showing?.abort();
      this.#showing = new AbortController();
      // Work that a removed element had begun must not start a worker that nothing would end.
      const connect = () =>
        this.#showing ? this.#connection.open() : Promise.reject(new Error("The element is not in the page."));
      const host = /** @type {any} */ (this);
      this.#search = view(
        newContext({ host, root: this.#root, signal: this.#showing.signal, memory: this.#memory, connect }),
      );
    }
  }

  customElements.define(name, PapersiftElement);
}
