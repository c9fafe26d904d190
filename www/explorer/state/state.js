// What the explorer is showing, and its form in a URL. Links that people have saved depend on these names.

/**
 * @typedef {string[] | { min?: number, max?: number }} Filter
 * @typedef {object} State
 * @property {string} q the query
 * @property {string} sort a field, after "-" for descending; empty for relevance
 * @property {string} exact set when spelling is to be left alone
 * @property {string} hide set when starred and dismissed papers are hidden
 * @property {string} view one of `VIEWS`; empty for the results
 * @property {string} similar the id of the paper whose neighbours are listed
 * @property {string} paper the id of the paper last opened
 * @property {string} region on the map: a label, or an area as "left,top,right,bottom"
 * @property {Record<string, Filter>} filters
 */

const TEXTS = /** @type {const} */ (["q", "sort", "exact", "hide", "view", "similar", "paper"]);
/** Its name is unlike any that the page around the explorer would use. */
const REGION = "map.region";
const FILTER = /^(f|min|max)\.(.+)$/s;

/** The views that list the reader's own entries. */
export const SHELVES = ["list", "dismissed", "notes"];
const VIEWS = ["map", "suggested", "shared", ...SHELVES];

/** What an element's attributes put in place of a parameter that the address lacks. @typedef {Partial<Record<(typeof TEXTS)[number], string>>} Defaults */

/** @param {string} search a URL's query string @param {Defaults} [defaults] */
export function parseState(search, defaults = {}) {
  const parameters = new URLSearchParams(search);
  /** @type {Map<string, Filter>} */
  const filters = new Map();
  for (const [key, value] of parameters) {
    const [, kind, field] = FILTER.exec(key) ?? [];
    const earlier = filters.get(field);
    if (kind === "f") filters.set(field, [...(Array.isArray(earlier) ? earlier : []), value]);
    else if (kind && value && isFinite(+value)) {
      filters.set(field, { ...(Array.isArray(earlier) ? {} : earlier), [kind]: +value });
    }
  }
  const state = /** @type {State} */ ({ filters: Object.fromEntries(filters) });
  for (const key of TEXTS) state[key] = parameters.get(key) ?? defaults[key] ?? "";
  if (!VIEWS.includes(state.view)) state.view = "";
  state.region = (state.view === "map" && parameters.get(REGION)) || "";
  return state;
}

/**
 * @param {State} state
 * @param {string} [search] the page's query string, whose other parameters are kept
 * @param {Defaults} [defaults]
 */
export function formatState(state, search, defaults = {}) {
  const parameters = new URLSearchParams(search);
  for (const key of [...parameters.keys()]) if (FILTER.test(key)) parameters.delete(key);
  for (const key of TEXTS) {
    if (state[key] !== (defaults[key] ?? "")) parameters.set(key, state[key]);
    else parameters.delete(key);
  }
  if (state.region) parameters.set(REGION, state.region);
  else parameters.delete(REGION);
  for (const [field, filter] of Object.entries(state.filters)) {
    if (Array.isArray(filter)) for (const value of filter) parameters.append("f." + field, value);
    else for (const [bound, value] of Object.entries(filter)) parameters.set(`${bound}.${field}`, String(value));
  }
  return parameters.toString();
}

/** @param {string} region @returns {number[] | undefined} the edges of an area; undefined for a label */
export function areaOf(region) {
  return /^\d+(,\d+){3}$/.test(region) ? region.split(",").map(Number) : undefined;
}

/** Equal for two states that fetch the same papers. @param {State} state */
export function listKey(state) {
  return formatState({ ...state, paper: "", hide: "" });
}

/**
 * The filters with one field's replaced; an empty one is removed.
 * @param {State["filters"]} filters
 * @param {string} field
 * @param {Filter} filter
 */
export function withFilter(filters, field, filter) {
  const changed = { ...filters, [field]: filter };
  if (!Object.keys(filter).length) delete changed[field];
  return changed;
}

/** @param {State["filters"]} filters @param {string} field */
export function chosenValues(filters, field) {
  const filter = filters[field];
  return Array.isArray(filter) ? filter : [];
}

/** @param {State["filters"]} filters @param {string} field @param {string} value */
export function toggleValue(filters, field, value) {
  const chosen = chosenValues(filters, field);
  return withFilter(filters, field, chosen.includes(value) ? chosen.filter((v) => v !== value) : [...chosen, value]);
}
