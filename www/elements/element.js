// What the two elements share: attributes, life cycle, and the connection to the index.

import { adoptStyles, button, h, icon, set } from "../common/dom.js";
import { containTyping } from "../common/keyboard.js";
import { load } from "../common/load.js";
import { explainEmpty } from "./causes.js";
import { translator } from "./strings.js";
import { suggestionBar } from "./suggestions.js";
import theme from "./theme.css";

/** @import { Context, Index, View } from "../common/types.js" */

const MAGNIFIER = "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0m-1.8 4.7L20 20";
/** Longer than the gap between a typist's keys, so that only the final count is spoken. */
const ANNOUNCE_AFTER_MS = 600;
/** The attributes that are properties too, as plain text. */
const TEXTS = ["src", "sort", "group", "triage", "explorer"];
const PROPERTIES = [...TEXTS, "preload", "filters", "query", "strings"];

/**
 * @param {string} name
 * @param {View} view
 */
export function defineElement(name, view) {
  // Two sites on one page may each bring their copy of this script.
  if (customElements.get(name)) return;

  class PapersiftElement extends HTMLElement {
    static observedAttributes = [...PROPERTIES, "lang", "placeholder", "heading", "list"];

    #root = this.attachShadow({ mode: "open" });
    /** @type {Context["memory"]} */
    #memory = {};
    /** @type {Record<string, string> | undefined} */
    #strings;
    /** @type {AbortController | undefined} the view's life; set while the element is connected */
    #showing;
    /** @type {((query: string) => void) | undefined} */
    #search;
    /** @type {{ index: Promise<Index>, opening: AbortController } | undefined} */
    #connection;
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
        return this.#scope();
      } catch {
        return {};
      }
    }
    /** A framework may hand over the attribute's text. */
    set filters(filters) {
      set(this, { filters: filters && (typeof filters === "string" ? filters : JSON.stringify(filters)) });
    }

    /** @returns {ReturnType<Context["scope"]>} */
    #scope() {
      const text = this.getAttribute("filters") || "{}";
      try {
        const filters = JSON.parse(text);
        if (Object.getPrototypeOf(filters) === Object.prototype) return filters;
      } catch {
        // Reported below, like JSON of another kind.
      }
      throw new Error(`The filters of <${name}> are not a JSON object: ${text}`);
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

    /** @override @param {FocusOptions} [options] */
    focus(options) {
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
      this.#close();
    }

    /** @param {string} attribute @param {string | null} before @param {string | null} now */
    attributeChangedCallback(attribute, before, now) {
      if (before === now) return;
      // Before the first drawing, the attribute is only a default, and the reader's address or history comes first.
      if (attribute === "query") return void (this.#showing && (this.query = now ?? ""));
      if (attribute === "src" || attribute === "preload") this.#close();
      this.#redraw();
    }

    #redraw() {
      if (this.#showing) this.#draw();
    }

    #draw() {
      this.#showing?.abort();
      this.#showing = new AbortController();
      const frame = h("div", { class: "frame", part: "frame" });
      const status = h("div", { class: "unseen", role: "status" });
      containTyping(frame);
      adoptStyles(this.#root, theme);
      this.#root.replaceChildren(frame, status);
      const { strings } = this;
      const t = translator(this, strings, []);
      let announcing = 0;

      this.#search = view({
        host: /** @type {any} */ (this),
        root: this.#root,
        frame,
        signal: this.#showing.signal,
        memory: this.#memory,
        connect: () => this.#connect(),
        scope: () => this.#scope(),
        translator: (...tables) => translator(this, strings, tables),
        announce(text) {
          clearTimeout(announcing);
          if (text) announcing = window.setTimeout(() => (status.textContent = text), ANNOUNCE_AFTER_MS);
        },
        emit: (event, detail) =>
          this.dispatchEvent(
            new CustomEvent("papersift-" + event, { detail, bubbles: true, composed: true, cancelable: true }),
          ),
        searchField: () => {
          const input = h("input", {
            type: "search",
            part: "input",
            "aria-label": t("search"),
            placeholder: this.getAttribute("placeholder") ?? t("search"),
            autocomplete: "off",
            autocapitalize: "none",
            spellcheck: "false",
          });
          const hint = this.hasAttribute("shortcut") && h("kbd", { "aria-hidden": true }, "/");
          return { input, box: h("div", "field", icon(MAGNIFIER), input, hint) };
        },
        suggestionBar: (choose) => suggestionBar(t, choose, Object.keys(this.filters).length > 0),
        // The explanation is an extra, and its failure is not worth a message.
        explainEmpty: (answer, search) => explainEmpty(t, answer, search).catch(() => []),
        failure(error, retry) {
          const { code, message } = /** @type {Error & { code?: string }} */ (error);
          return h(
            "div",
            { class: "failure", part: "error", role: "alert" },
            h("strong", {}, t("error." + code) || t("error")),
            h("p", { lang: "en" }, message),
            button(t("retry"), retry, { class: "solid" }),
          );
        },
      });
    }

    #connect() {
      if (this.#connection) return this.#connection.index;
      // Work that a removed element had begun must not start a worker that nothing would end.
      if (!this.#showing) return Promise.reject(new Error("The element is not in the page."));
      const opening = new AbortController();
      const index = load(() => import("papersift-client"), "papersift.js").then(({ open }) => {
        opening.signal.throwIfAborted();
        return open(this.getAttribute("src") || undefined, { signal: opening.signal, preload: this.preload });
      });
      this.#connection = { index, opening };
      index.catch(() => {
        if (this.#connection?.index === index) this.#connection = undefined;
      });
      return index;
    }

    #close() {
      this.#connection?.opening.abort();
      this.#connection?.index.then(
        (index) => index.close(),
        () => {},
      );
      this.#connection = undefined;
    }
  }

  customElements.define(name, PapersiftElement);
}
