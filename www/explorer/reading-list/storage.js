// Local storage, which a browser may deny or have no room in.

const PREFIX = "papersift:";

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

/** @param {string} key @param {string} text @returns {boolean} whether it was kept */
export function writeStored(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}
