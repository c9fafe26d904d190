// Stands in for the browser's storage in the page's bundle, since a star in the preview would leave a title in it.

/** @type {Map<string, string>} */
const items = new Map();

const inMemory = {
  getItem: (/** @type {string} */ key) => items.get(key) ?? null,
  setItem: (/** @type {string} */ key, /** @type {string} */ text) => void items.set(key, text),
};

export const clearPreviewStorage = () => items.clear();
export { inMemory as localStorage, inMemory as sessionStorage };
