// Links to the pages without a script, which `build --pages` writes.

import { h } from "../common/dom.js";
import { hash } from "./reading-list/entry.js";

/** @import { Info } from "../common/types.js" */
/** @import { App } from "./types.js" */

/** As the build names it: the id's words, then its FNV-1a hash. @param {string} id */
function pageName(id) {
  const slug = (id.match(/[a-z0-9]+/gi) ?? []).map((word) => word.toLowerCase() + "-").join("");
  return `${slug.slice(0, 60)}${hash(id).toString(16)}.html`;
}

/** A link to a paper's own page, or without an id to the list. @param {App} app @param {Info} info @param {string} [id] */
export function plainLink({ host, t }, { pages }, id) {
  if (!pages) return;
  const src = host.getAttribute("src");
  const site = src ? new URL(src.replace(/\/?$/, "/"), document.baseURI) : import.meta.url;
  const { href } = new URL(id ? pages.base + pageName(id) : pages.list, site);
  return h("a", { href, class: "link", part: "page-link" }, t(id ? "ownPage" : "plainList"));
}
