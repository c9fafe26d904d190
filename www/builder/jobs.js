// The page's end of the worker. A worker does one job at a time.

import { strToU8 } from "fflate";
import workerSource from "papersift-builder-worker";
import { part } from "./parts.js";

/** @import { Jobs, Reading, Reply } from "./types.js" */

const workerUrl = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));

/** The builder is the last and by far the largest part of the page, and may still be on its way. */
const wasm = new Promise((parsed) =>
  document.readyState === "loading" ? addEventListener("DOMContentLoaded", parsed) : parsed(undefined),
).then(() => {
  const gzipped = new Blob([strToU8(atob(part("builder-wasm").textContent), true)]);
  return new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
});

async function start() {
  const worker = new Worker(workerUrl);
  worker.postMessage(await wasm);
  return worker;
}

/** @type {Promise<Worker> | undefined} */
let idle = start();

/**
 * @template {keyof Jobs} Job
 * @param {Job} job
 * @param {Parameters<Jobs[Job]>[1]} input
 * @param {AbortSignal} signal
 * @param {(reading: Reading) => void} [onRead]
 * @returns {Promise<Awaited<ReturnType<Jobs[Job]>>>}
 */
export async function run(job, input, signal, onRead) {
  const starting = idle ?? start();
  idle = undefined;
  const worker = await starting;
  return new Promise((/** @type {(result: any) => void} */ resolve, reject) => {
    /** A build holds its thread, so only the end of the worker stops it. @param {unknown} reason */
    function end(reason) {
      worker.terminate();
      reject(reason);
    }
    const abort = () => end(signal.reason);
    if (signal.aborted) return abort();
    signal.addEventListener("abort", abort);
    worker.onerror = ({ message }) => end(new Error(`The builder stopped. ${message ?? ""}`));
    worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
      if ("reading" in data) return onRead?.(data.reading);
      signal.removeEventListener("abort", abort);
      if (idle) worker.terminate();
      else idle = starting;
      if ("result" in data) resolve(data.result);
      else reject(Object.assign(new Error(), data.failure));
    };
    worker.postMessage({ job, input });
  });
}
