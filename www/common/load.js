// Loading the lazy bundles.

let retries = 0;

/**
 * Imports a bundle. Some browsers remember a failed import for the life of the page, so a second
 * try asks for the same file under a new address.
 * @template Module
 * @param {() => Promise<Module>} literal the import, written out so that bundlers see it
 * @param {string} file its name beside this script
 * @returns {Promise<Module>}
 */
export async function load(literal, file) {
  try {
    return await literal();
  } catch (cause) {
    try {
      const fresh = file + "?retry=" + ++retries;
      return await import(/* @vite-ignore */ new URL(fresh, import.meta.url).href);
    } catch {
      const message = `Could not load ${file}. Check your connection, then try again.`;
      throw Object.assign(new Error(message, { cause }), { code: "network" });
    }
  }
}
