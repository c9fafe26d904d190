// Which of a paper's values are links.

import { h } from "./dom.js";

/** @import { Info, Shown } from "./types.js" */

const WEB = /^https?:\/\/\S+$/i;

/**
 * The absolute form of an http(s) or relative address; undefined for anything else.
 * @param {unknown} address
 */
export function safeUrl(address) {
  if (typeof address !== "string" || !address.trim()) return;
  try {
    const url = new URL(address, document.baseURI);
    // On a page opened from disk, a relative link is a file too.
    const relative = new URL(address, "ws://relative.invalid").host === "relative.invalid" && !URL.canParse(address);
    if (relative || /^https?:$/.test(url.protocol)) return url.href;
  } catch {
    // Not an address, so not a link.
  }
}

/**
 * Whether a field's value is one or more web addresses.
 * @param {unknown} value
 */
export function isWebAddress(value) {
  return [value].flat().some((item) => WEB.test(String(item)));
}

/**
 * A paper's own link, then those of `[display] links`, or else of every field that holds addresses.
 * @param {Shown} paper
 * @param {Info} info
 * @param {(field: string) => string} label
 */
export function paperLinks({ url, fields }, info, label) {
  const names = info.display.links ?? Object.keys(fields).filter((name) => isWebAddress(fields[name]));
  const labels = new Map(Object.entries(info.display.labels ?? {}));
  /** @type {Map<string, HTMLAnchorElement>} */
  const links = new Map();
  for (const name of ["url", ...names]) {
    for (const address of [name === "url" ? url : fields[name]].flat()) {
      const href = safeUrl(address);
      // Of two names for one address, the owner's label is the better.
      if (!href || (links.has(href) && !labels.has(name))) continue;
      const byHost = (name === "url" || name === "links") && WEB.test(String(address));
      const text = labels.get(name) ?? (byHost ? new URL(href).hostname.replace(/^www\./, "") : label(name));
      links.set(href, h("a", { href, class: "link", part: "link", target: "_blank", rel: "noopener" }, text));
    }
  }
  return [...links.values()];
}
