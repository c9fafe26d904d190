// The JavaScript API in Node. docs/api.md describes it.
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { checkPreload, indexOver } from "../client/calls.js";
import { closed, over } from "../client/connection.js";
import { fault, isTransient } from "../client/faults.js";
import { currentBuild } from "./site.js";

/**
 * Starts a build's engine in a thread, which keeps the process alive only while a call is under way.
 *
 * @param {import("./site.js").Build} build
 * @param {import("../client/types.js").OpenOptions} options
 * @returns {Promise<import("../client/connection.js").Connection>}
 */
async function connect({ folder, wasm, worker }, { preload, signal }) {
  // Some of the process's flags, such as --input-type, would stop a thread.
  const thread = new Worker(new URL("thread.js", import.meta.url), { workerData: { folder, worker }, execArgv: [] });
  /** @type {any} */
  const port = { postMessage: thread.postMessage.bind(thread), terminate: thread.terminate.bind(thread) };
  const line = over(port);
  thread.on("message", (data) => port.onmessage({ data }));
  thread.on("error", (error) => line.close(fault("closed", `The search thread has stopped: ${error}`)));
  let pending = 0;
  /** @type {typeof line.call} */
  async function call(...args) {
    if (!pending++) thread.ref();
    try {
      return await line.call(...args);
    } finally {
      if (!--pending) thread.unref();
    }
  }
  try {
    return { call, close: line.close, folder, info: await call(["open", wasm, folder, preload], signal) };
  } catch (error) {
    line.close(closed());
    throw error;
  }
}

/** @type {typeof import("../papersift.js").open} */
export async function open(url, { signal, preload = "none" } = {}) {
  signal?.throwIfAborted();
  checkPreload(preload);
  if (!url) throw fault("request", 'Name the folder of the site, as in open("search").');
  const site = url instanceof URL || /^(file|https?):/i.test(url) ? new URL(url) : pathToFileURL(url);
  // A build that replaces the site at this moment removes the engine that the manifest has just named.
  const build = await currentBuild(site, signal).catch((error) => {
    if (site.protocol !== "file:" || !isTransient(error)) throw error;
    return currentBuild(site, signal);
  });
  const first = await connect(build, { preload, signal });
  let { folder } = first;
  return indexOver(first, async (error) => {
    const next = isTransient(error) && (await currentBuild(site).catch(() => undefined));
    if (!next || next.folder === folder) throw error;
    const connection = await connect(next, { preload });
    ({ folder } = connection);
    return connection;
  });
}
