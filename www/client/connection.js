// Calls to one build's engine, as promises. worker.js has the protocol.
import { codeOf, fault } from "./faults.js";
import { compile, startInPage, startWorker } from "./launch.js";

export const closed = () => fault("closed", "This index has been closed.");

/** @param {import("./launch.js").Port} port */
function over(port) {
  /** @type {Map<number, [(json: string) => void, (error: unknown) => void]>} */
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
  port.onmessage = (/** @type {MessageEvent} */ { data: [id, json, code, message] }) => {
    waiting.get(id)?.[code ? 1 : 0](/** @type {any} */ (code ? fault(code, message) : json));
    waiting.delete(id);
  };
  if ("terminate" in port) port.onerror = port.onmessageerror = () => close(fault("csp", "The worker could not run."));

  /**
   * @param {unknown[]} message
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  async function call(message, signal) {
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
      return JSON.parse(await new Promise((...settle) => waiting.set(id, settle)));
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
 * @param {import("./launch.js").Inline} [inline]
 */
export async function connect(folder, inline) {
  /** @type {ReturnType<typeof over> | undefined} */
  let line;
  /** @param {ReturnType<typeof over>} line */
  const open = async (line) => ({
    ...line,
    info: /** @type {import("./types.js").Info} */ (await line.call(["open", await compiling, folder])),
  });
  const compiling = compile(folder, inline);
  try {
    try {
      line = over(startWorker(folder, inline));
      return await open(line);
    } catch (error) {
      line?.close(closed());
      await compiling;
      if (codeOf(error) === "damaged" || codeOf(error) === "format") throw error;
      line = over(await startInPage(folder, inline));
      return await open(line);
    }
  } catch (error) {
    line?.close(closed());
    throw error;
  }
}
