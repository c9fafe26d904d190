// What an element lends to the view that it shows.

import { adoptStyles, button, h, icon } from "../common/dom.js";
import { containTyping } from "../common/keyboard.js";
import { explainEmpty } from "./causes.js";
import { translator } from "./strings.js";
import { suggestionBar } from "./suggestions.js";
import theme from "./theme.css";

/** @import { Context } from "../common/types.js" */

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
  const { host, root } = element;
  const frame = h("div", { class: "frame", part: "frame" });
  const status = h("div", { class: "unseen", role: "status" });
  containTyping(frame);
  adoptStyles(root, theme);
  root.replaceChildren(frame, status);
  const { strings } = host;
  const t = translator(host, strings, []);
  let announcing = 0;

  return {
    ...element,
    frame,
    scope: () => scopeOf(host),
    translator: (...tables) => translator(host, strings, tables),
    announce(text) {
      clearTimeout(announcing);
      if (text) announcing = window.setTimeout(() => (status.textContent = text), ANNOUNCE_AFTER_MS);
    },
    emit: (event, detail) =>
      host.dispatchEvent(
        new CustomEvent("papersift-" + event, { detail, bubbles: true, composed: true, cancelable: true }),
      ),
    searchField() {
      const input = h("input", {
        type: "search",
        part: "input",
        "aria-label": t("search"),
        placeholder: host.getAttribute("placeholder") ?? t("search"),
        autocomplete: "off",
        autocapitalize: "none",
        spellcheck: "false",
      });
      const hint = host.hasAttribute("shortcut") && h("kbd", { "aria-hidden": true }, "/");
      return { input, box: h("div", "field", icon(MAGNIFIER), input, hint) };
    },
    suggestionBar: (choose) => suggestionBar(t, choose, Object.keys(host.filters).length > 0),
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
  };
}
