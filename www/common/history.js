// What the elements keep in an entry of the session history, beside whatever the page keeps there.

/** @param {string} name */
export const entryValue = (name) => history.state?.papersift?.[name];

/**
 * @param {Record<string, unknown>} values
 * @param {boolean} [push] as a new entry
 * @param {URL} [url]
 */
export function writeEntry(values, push, url) {
  const { state } = history;
  // A state of the page's that is no plain object has no room for more, and is left as it is.
  const extensible = state === null || state?.constructor === Object;
  const next = extensible ? { ...state, papersift: { ...state?.papersift, ...values } } : state;
  try {
    history[push ? "pushState" : "replaceState"](next, "", url);
  } catch {
    // Browsers refuse in some sandboxed frames, and when keys come very fast. The search goes on.
  }
}
