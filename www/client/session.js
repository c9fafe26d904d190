// One open engine: it passes calls to the WebAssembly module, and fetches the parts that the module asks for.
import { Engine, fetchPart, default as instantiate } from "papersift-glue";
import { damaged, fault } from "./faults.js";
import { partLoader } from "./loader.js";
import { engineRequest } from "./request.js";
import { SECOND, SECOND_BYTES, needsSecond, startSecond } from "./second.js";
import { startStemmer } from "./stemmer.js";

/** @typedef {import("./calls.js").Request} Request */

/** How long to wait before fetching ahead: after opening, after the first answer, and after anything else. */
const [IDLE_MS, AFTER_FIRST_MS, REPLAN_MS] = [30, 100, 3];
/** What may be under way ahead is what the link brings in `PACE_MS`, judged by an engine of about `ENGINE_BYTES`. */
const [PACE_MS, ENGINE_BYTES, MOST_BYTES] = [120, 80_000, 100_000];
/** How long `preload: "all"` waits after a failure. */
const RETRY_MS = 5000;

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
  const sectionOf = (name = "") => new Uint8Array(WebAssembly.Module.customSections(module, `papersift${name}`)[0] ?? 0);
  let hasStemmer = false;
  /** @type {Engine} */
  let engine;
  try {
    await instantiate({ module_or_path: module });
    engine = new Engine(sectionOf(), (hasStemmer = await startStemmer(module)));
  } catch (thrown) {
    throw toFault(thrown, folder);
  }
  /** @type {string} */
  const info = engine.info();
  /** @type {import("./types.js").Field[]} */
  const fields = JSON.parse(info).fields;

  /** @type {Engine | undefined} */
  let second;
  /** @type {Promise<void> | undefined} */
  let starting;

  /** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => Promise<void>} */
  async function keep(name, bytes) {
    try {
      if (name === SECOND) second = await startSecond(bytes, sectionOf(), hasStemmer);
      else engine.load(name, bytes);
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
    (...args) => fetchPart(globalThis, ...args),
    keep,
    (name) => (name === SECOND ? SECOND_BYTES : engine.size(name)),
    allowance,
    () => preload === "all" && lookAhead(RETRY_MS),
  );

  /** Plans what to fetch ahead, after `ms` in which no call began. @param {number} ms */
  function lookAhead(ms) {
    if (preload === "none" || isClosed || (isFirst && calls)) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      isFirst = false;
      const all = preload === "all" ? engine.ahead().concat(second || sectionOf("-similar").length ? [] : SECOND) : [];
      loader.ahead([...new Set([...engine.ahead(query), ...all])]);
    }, ms);
  }

  /** A single file has the second engine within the first, and so has Node. @param {AbortSignal} signal */
  async function secondEngine(signal) {
    if (!second) {
      const code = sectionOf("-similar");
      await (code.length ? (starting ??= keep(SECOND, code)) : loader.need([SECOND], signal));
    }
    return /** @type {Engine} */ (second);
  }

  lookAhead(IDLE_MS);
  return {
    info,
    close() {
      isClosed = true;
      clearTimeout(timer);
      loader.close();
      engine.free();
      second?.free();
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
        const asked = needsSecond(method) ? await secondEngine(signal) : engine;
        for (;;) {
          /** @type {string | string[]} */
          const result = asked.call(method, engineRequest(request, fields, preview));
          if (typeof result === "string") return result;
          // The first engine keeps every part, so that none is fetched twice.
          const loaded = loader.need(result.filter((name) => !engine.part(name)), signal);
          lookAhead(0);
          await loaded;
          if (asked === second) for (const name of result) second.load(name, /** @type {Uint8Array} */ (engine.part(name)));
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
