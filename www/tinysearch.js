// What `papersift tinysearch` writes as tinysearch_engine.js: tinysearch's API over papersift's engine.

import init, { Engine } from "papersift-glue";
import { engineRequest } from "./client/request.js";

/** @import { Answer } from "./client/types.js" */

const WASM = "__PAPERSIFT_WASM__";
/** The one deferred module that a search without options can need. */
const EXTRAS = "extras.wasm";
const MAX_RESULTS = 2 ** 31;

/** @param {string} what @returns {never} */
function unsupported(what) {
  throw new Error(
    `papersift does not support tinysearch's ${what}. ` +
      "Use: const engine = await init_tinysearch(); engine.search(query, 5)",
  );
}

/**
 * tinysearch looks for its .wasm beside the page, so a site may keep it there and not beside this script.
 * @returns {Promise<Engine>}
 */
async function load() {
  let cause;
  for (const base of new Set([import.meta.url, globalThis.document?.baseURI ?? import.meta.url])) {
    try {
      // Its name stays the same when the posts change, so a cached copy may be out of date.
      const response = await fetch(new URL(WASM, base), { cache: "no-cache" });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      const file = await WebAssembly.compile(await response.arrayBuffer());
      const [[code], [extras], [index]] = ["papersift-engine", `papersift-${EXTRAS}`, "papersift"].map((name) =>
        WebAssembly.Module.customSections(file, name),
      );
      if (!code || !index) throw new Error("papersift did not write it");
      await WebAssembly.instantiate(extras, { engine: /** @type {any} */ (await init({ module_or_path: code })) });
      const engine = new Engine(new Uint8Array(index), false);
      engine.linked(EXTRAS);
      return engine;
    } catch (error) {
      cause ??= explained(error);
    }
  }
  throw new Error(`Could not load ${WASM}: ${cause?.message}`, { cause });
}

/** The engine throws `[code, message]`. @param {unknown} thrown */
const explained = (thrown) => (Array.isArray(thrown) ? new Error(thrown[1]) : /** @type {Error} */ (thrown));

export class TinySearch {
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    if (!(engine instanceof Engine)) unsupported("raw wasm exports");
    this.#engine = engine;
    for (const name of ["wasm", "memory", "searchFn", "freeFn"]) {
      Object.defineProperty(this, name, { get: () => unsupported("raw wasm exports") });
    }
  }

  /**
   * @param {string} query
   * @param {number} [count] the most results
   * @returns {{ title: string, url: string, meta: string }[]}
   */
  search(query, count = 5) {
    // To papersift a query without words means every paper, and to tinysearch none.
    if (!/[\p{L}\p{N}]/u.test(query)) return [];
    try {
      const limit = Math.min(count, MAX_RESULTS);
      const json = this.#engine.call("search", engineRequest({ query: String(query), limit }, []));
      // A page written for tinysearch cannot set apart the hits that hold none of the words.
      return /** @type {Answer} */ (JSON.parse(json)).hits
        .filter((hit) => hit.match !== "related")
        .map(({ title, url, fields }) => ({ title, url: url ?? "", meta: String(fields.meta ?? "") }));
    } catch (error) {
      throw explained(error);
    }
  }
}

/** @type {Promise<Engine> | undefined} */
let loading;

export async function init_tinysearch() {
  try {
    // The glue holds one instance, so calls share one load.
    return new TinySearch(await (loading ??= load()));
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

const before09 = () => unsupported("API from before version 0.9");
export { before09 as default, before09 as initSync, before09 as search };
