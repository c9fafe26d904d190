// Where each view's papers come from. Every source is read a page at a time.

import { withoutNoise } from "../../common/hits.js";
import { SHELVES } from "../state/state.js";

/** @import { Answer, Entry, Index, Info, Preview, Shown } from "../../common/types.js" */
/** @import { State } from "../state/state.js" */
/** @import { App } from "../types.js" */

/**
 * @typedef {Partial<Omit<Answer, "hits">> & { total: number, more: boolean, hits: Shown[] }} Page
 * @typedef {(offset: number, limit: number) => Promise<Page>} Source
 */

/** Whether the state is a search, to which the query and sorting apply. @param {State} state */
export function isSearch({ view, similar }) {
  return !similar && (!view || view === "map");
}

/** Whether the state lists the reader's own entries. @param {State} state */
export function isShelf({ view, similar }) {
  return !similar && SHELVES.includes(view);
}

/** The fields that tell papers apart. @param {Info} info */
export function usefulFields(info) {
  return info.fields.filter(({ values }) => values > 1);
}

/** @param {Info} info */
export function sortableFields(info) {
  return [...usefulFields(info).flatMap(({ name, kind }) => (kind === "number" ? name : [])), "title"];
}

/** An old link may name a field that has since gone: it is left out. @param {State} state @param {Info} info */
export function knownFilters({ filters }, info) {
  const known = Object.entries(filters).filter(([field, filter]) =>
    info.fields.some(({ name, kind }) => name === field && (kind === "number" || Array.isArray(filter))),
  );
  return Object.fromEntries(known);
}

/** The options that say which papers match. @param {App} app @param {Index} index */
export async function searchOptions(app, index, state = app.state) {
  const onMap = state.region && index.info.map;
  const within = onMap ? await (await app.renderer.mapOf(index)).pointsIn(state.region) : undefined;
  return { filters: knownFilters(state, index.info), correct: !state.exact, within };
}

/**
 * @param {App} app
 * @param {Index} index
 * @param {{ signal: AbortSignal, facets?: string[], onPreview?: (preview: Preview) => void }} options the last two
 *   are for the first page
 * @returns {Promise<Source>}
 */
export async function openSource(app, index, { signal, facets, onPreview }) {
  const { state, list } = app;
  const filters = knownFilters(state, index.info);

  /** @param {string[]} ids @returns {Source} */
  const similarTo = (ids) => async (offset, limit) =>
    ids.length ? index.similar(ids, { offset, limit, filters, signal }) : { total: 0, more: false, hits: [] };

  /** @param {Entry[]} entries @returns {Source} */
  const listed = (entries) => async (offset, limit) => ({
    total: entries.length,
    more: offset + limit < entries.length,
    hits: await list.resolve(index, entries.slice(offset, offset + limit)),
  });

  if (state.similar) return similarTo([state.similar]);
  if (isShelf(state)) return listed(list.shelf(state.view));
  if (state.view === "shared") return listed(await app.sharing.received());
  if (state.view === "suggested") {
    const starred = await list.resolve(index, list.shelf("list"));
    return similarTo(starred.flatMap(({ id, missing }) => (missing ? [] : id)));
  }

  const by = state.sort.replace(/^-/, "");
  const order = /** @type {"asc" | "desc"} */ (by === state.sort ? "asc" : "desc");
  const sort = sortableFields(index.info).includes(by) ? { by, order } : undefined;
  const options = { ...(await searchOptions(app, index, state)), sort, signal };
  return async (offset, limit) => {
    const answer = await index.search(state.q, { ...options, offset, limit, ...(!offset && { facets, onPreview }) });
    return withoutNoise(index.info, answer);
  };
}
