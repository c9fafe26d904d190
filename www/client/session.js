// One open engine: it passes calls to the WebAssembly module, and fetches the parts that the module asks for.
import { Engine, fetchPart, default as instantiate } from "papersift-glue";
import { damaged, fault } from "./faults.js";
import { partLoader } from "./loader.js";
import { engineRequest } from "./request.js";
import { startStemmer } from "./stemmer.js";

/** @typedef {import("./calls.js").Request} Request */

/** How long to wait before fetching ahead: after opening, after the first answer, and after anything else. */
const [IDLE_MS, AFTER_FIRST_MS, REPLAN_MS] = [30, 100, 3];
/** What may be under way ahead is what the link brings in `PACE_MS`, judged by an engine of about `ENGINE_BYTES`. */
const [PACE_MS, ENGINE_BYTES, MOST_BYTES] = [120, 65_000, 100_000];
/** About how large a module of the engine's own code is. */
const MODULE_BYTES = 15_000;
/** How long `preload: "all"` waits after a failure. */
const RETRY_MS = 5000;

/** The engine asks for its deferred code as it does for parts. @param {string} name */
const isModule = (name) => name.endsWith(".wasm");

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
 * @param {import("./types.js").Preload} preload A client that names none cannot use previews either.
 * @param {number} engineMs How long the engine took to arrive, which is the one measure of the link that there is.
 */
export async function openSession(wasm, folder, preload = "none", engineMs = 0) {
  const module = wasm instanceof Uint8Array ? await WebAssembly.compile(wasm) : wasm;
  const sectionOf = (name = "") =>
    new Uint8Array(WebAssembly.Module.customSections(module, `papersift${name}`)[0] ?? 0);
  /** @type {WebAssembly.ModuleImports} */
  let exports;
  /** @type {Engine} */
  let engine;
  try {
    exports = /** @type {any} */ (await instantiate({ module_or_path: module }));
    engine = new Engine(sectionOf(), await startStemmer(module));
  } catch (thrown) {
    throw toFault(thrown, folder);
  }
  /** @type {string} */
  const info = engine.info();
  /** @type {import("./types.js").Field[]} */
  const fields = JSON.parse(info).fields;

  /** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => Promise<void>} */
  async function keep(name, bytes) {
    try {
      if (!isModule(name)) return engine.load(name, bytes);
      await WebAssembly.instantiate(bytes, { engine: exports });
      engine.linked(name);
    } catch {
      throw damaged(folder + name);
    }
  }

  /** The latest search, from which the next keys are guessed. */
  let query = "";
  /** Until the first answer is in, the link is all its own. */
  let isFirst = true;
  let [calls, timer, isClosed] = [0, 0, false];
  const allowance = Math.min((ENGINE_BYTES / engineMs) * PACE_MS, MOST_BYTES);
  const loader = partLoader(
    folder,
    async (url, ...rest) => {
      // A site that is to be one file, or few, has the modules inside its engine.
      const held = sectionOf(`-${url.slice(folder.length)}`);
      return held.length ? new Response(held) : fetchPart(globalThis, url, ...rest);
    },
    keep,
    (name) => (isModule(name) ? MODULE_BYTES : engine.size(name)),
    allowance,
    () => preload === "all" && lookAhead(RETRY_MS),
  );

  /** Plans what to fetch ahead, after `ms` in which no call began. @param {number} ms */
  function lookAhead(ms) {
    if (preload === "none" || isClosed || (isFirst && calls)) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      isFirst = false;
      loader.ahead([...new Set([...engine.ahead(query), ...(preload === "all" ? engine.ahead() : [])])]);
    }, ms);
  }

  lookAhead(IDLE_MS);
  return {
    info,
    close() {
      isClosed = true;
      clearTimeout(timer);
      loader.close();
      engine.free();
    },
    /**
     * The answer as JSON text.
     *
     * @param {string} method
     * @param {Request} request
     * @param {AbortSignal} signal
     * @param {(json: string) => void} onPreview
     */
    async call(method, request, signal, onPreview) {
      clearTimeout(timer);
      calls++;
      if (method === "search") query = request.query ?? "";
      /** @type {typeof onPreview | undefined} */
      let preview = request.preview ? (json) => ((preview = undefined), onPreview(json)) : undefined;
      try {
        for (;;) {
          /** @type {string | string[]} */
          const result = engine.call(method, engineRequest(request, fields, preview));
          if (typeof result === "string") return result;
          const loaded = loader.need(result, signal);
          lookAhead(0);
          await loaded;
        }
      } catch (thrown) {
        throw toFault(thrown, folder);
      } finally {
        calls--;
        lookAhead(isFirst ? AFTER_FIRST_MS : REPLAN_MS);
        isFirst &&= calls > 0;
      }
    },
  };
}
