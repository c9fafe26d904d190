// What an element lends to the view that it shows.

import { adoptStyles, button, h, icon, set } from "../common/dom.js";
import { containTyping } from "../common/keyboard.js";
import { load } from "../common/load.js";
import { details } from "./details.js";
import { emitter } from "./events.js";
import { SITE_NOUN } from "./nouns.js";
import { shortcut } from "./shortcut.js";
import { translator } from "./strings.js";
import { suggestionBar } from "./suggestions.js";
import theme from "./theme.css";

/** @import { Context, Design } from "../common/types.js" */

const MAGNIFIER = "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0m-1.8 4.7L20 20";
/** Longer than the gap between a typist's keys, so that only the final count is spoken. */
const ANNOUNCE_AFTER_MS = 600;

/** @param {HTMLElement} host @returns {ReturnType<Context["scope"]>} */
export function scopeOf(host) {
  const text = host.getAttribute("filters") || "{}";
  try {
    const filters = JSON.parse(text);
    if (Object.getPrototypeOf(filters) === Object.prototype) return filters;
  } catch {
    // Reported below, like JSON of another kind.
  }
  throw new Error(`The filters of <${host.localName}> are not a JSON object: ${text}`);
}

/**
 * Puts an empty frame in place of the last view's.
 * @param {Pick<Context, "host" | "root" | "signal" | "memory" | "connect">} element
 * @returns {Context}
 */
export function newContext(element) {
  const { host, root, signal, memory } = element;
  const frame = h("div", { class: "frame", part: "frame" });
  const status = h("div", { class: "unseen", role: "status" });
  containTyping(frame);
  adoptStyles(root, theme);
  root.replaceChildren(frame, status);
  const { strings } = host;
  const noun = () => memory.noun ?? SITE_NOUN;
  const t = translator(host, strings, [], noun);
  const { emit, unsettle } = emitter(element);
  let announcing = 0;
  /** @type {Design | undefined} */
  let design;
  /** @type {(() => void) | undefined} */
  let labelField;

  /** @type {Context} */
  const context = {
    ...element,
    frame,
    emit,
    async connect() {
      // Asked each time, since the parser or a framework may add the template after the element.
      const isDesigned = host.render || host.querySelector(":scope>template");
      const own = isDesigned && load(() => import("papersift-template"), "template.js");
      const [index, bundle] = await Promise.all([element.connect(), own]);
      if (!signal.aborted) design ??= bundle?.design(context);
      if (host.preload === "all") details().catch(() => {});
      memory.noun = index.info.display.noun ?? "";
      labelField?.();
      return index;
    },
    design: () => design,
    scope: () => scopeOf(host),
    translator: (...tables) => translator(host, strings, tables, noun),
    announce(text) {
      clearTimeout(announcing);
      if (text) announcing = window.setTimeout(() => (status.textContent = text), ANNOUNCE_AFTER_MS);
    },
    searchField() {
      const [shown, spoken] = shortcut(host, signal, () =>
        memory.reveal ? memory.reveal(true) : (input.focus(), input.select()),
      );
      const input = h("input", {
        type: "search",
        part: "input",
        "aria-keyshortcuts": spoken,
        autocomplete: "off",
        autocapitalize: "none",
        spellcheck: "false",
        oninput: unsettle,
      });
      labelField = () =>
        set(input, { "aria-label": t("search"), placeholder: host.getAttribute("placeholder") ?? t("search") });
      labelField();
      return {
        input,
        box: h("div", "field", icon(MAGNIFIER), input, shown && h("kbd", { "aria-hidden": true }, shown)),
      };
    },
    suggestionBar: (choose) => suggestionBar(t, choose, Object.keys(host.filters).length > 0),
    // The explanation is an extra, and its failure is not worth a message.
    explainEmpty: (answer, search) =>
      details()
        .then(({ explainEmpty }) => explainEmpty(context, answer, search))
        .catch(() => []),
    failure(error, retry) {
      const { code, message } = /** @type {Error & { code?: string }} */ (error);
      const [known, cause] = [t("error." + code), h("p", { lang: "en" }, message)];
      return h(
        "div",
        { class: "failure", part: "error", role: "alert" },
        h("strong", {}, known || t("error")),
        // The address that failed is of use to the site's owner alone.
        known ? h("details", {}, h("summary", {}, t("details")), cause) : cause,
        button(t("retry"), retry, { class: "solid" }),
      );
    },
  };
  return context;
}
