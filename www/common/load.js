// Loading the lazy bundles.

/** An import shows no progress, so one that takes this long gets another beside it, and the first to arrive wins. */
const STALL_MS = 7000;
const TRIES = 3;

let retries = 0;
/** @type {Map<string, Promise<any>>} so that a bundle which came on a later try is not waited for again */
const bundles = new Map();

/**
 * Imports a bundle, or rejects within `TRIES * STALL_MS`. Browsers remember a failed or pending import for the life
 * of the page, so each further try asks for the same file under a new address.
 * @template Module
 * @param {() => Promise<Module>} literal the import, written out so that bundlers see it
 * @param {string} file its name beside this script
 * @returns {Promise<Module>}
 */
export function load(literal, file) {
  const afresh = async () => {
    const fresh = file + "?retry=" + ++retries;
    return import(/* @vite-ignore */ new URL(fresh, import.meta.url).href);
  };

  async function importWithRetry() {
    /** @type {Promise<Module>[]} */
    const tries = [];
    let cause;
    while (tries.length < TRIES) {
      tries.push(tries.length ? afresh() : literal());
      const stalled = new Promise((resolve) => setTimeout(resolve, STALL_MS));
      const bundle = await Promise.race([Promise.any(tries), stalled]).catch((error) => void (cause = error));
      if (bundle) return bundle;
    }
    bundles.delete(file);
    const message = `Could not load ${file}. Check your connection, then try again.`;
    throw Object.assign(new Error(message, { cause }), { code: "network" });
  }

  const bundle = bundles.get(file) ?? importWithRetry();
  bundles.set(file, bundle);
  return bundle;
}
