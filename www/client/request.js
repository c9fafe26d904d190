// The options of a search, in the shape that `JsRequest` in src/web.rs reads.
import { fault } from "./faults.js";

/** @param {[string, import("./types.js").Filter | null | undefined]} entry */
function engineFilter([field, filter]) {
  if (!filter || typeof filter !== "object" || Array.isArray(filter)) {
    return { field, values: [filter ?? []].flat().map(String) };
  }
  const [min, max] = [filter.min, filter.max].map((bound) => (bound == null ? undefined : Number(bound)));
  if ([min, max].some(Number.isNaN)) throw fault("request", `The range of "${field}" must be numbers.`);
  return { field, values: [], min, max };
}

/**
 * @param {import("./types.js").SearchOptions & { query?: string }} options
 * @param {import("./types.js").Field[]} fields
 */
export function engineRequest({ query, limit = 10, offset = 0, correct, filters, facets, sort, within, points }, fields) {
  const by = sort?.by === "relevance" ? undefined : sort?.by;
  const unread = Object.entries(filters ?? {}).map(engineFilter);
  return {
    query: query ?? "",
    limit,
    offset,
    correct: !!(correct ?? true),
    facets: [facets ?? []].flat().map(String),
    sort: by,
    descending: sort?.order ? sort.order === "desc" : fields.some(({ name, kind }) => name === by && kind === "number"),
    within,
    points: !!points,
    nextFilter: () => unread.shift(),
  };
}
