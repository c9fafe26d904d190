// The options of a search, in the shape that `JsRequest` in src/web.rs reads.
import { fault } from "./faults.js";

/** @typedef {{ field: string, values: string[], min?: number, max?: number }} EngineFilter */

/**
 * The engine takes one range as numbers, and any further ones among the values.
 *
 * @param {string} field
 * @param {import("./types.js").Choice | null | undefined} choice
 */
function engineFilter(field, choice) {
  /** @type {EngineFilter} */
  const filter = { field, values: [] };
  for (const value of [choice ?? []].flat()) {
    if (!value || typeof value !== "object") {
      filter.values.push(String(value));
      continue;
    }
    const [min, max] = [value.min, value.max].map((bound) => (bound == null ? undefined : Number(bound)));
    if ([min, max].some(Number.isNaN)) throw fault("request", `The range of "${field}" must be numbers.`);
    if ((filter.min ?? filter.max) === undefined) Object.assign(filter, { min, max });
    else filter.values.push([min, max].map((bound) => (Number.isFinite(bound) ? bound : "")).join(".."));
  }
  return filter;
}

/**
 * @param {import("./types.js").SearchOptions & import("./types.js").SimilarOptions & { query?: string, ids?: string[], colour?: string }} options
 * @param {import("./types.js").Field[]} fields
 * @param {(json: string) => void} [preview] Gets the titles, if they are known while records are missing.
 */
export function engineRequest(
  {
    query,
    ids = [],
    colour,
    limit = 10,
    offset = 0,
    correct,
    filters,
    facets,
    sort,
    within,
    points,
    among,
    texts,
    unlike,
  },
  fields,
  preview,
) {
  const by = sort?.by === "relevance" ? undefined : sort?.by;
  const entries = Object.entries(filters ?? {});
  const unread = [
    entries.map(([field, filter]) => engineFilter(field, /** @type {any} */ (filter))),
    entries.map(([field, filter]) => engineFilter(field, /** @type {any} */ (filter)?.not)),
  ];
  const lists = [facets, ids, [], among, texts, unlike].map((list) => [list ?? []].flat().map(String).values());
  return {
    query: query ?? "",
    limit,
    offset,
    correct: !!(correct ?? true),
    colour,
    marks: query != null,
    sort: by,
    descending: sort?.order
      ? sort.order === "desc"
      : fields.some(({ name, kind }) => name.toLowerCase() === by?.toLowerCase() && kind === "number"),
    within,
    hasAmong: !!among,
    points: !!points,
    wantsPreview: !!preview,
    preview,
    nextText: (/** @type {number} */ list) => lists[list].next().value,
    /** @param {boolean} excludes */
    nextFilter(excludes) {
      const filter = unread[+excludes].shift();
      if (filter) lists[2] = filter.values.values();
      return filter;
    },
  };
}
