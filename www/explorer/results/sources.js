// Where each view's papers come from. Every source is read a page at a time.

import { sortOption, withoutNoise } from "../../common/hits.js";
import { exchange } from "../exchange.js";
import { SHELVES } from "../state/state.js";

/** @import { Answer, Entry, Index, Info, Preview, Shown } from "../../common/types.js" */
/** @import { State } from "../state/state.js" */
/** @import { App } from "../types.js" */

/**
 * @typedef {Partial<Omit<Answer, "hits">> & { total: number, more: boolean, hits: Shown[], length?: number }} Page
 *   `length` counts the rows of a grouped list, where a paper may have several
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
  return [
    ...usefulFields(info).flatMap(({ name, kind, metric }) => (kind === "number" && metric !== false ? name : [])),
    "title",
  ];
}

/** An old link may name a field that has since gone: it is left out. @param {State} state @param {Info} info */
export function knownFilters({ filters }, info) {
  const known = Object.entries(filters).filter(([field, filter]) =>
    info.fields.some(({ name, kind }) => name === field && (kind === "number" || Array.isArray(filter))),
  );
  return Object.fromEntries(known);
}

/** The query whose words are marked in an opened abstract. @param {State} state */
export const markedQuery = (state) => (isSearch(state) && state.q) || undefined;

/** @type {WeakMap<App, { info: Info, points?: number[] }>} */
const scopes = new WeakMap();

/**
 * The papers that the owner's filters let through. Given by their numbers, they leave every field free for the
 * reader's filters, and bind a facet's counts, which ignore a filter on their own field.
 * @param {App} app
 * @param {Index} index
 */
async function scopePoints(app, index) {
  const filters = app.scope();
  if (!Object.keys(filters).length) return;
  const { info } = index;
  if (scopes.get(app)?.info !== info) {
    scopes.set(app, { info, points: (await index.search("", { filters, limit: 0, points: true })).points });
  }
  return scopes.get(app)?.points;
}

/** The options that say which papers match. @param {App} app @param {Index} index */
export async function searchOptions(app, index, state = app.nav.state) {
  const onMap = state.region && index.info.map;
  let within = await scopePoints(app, index);
  if (onMap) {
    const region = await (await app.renderer.mapOf(index)).pointsIn(state.region);
    const inRegion = new Set(region);
    within = within?.filter((point) => inRegion.has(point)) ?? region;
  }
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
  const { list } = app;
  const { state } = app.nav;
  const bounds = { filters: knownFilters(state, index.info), within: await scopePoints(app, index) };

  /** @param {string[]} ids @returns {Source} */
  const similarTo = (ids) => async (offset, limit) =>
    ids.length ? index.similar(ids, { ...bounds, offset, limit, signal }) : { total: 0, more: false, hits: [] };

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

  // The owner may sort by any field, and is told of a wrong one. An old link's is left out.
  const asked = sortOption(state.sort);
  const sort = state.sort === app.host.sort || sortableFields(index.info).includes(asked?.by ?? "") ? asked : undefined;
  const options = { ...(await searchOptions(app, index, state)), sort, signal };
  // A reader who leaves the owner's sort for relevance wants the best hit first, whatever its group.
  const isGrouped = app.host.group && !(state.q.trim() && !state.sort && app.host.sort);
  const grouped = isGrouped && (await (await exchange()).groupedSource(app, index, state.q, { ...options, facets }));
  return async (offset, limit) => {
    if (grouped) return withoutNoise(index.info, await grouped(offset, limit));
    const answer = await index.search(state.q, { ...options, offset, limit, ...(!offset && { facets, onPreview }) });
    return withoutNoise(index.info, answer);
  };
}
