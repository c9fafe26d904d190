// Local storage, which a browser may deny or have no room in.

const PREFIX = "papersift:";
/** The key of the reader's library, which all sites of an origin share. */
export const LIBRARY = "library";

/** @param {string} stored as a storage event names it @param {string} key */
export const isStoredKey = (stored, key) => stored === PREFIX + key;

/** @param {string} key @returns {string | null} */
export function readStored(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} text null removes it @returns {boolean} whether it was kept */
export function writeStored(key, text) {
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}
