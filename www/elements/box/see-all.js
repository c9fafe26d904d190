// Where the box's "See all" leads.

import { safeUrl } from "../../common/links.js";

/** @import { Context } from "../../common/types.js" */

/**
 * The explorer's address for the same search. An address has no way to say `not`.
 * @param {Context["host"]} host
 * @param {string} query
 * @param {ReturnType<Context["scope"]>} filters
 */
export function explorerUrl({ explorer, sort }, query, filters) {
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
