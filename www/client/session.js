// One open engine: it passes calls to the WebAssembly module, and fetches the parts that the module asks for.
import { Engine, fetchPart, default as instantiate } from "papersift-glue";
import { damaged, fault, fetchWithRetry } from "./faults.js";
import { engineRequest } from "./request.js";

/** @typedef {import("./types.js").SearchOptions & { query?: string, ids?: string[], colour?: string }} Request */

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
    const start = () => fetchWithRetry(url, (afresh) => fetchPart(globalThis, url, afresh), use);
    const loaded = loading.get(name) ?? start().finally(() => loading.delete(name));
    loading.set(name, loaded);
    return loaded;
  }

  /** @type {(method: string, request: Request) => string | string[]} */
  function step(method, request) {
    const { query, ids = [], limit = 10, offset = 0 } = request;
    if (method === "get") return engine.get(ids, query);
    if (method === "similar") return engine.similar(ids, limit, offset);
    if (method === "map") return engine.map(request.colour);
    return engine.search(engineRequest(request, fields));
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
