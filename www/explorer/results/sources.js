// Where each view's papers come from. Every source is read a page at a time.

import { SHELVES } from "../state/state.js";

/** @import { Answer, Entry, Index, Info, Shown } from "../../common/types.js" */
/** @import { App } from "../types.js" */

/**
 * @typedef {Partial<Omit<Answer, "hits">> & { total: number, more: boolean, hits: Shown[] }} Page
 * @typedef {(offset: number, limit: number) => Promise<Page>} Source
 */

/** Whether the state is a search, to which filters and sorting apply. @param {import("../state/state.js").State} state */
export function isSearch({ view, similar }) {
  return !similar && (!view || view === "map");
}

/** The fields that tell papers apart. @param {Info} info */
export function usefulFields(info) {
  return info.fields.filter(({ values }) => values > 1);
}

/** @param {Info} info */
export function sortableFields(info) {
  return [...usefulFields(info).flatMap(({ name, kind }) => (kind === "number" ? name : [])), "title"];
}

/**
 * The options that say which papers match. An old link may name a field that has since gone: it is left out.
 * @param {App} app
 * @param {Info} info
 */
export function searchOptions({ state, region }, info) {
  const known = Object.entries(state.filters).filter(([field, filter]) =>
    info.fields.some(({ name, kind }) => name === field && (kind === "number" || Array.isArray(filter))),
  );
  return { filters: Object.fromEntries(known), correct: !state.exact, within: region?.points };
}

/**
 * @param {App} app
 * @param {Index} index
 * @param {{ signal: AbortSignal, facets?: string[] }} options the facets are counted with the first page
 * @returns {Promise<Source>}
 */
export async function openSource(app, index, { signal, facets }) {
  const { state, list } = app;

  /** @param {string[]} ids @returns {Source} */
  const similarTo = (ids) => async (offset, limit) =>
    ids.length ? index.similar(ids, { offset, limit, signal }) : { total: 0, more: false, hits: [] };

  /** @param {Entry[]} entries @returns {Source} */
  const listed = (entries) => async (offset, limit) => ({
    total: entries.length,
    more: offset + limit < entries.length,
    hits: await list.resolve(index, entries.slice(offset, offset + limit)),
  });

  if (state.similar) return similarTo([state.similar]);
  if (SHELVES.includes(state.view)) return listed(list.shelf(state.view));
  if (state.view === "shared") return listed(await app.sharing.received());
  if (state.view === "suggested") {
    const starred = await list.resolve(index, list.shelf("list"));
    return similarTo(starred.flatMap(({ id, missing }) => (missing ? [] : id)));
  }

  const by = state.sort.replace(/^-/, "");
  const order = /** @type {"asc" | "desc"} */ (by === state.sort ? "asc" : "desc");
  const sort = sortableFields(index.info).includes(by) ? { by, order } : undefined;
  const options = { ...searchOptions(app, index.info), sort, signal };
  return (offset, limit) => index.search(state.q, { ...options, offset, limit, facets: offset ? undefined : facets });
}
