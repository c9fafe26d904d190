// One open engine: it passes calls to the WebAssembly module, and fetches the parts that the module asks for.
import { Engine, fetchPart, default as instantiate } from "papersift-glue";
import { damaged, fault, persist } from "./faults.js";

/** @typedef {import("./types.js").SearchOptions & { query?: string, ids?: string[], colour?: string }} Request */

/**
 * Filters as the module takes them: each one's field and values, and each one's count of values, minimum and maximum.
 *
 * @param {import("./types.js").SearchOptions["filters"]} filters
 * @returns {[string[], Float64Array]}
 */
function flatten(filters) {
  const all = Object.entries(filters ?? {}).map(([field, filter]) => {
    const isRange = filter && typeof filter === "object" && !Array.isArray(filter);
    const values = isRange ? [] : [filter ?? []].flat().map(String);
    const bounds = isRange ? [filter.min, filter.max] : [undefined, undefined];
    if (bounds.some((bound) => Number.isNaN(Number(bound ?? 0)))) {
      throw fault("request", `The range of "${field}" must be numbers.`);
    }
    return { texts: [field, ...values], numbers: [values.length, ...bounds.map((bound) => bound ?? NaN)] };
  });
  return [all.flatMap(({ texts }) => texts), Float64Array.from(all.flatMap(({ numbers }) => numbers))];
}

/**
 * The module throws `[code, message]`. Any damage that it finds by itself is in its own file, as is the cause of a trap.
 *
 * @param {any} thrown
 * @param {string} folder
 */
function toFault(thrown, folder) {
  const isBroken = thrown instanceof WebAssembly.RuntimeError || thrown instanceof WebAssembly.LinkError;
  if (isBroken || thrown?.[0] === "damaged") return damaged(`${folder}engine.wasm`);
  return Array.isArray(thrown) ? fault(thrown[0], thrown[1]) : thrown;
}

/**
 * @param {WebAssembly.Module | Uint8Array<ArrayBuffer>} wasm
 * @param {string} folder Where the parts are.
 */
export async function openSession(wasm, folder) {
  const module = wasm instanceof Uint8Array ? await WebAssembly.compile(wasm) : wasm;
  const [section] = WebAssembly.Module.customSections(module, "papersift");
  /** @type {Engine} */
  let engine;
  try {
    await instantiate({ module_or_path: module });
    engine = new Engine(new Uint8Array(section ?? 0));
  } catch (thrown) {
    throw toFault(thrown, folder);
  }
  /** @type {string} */
  const info = engine.info();
  /** @type {import("./types.js").Field[]} */
  const fields = JSON.parse(info).fields;

  /** The parts on their way, so that two calls share one request. @type {Map<string, Promise<void>>} */
  const loading = new Map();
  /** @param {string} name */
  function load(name) {
    const url = folder + name;
    /** @param {Response} response */
    const use = async (response) => {
      const bytes = new Uint8Array(await response.arrayBuffer());
      try {
        engine.load(name, bytes);
      } catch {
        throw damaged(url);
      }
    };
    const start = () => persist(url, (afresh) => fetchPart(globalThis, url, afresh), use);
    const loaded = loading.get(name) ?? start().finally(() => loading.delete(name));
    loading.set(name, loaded);
    return loaded;
  }

  /** @type {(method: string, request: Request) => string | string[]} */
  function step(method, { query, ids = [], limit = 10, offset = 0, sort, ...rest }) {
    if (method === "get") return engine.get(ids, query);
    if (method === "similar") return engine.similar(ids, limit, offset);
    if (method === "map") return engine.map(rest.colour);
    const by = sort?.by === "relevance" ? undefined : sort?.by;
    const descending = sort?.order
      ? sort.order === "desc"
      : fields.some(({ name, kind }) => name === by && kind === "number");
    const within = rest.within && Uint32Array.from(rest.within);
    const facets = [rest.facets ?? []].flat().map(String);
    return engine.search(
      query ?? "",
      limit,
      offset,
      rest.correct ?? true,
      ...flatten(rest.filters),
      facets,
      by,
      descending,
      within,
      !!rest.points,
    );
  }

  return {
    info,
    close: () => engine.free(),
    /**
     * The answer as JSON text, or nothing if the call was given up meanwhile.
     *
     * @param {string} method
     * @param {Request} request
     * @param {() => boolean} isWanted
     */
    async call(method, request, isWanted) {
      try {
        while (isWanted()) {
          const result = step(method, request);
          if (typeof result === "string") return result;
          await Promise.all(result.map(load));
        }
      } catch (thrown) {
        throw toFault(thrown, folder);
      }
    },
  };
}
