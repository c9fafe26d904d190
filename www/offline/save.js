// Saving a site's current build. The copy before it is served until this one is whole.

import { INVENTORY, cacheName, deleteCopies, savedCopy } from "./copies.js";
import { refusal, register, unregister } from "./registration.js";
import { LIVE, liveManifest } from "./site.js";

/** @import { File, Inventory } from "./copies.js" */

const AT_ONCE = 4;
const TRIES = 2;
const SILENCE_MS = 20_000;

/** @param {string} url @param {AbortSignal} signal @param {(bytes: number) => void} [onBytes] */
async function download(url, signal, onBytes) {
  const own = new AbortController();
  const abort = () => own.abort();
  let timer = setTimeout(abort, SILENCE_MS);
  signal.throwIfAborted();
  signal.addEventListener("abort", abort);
  try {
    const response = await fetch(url + LIVE, { cache: "no-store", signal: own.signal });
    if (!response.ok) throw refusal(response.status === 404 ? "changing" : "network");
    const reader = response.body?.getReader();
    const chunks = [];
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      clearTimeout(timer);
      timer = setTimeout(abort, SILENCE_MS);
      chunks.push(chunk);
      onBytes?.(chunk.length);
    }
    // A page keeps its policy. What described the transfer does not describe the copy.
    const headers = new Headers(response.headers);
    for (const name of ["content-encoding", "content-length", "vary"]) headers.delete(name);
    return { body: new Blob(chunks), headers };
  } catch (error) {
    throw Reflect.has(Object(error), "reason") ? error : refusal("network");
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

/**
 * A host may rewrite pages and scripts, so those are not held to a hash.
 * @param {File} file
 * @param {Awaited<ReturnType<typeof download>>} got
 * @param {string} build
 */
async function isRight({ name, hash }, { body, headers }, build) {
  if (hash) {
    const digest = new DataView(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
    return digest.getBigUint64(0) === BigInt("0x" + hash);
  }
  if (name.endsWith(".js") && !/script/.test(headers.get("content-type") ?? "")) return false;
  return body.size > 0 && (!name.startsWith("papersift.") || (await body.text()).includes(build));
}

/** @param {URL} site @param {string} build @param {AbortSignal} signal @param {(share: number) => void} onProgress */
async function fillCache(site, build, signal, onProgress) {
  const listed = await (await download(`${site}${build}/${INVENTORY}`, signal)).body.text();
  /** @type {Inventory} */
  const { files } = await new Response(listed).json().catch(() => Promise.reject(refusal("changing")));
  const cache = await caches.open(cacheName(site, build));
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  const done = new Map();
  /** @param {File} file @param {number} bytes */
  function advance(file, bytes) {
    done.set(file, Math.min((done.get(file) ?? 0) + bytes, file.bytes));
    onProgress([...done.values()].reduce((sum, bytes) => sum + bytes) / total);
  }

  /** What an interrupted save has stored is not fetched again. @param {File} file */
  async function store(file) {
    const url = site + file.name;
    for (let tries = 1; !(await cache.match(url)); tries++) {
      try {
        // Some hosts redirect index.html to its folder.
        const got = await download(url.replace(/\/index\.html$/, "/"), signal, (bytes) => advance(file, bytes));
        if (!(await isRight(file, got, build))) throw refusal("changing");
        await cache.put(url, new Response(got.body, { headers: got.headers }));
        break;
      } catch (error) {
        if (tries === TRIES || !Reflect.has(Object(error), "reason")) throw error;
      }
    }
    advance(file, file.bytes);
  }

  const queue = [...files];
  async function work() {
    for (let file; (file = queue.shift());)
      await store(file).catch((error) => Promise.reject((queue.splice(0), error)));
  }
  const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, work));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  signal.throwIfAborted();
  await cache.put(site + INVENTORY, new Response(listed));
}

/** Tabs take turns. @param {URL} site @param {() => Promise<void>} work @param {AbortSignal} [signal] */
const inTurn = (site, work, signal) => navigator.locks.request(cacheName(site), { signal }, work);

/**
 * Rejects with a `refusal`, unless `signal` has ended it.
 * @param {URL} site
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 */
export async function save(site, signal, onProgress) {
  async function work() {
    const manifest = await liveManifest(site).catch(() => Promise.reject(refusal("network")));
    if (!manifest?.offline) throw refusal("changing");
    const name = cacheName(site, manifest.build);
    try {
      await register(site);
      await fillCache(site, manifest.build, signal, onProgress);
      await deleteCopies(site, name);
    } catch (error) {
      const whole = await savedCopy(site);
      // After a bad connection the reader will try again. After anything else, half a copy only takes room.
      if (signal.aborted || Object(error).reason !== "network") await deleteCopies(site, whole?.name);
      if (!whole) await unregister(site);
      throw error;
    }
  }
  try {
    await inTurn(site, work, signal);
  } catch (error) {
    const { reason, name } = Object(error);
    throw reason ? error : refusal(name === "QuotaExceededError" ? "full" : "denied");
  }
}

/** @param {URL} site */
export const remove = (site) =>
  inTurn(site, async () => {
    await deleteCopies(site);
    await unregister(site);
  });
