// The built site's explorer, running in this page as it does in a single-file site.

import "papersift-widget";
import { fill, set } from "../common/dom.js";

/** @import { Preview } from "./types.js" */

/** @param {HTMLElement} stage @param {Preview} preview */
export function showPreview(stage, { heading, lang, ...inline }) {
  const explorer = document.createElement("paper-explorer");
  set(explorer, {
    heading,
    lang,
    query: stage.querySelector("paper-explorer")?.query,
    list: `builder/${heading}`,
    "url-state": "off",
  });
  Reflect.set(globalThis, Symbol.for("papersift.inline"), inline);
  fill(stage, explorer);
}
