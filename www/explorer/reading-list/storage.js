// Local storage, which a browser may deny or have no room in.

/** @param {string} key @returns {string | null} */
export function readStored(key) {
  try {
    return localStorage.getItem("papersift:" + key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} text @returns {boolean} whether it was kept */
export function writeStored(key, text) {
  try {
    localStorage.setItem("papersift:" + key, text);
    return true;
  } catch {
    return false;
  }
}
