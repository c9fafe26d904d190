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
 * @property {string} group on a shelf: the field whose values are headings
 * @property {Search} [aside] on a shelf, which has a search of its own: that of the other views
 */

/** @typedef {Pick<State, "q" | "sort" | "filters">} Search */

const TEXTS = /** @type {const} */ (["q", "sort", "exact", "hide", "view", "similar", "paper"]);
/** Its name is unlike any that the page around the explorer would use. */
const REGION = "map.region";
const FILTER = /^(f|min|max)\.(.+)$/s;
/** A shelf's own search is in the same parameters as the other views', after "list.". */
const ON_SHELF = /^list\.(q$|sort$|group$|(f|min|max)\..*)/s;

/** The views that list the reader's own entries. */
export const SHELVES = ["list", "dismissed", "notes"];
const VIEWS = ["map", "suggested", "library", "shared", "schedule", ...SHELVES];

/** What an element's attributes put in place of a parameter that the address lacks. @typedef {Partial<Record<(typeof TEXTS)[number], string>>} Defaults */

/** @param {string | string[][]} search a URL's query string @param {Defaults} [defaults] @returns {State} */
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
  const state = /** @type {State} */ ({ filters: Object.fromEntries(filters), group: "" });
  for (const key of TEXTS) state[key] = parameters.get(key) ?? defaults[key] ?? "";
  if (!VIEWS.includes(state.view)) state.view = "";
  state.region = (state.view === "map" && parameters.get(REGION)) || "";
  if (!SHELVES.includes(state.view)) return state;
  const own = [...parameters].flatMap(([key, value]) => (ON_SHELF.test(key) ? [[key.slice(5), value]] : []));
  return changed(state, { ...searchOf(parseState(own)), group: parameters.get("list.group") ?? "" });
}

/** @param {State} state @returns {Search} */
const searchOf = ({ q, sort, filters }) => ({ q, sort, filters });

/** A search is put aside on the way to a shelf, and taken up again on the way out. @param {State} state @param {Partial<State>} change */
export function changed(state, change) {
  const { view = state.view } = change;
  const shelved = state.aside ? {} : { q: "", sort: "", filters: {}, aside: searchOf(state) };
  const next = { ...state, ...(SHELVES.includes(view) ? shelved : { ...state.aside, group: "", aside: undefined }) };
  return { ...next, ...change, region: view === "map" ? (change.region ?? state.region) : "" };
}

/**
 * @param {State} whole
 * @param {string} [search] the page's query string, whose other parameters are kept
 * @param {Defaults} [defaults]
 * @returns {string}
 */
export function formatState(whole, search, defaults = {}) {
  const state = { ...whole, ...whole.aside };
  const parameters = new URLSearchParams(search);
  for (const key of [...parameters.keys()]) if (FILTER.test(key) || ON_SHELF.test(key)) parameters.delete(key);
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
  if (state.aside) {
    const own = new URLSearchParams(formatState({ ...parseState(""), ...searchOf(whole) }));
    for (const [key, value] of own) parameters.append("list." + key, value);
    if (state.group) parameters.set("list.group", state.group);
  }
  return parameters.toString();
}

/** @param {string} region @returns {number[] | undefined} the edges of an area; undefined for a label */
export function areaOf(region) {
  return /^\d+(,\d+){3}$/.test(region) ? region.split(",").map(Number) : undefined;
}

/** Whether the state is a search of the collection. @param {State} state */
export const isSearch = ({ view, similar }) => !similar && (!view || view === "map");

/** Whether the state lists the reader's own entries. @param {State} state */
export const isShelf = ({ view, similar }) => !similar && SHELVES.includes(view);

/** @param {State} state */
export const isSchedule = ({ view, similar }) => !similar && view === "schedule";

/** Whether the state can be drawn from what the browser has stored. @param {State} state */
export const isOwn = (state) => isShelf(state) || isSchedule(state);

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
  const next = { ...filters, [field]: filter };
  if (!Object.keys(filter).length) delete next[field];
  return next;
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
