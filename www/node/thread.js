// Runs the browser's worker in a thread of Node, with a `fetch` that also reads files.
import { parentPort, workerData } from "node:worker_threads";
import { readFromDisk } from "./files.js";

if (workerData.folder.startsWith("file:")) {
  globalThis.fetch = async (url) => new Response(readFromDisk(new URL(String(url))));
}
const { serve } = await import(`data:text/javascript,${encodeURIComponent(workerData.worker)}`);
serve(parentPort);
