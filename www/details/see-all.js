// The link under the box's hits, to the same search in an explorer.

import { adoptStyles, h } from "../common/dom.js";
import { safeUrl } from "../common/links.js";
import styles from "./see-all.css";
import { STRINGS } from "./strings.js";

/** @import { Context, Preview } from "../common/types.js" */

/**
 * The explorer's address for the same search. An address has no way to say `not`.
 * @param {Context["host"]} host
 * @param {string} query
 * @param {ReturnType<Context["scope"]>} filters
 */
function explorerUrl({ explorer, sort }, query, filters) {
  const href = safeUrl(explorer);
  if (!href) return;
  const url = new URL(href);
  const { searchParams } = url;
  searchParams.set("q", query);
  if (sort) searchParams.set("sort", sort);
  for (const [field, filter] of Object.entries(filters)) {
    for (const choice of [filter ?? []].flat()) {
      const pairs = typeof choice === "object" ? Object.entries(choice ?? {}) : [["f", choice]];
      for (const [kind, value] of pairs) if (kind !== "not") searchParams.append(`${kind}.${field}`, String(value));
    }
  }
  return url.href;
}

/** @param {Context} context @param {string} query @param {Preview} answer */
export function seeAllLink({ host, root, scope, translator }, query, { total, prose }) {
  const href = total > 0 && explorerUrl(host, query, scope());
  const text = translator(STRINGS)(prose ? "seeMore" : "seeAll", { n: total });
  adoptStyles(root, styles);
  return href && h("a", { href, class: "link see-all", part: "see-all" }, text);
}
