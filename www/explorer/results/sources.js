// Where each view's papers come from. Every source is read a page at a time.

import { sortOption, withoutNoise } from "../../common/hits.js";
import { exchange } from "../exchange.js";
import { lists } from "../lists.js";
import { mentions } from "../reading-list/entry.js";
import { isSchedule, isSearch, isShelf } from "../state/state.js";

/** @import { Child } from "../../common/dom.js" */
/** @import { Answer, Index, Info, Preview, Shown } from "../../common/types.js" */
/** @import { State } from "../state/state.js" */
/** @import { App } from "../types.js" */

/**
 * @typedef {object} Listing
 * @property {number} total
 * @property {boolean} more
 * @property {Shown[]} hits
 * @property {number} [length] the rows of a grouped list, where a paper may have several
 * @property {string} [heading] in place of the count
 * @property {() => Child[]} [notices] the view's own
 * @property {() => unknown} [onEdit] called when the reading list changes
 *
 * @typedef {Partial<Omit<Answer, "hits">> & Listing} Page it has `facets` if it can be filtered
 * @typedef {(offset: number, limit: number) => Promise<Page>} Source
 */

/** The fields that tell papers apart. @param {Info} info */
export function usefulFields(info) {
  return info.fields.filter(({ values }) => values > 1);
}

/** @param {Info} info */
export function sortableFields(info) {
  return [
    ...usefulFields(info).flatMap(({ name, kind, metric }) => (kind === "number" && metric !== false ? name : [])),
    ...(info.programme && info.fields.some(({ name }) => name === "slots") ? ["slots"] : []),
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
export const markedQuery = (state) => ((isSearch(state) || isShelf(state)) && state.q) || undefined;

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

/** @param {App} app @param {Index} index @param {State} state */
async function filtersOf(app, index, state) {
  const filters = knownFilters(state, index.info);
  return (await app.programme?.filters(index, filters)) ?? filters;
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
  return { filters: await filtersOf(app, index, state), correct: !state.exact, within };
}

/** A shelf or the schedule as this browser has stored it. @param {App} app @param {AbortSignal} signal @returns {Promise<Source>} */
export async function storedSource(app, signal) {
  const { list } = app;
  const { state } = app.nav;
  if (isSchedule(state) && app.programme) return app.programme.source(undefined, signal);
  const entries = list
    .shelf(state.aside ? state.view : "list")
    .filter((entry) => !state.aside || mentions(entry, state.q));
  return async (offset, limit) => ({
    total: entries.length,
    more: offset + limit < entries.length,
    hits: entries.slice(offset, offset + limit).map(list.stored),
  });
}

/**
 * @param {App} app
 * @param {Index} index
 * @param {{ signal: AbortSignal, facets?: string[], onPreview?: (preview: Preview) => void }} options the last two
 *   are for the first page
 * @returns {Promise<Source>}
 */
export async function openSource(app, index, { signal, facets, onPreview }, state = app.nav.state) {
  if (isSchedule(state) && app.programme) return app.programme.source(index, signal);
  // The owner may sort by any field, and is told of a wrong one. An old link's is left out.
  const asked = sortOption(state.sort);
  const sort = state.sort === app.host.sort || sortableFields(index.info).includes(asked?.by ?? "") ? asked : undefined;
  if (!isSearch(state)) {
    // The owner's filters do not bind the reader's own entries.
    const within = isShelf(state) ? undefined : await scopePoints(app, index);
    const bounds = { filters: await filtersOf(app, index, state), within, facets, signal };
    if (!state.similar) return (await lists()).openView(app, index, state, { ...bounds, sort });
    return async (offset, limit) => {
      const answer = await index.similar([state.similar], { ...bounds, offset, limit });
      return { ...answer, facets: index.info.format > 2 ? answer.facets : undefined };
    };
  }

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
