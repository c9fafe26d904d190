// Calls to one build's engine, as promises. worker.js has the protocol.
import { codeOf, fault, isTransient, unlessAborted } from "./faults.js";
import { SCRIPT_PATIENCE_MS, compile, startInPage, startWorker } from "./launch.js";

/** @typedef {ReturnType<typeof over> & { folder: string, info: import("./types.js").Info }} Connection */

export const closed = () => fault("closed", "This index has been closed.");
const workerFailed = () => fault("csp", "The worker could not run.");

/** @param {import("./launch.js").Port} port */
export function over(port) {
  /** @type {Map<number, [(json: string) => void, (error: unknown) => void, ((json: string) => void)?]>} */
  const waiting = new Map();
  let lastId = 0;
  /** @type {Error | undefined} */
  let ended;

  /** @param {Error} reason */
  function close(reason) {
    ended ??= reason;
    if ("terminate" in port) port.terminate();
    else port.postMessage([0, "close"]);
    for (const [, reject] of waiting.values()) reject(ended);
    waiting.clear();
  }
  port.onmessage = (/** @type {MessageEvent} */ { data: [id, json, code, message, stalled] }) => {
    if (id < 0) return waiting.get(-id)?.[2]?.(json);
    waiting
      .get(id)
      ?.[code ? 1 : 0](/** @type {any} */ (code ? Object.assign(fault(code, message), { stalled }) : json));
    waiting.delete(id);
  };
  if ("terminate" in port) port.onerror = port.onmessageerror = () => close(workerFailed());

  /**
   * @param {unknown[]} message
   * @param {AbortSignal} [signal]
   * @param {(json: string) => void} [onPreview]
   * @returns {Promise<any>}
   */
  async function call(message, signal, onPreview) {
    if (ended) throw ended;
    signal?.throwIfAborted();
    const id = ++lastId;
    const abort = () => {
      waiting.get(id)?.[1](signal?.reason);
      if (waiting.delete(id)) port.postMessage([id, "abort"]);
    };
    signal?.addEventListener("abort", abort);
    try {
      port.postMessage([id, ...message]);
      return JSON.parse(await new Promise((...settle) => waiting.set(id, [...settle, onPreview])));
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }
  return { call, close };
}

/**
 * Opens the build in `folder`: in a worker if the page allows one, or else in the page.
 *
 * @param {string} folder
 * @param {import("./launch.js").Inline | undefined} inline
 * @param {{ signal?: AbortSignal, afresh?: boolean, preload?: import("./types.js").Preload }} options
 *   `afresh` distrusts the cache, and is the last try.
 * @returns {Promise<Connection>}
 */
export async function connect(folder, inline, { signal, afresh = false, preload }) {
  let isSilent = false;
  /**
   * @param {import("./launch.js").Port} port
   * @param {number} [patience]
   */
  async function open(port, patience) {
    const line = over(port);
    let timer;
    try {
      const engine = await unlessAborted(compiling, signal);
      const engineMs = performance.getEntriesByName(`${folder}engine.wasm`)[0]?.duration;
      // The wait starts once the engine has arrived.
      timer = patience && setTimeout(() => ((isSilent = true), line.close(workerFailed())), patience);
      return { ...line, folder, info: await line.call(["open", engine, folder, preload, engineMs], signal) };
    } catch (error) {
      line.close(closed());
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
  /** Throws what no other way of starting would mend. */
  const throwIfHopeless = async () => void (await unlessAborted(compiling, signal));

  // A worker's script cannot be asked for past the cache, but the cached copy can be replaced.
  if (afresh && !inline)
    await fetch(`${folder}worker.js`, { cache: "reload", signal: AbortSignal.timeout(SCRIPT_PATIENCE_MS) })
      .then((response) => response.blob())
      .catch(() => {});
  // Put off until the worker has been asked for, which can then start up while the far larger engine downloads.
  const compiling = Promise.resolve().then(() => compile(folder, inline, afresh));
  try {
    try {
      return await open(startWorker(folder, inline), SCRIPT_PATIENCE_MS);
    } catch (error) {
      await throwIfHopeless();
      if (codeOf(error) === "damaged" || codeOf(error) === "format") throw error;
      return await open(await startInPage(folder, inline, afresh || isSilent));
    }
  } catch (error) {
    await throwIfHopeless();
    if (afresh || inline || !isTransient(error)) throw error;
    return connect(folder, inline, { signal, afresh: true, preload });
  }
}
