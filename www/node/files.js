// A site's files, from a disk or a server.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { fault, fetchWithRetry } from "../client/faults.js";

/** @param {URL} url */
export const nameOf = (url) => (url.protocol === "file:" ? fileURLToPath(url) : url.href);

/** Synchronous, as a query may ask for more parts at once than a process may have files open. @param {URL} url */
export function readFromDisk(url) {
  try {
    return readFileSync(url);
  } catch (error) {
    throw fault("network", `Could not read ${nameOf(url)} (${/** @type {NodeJS.ErrnoException} */ (error).code}).`);
  }
}

/**
 * @param {URL} url
 * @param {AbortSignal} [cancel]
 * @returns {Promise<Buffer<ArrayBuffer>>}
 */
export async function read(url, cancel) {
  if (url.protocol === "file:") return readFromDisk(url);
  const use = async (/** @type {Response} */ response) => Buffer.from(await response.arrayBuffer());
  return fetchWithRetry(url, (_, signal) => fetch(url, { signal }), use, { cancel, isLarge: true });
}
