// The built site's explorer, running in this page as it does in a single-file site.

import "papersift-widget";
import { fill, set } from "../common/dom.js";

/** @import { Preview } from "./types.js" */

/** @param {HTMLElement} stage @param {Preview} preview */
export function showPreview(stage, { markup, inline }) {
  const site = new DOMParser().parseFromString(markup, "text/html");
  const explorer = document.importNode(/** @type {HTMLElement} */ (site.querySelector("paper-explorer")));
  set(explorer, {
    lang: site.documentElement.lang,
    query: stage.querySelector("paper-explorer")?.query,
    list: `builder/${explorer.getAttribute("heading")}`,
    "url-state": "off",
    shortcut: false,
  });
  Reflect.set(globalThis, Symbol.for("papersift.inline"), inline);
  fill(stage, explorer);
}
