// The service worker of a site that was built with --offline. It is registered only when a reader saves the site.
//
// A build's files never change, so the saved ones are served at once. The page, the scripts and the manifest come
// from the host whenever it answers, so that a saved copy never hides a newer build.

import { deleteCopies, savedCopy } from "./copies.js";
import { LIVE, liveManifest } from "./site.js";

/** @import { Inventory } from "./copies.js" */

const scope = /** @type {import("./scope.js").Scope} */ (/** @type {unknown} */ (self));
const site = new URL(scope.registration.scope);

/** The names that a copy may hold. All else in the folder is the owner's, or another site's. */
const OURS = /^([\da-f]{16}\/[\w.]+|[\w-]+\.js|papersift\.json|index\.html|)$/;
/** Less than the four seconds after which the client gives a request up. */
const PATIENCE_MS = 2500;
/** A host that has failed is not waited for again this soon, or each script of the page would wait in turn. */
const RESPITE_MS = 15_000;

let failedAt = -Infinity;
/** @type {{ name: string, files: ReturnType<typeof readers> } | undefined} */
let opened;

/** A function that reads each file of a copy, by its path. @param {string} cacheName @param {Response} inventory */
async function readers(cacheName, inventory) {
  const { build, files } = /** @type {Inventory} */ (await inventory.json());
  /** @type {Map<string, () => Promise<Response | undefined>>} */
  const found = new Map();
  for (const { name, parts } of files) {
    const whole = () => caches.match(site + name, { cacheName });
    found.set(name, whole);
    /** @type {Promise<Blob | undefined> | undefined} */
    let pack;
    let end = 0;
    for (const [part, bytes] of parts ?? []) {
      const range = [end, (end += bytes)];
      found.set(`${build}/${part}`, async () => {
        const blob = await (pack ??= whole().then((response) => response?.blob()));
        return blob && new Response(blob.slice(...range));
      });
    }
  }
  return found;
}

/** @param {string} path */
async function fromCopy(path) {
  const copy = await savedCopy(site);
  if (!copy) return;
  if (opened?.name !== copy.name) opened = { name: copy.name, files: readers(copy.name, copy.inventory) };
  return (await opened.files).get(path)?.();
}

/** The host's answer, once all of it has come. Nothing if it is slow, or has no such file. @param {Request} request */
async function fromHost(request) {
  const whole = fetch(request).then(async (response) => {
    await response.clone().blob();
    return response.status === 404 || response.status >= 500 ? undefined : response;
  });
  /** @type {Promise<undefined>} */
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([whole.catch(() => undefined), patience]);
  failedAt = response ? -Infinity : Date.now();
  return response;
}

/** @param {Request} request @param {string} path */
async function answer(request, path) {
  const saved = await fromCopy(path || "index.html").catch(() => {});
  if (!saved) return fetch(request);
  const isResting = request.mode !== "navigate" && Date.now() - failedAt < RESPITE_MS;
  return path.includes("/") || isResting ? saved : ((await fromHost(request)) ?? saved);
}

/**
 * A browser keeps a worker whose script is gone, so this one asks whether it is still wanted. A missing manifest may
 * be an upload under way, and counts only where the folder has a page that no longer needs the scripts.
 */
async function retireIfDropped() {
  const manifest = await liveManifest(site);
  const statusOf = async (/** @type {string} */ name) =>
    (await fetch(site + name + LIVE, { cache: "no-store" })).status;
  const isDropped = manifest
    ? !manifest.offline
    : (await statusOf("")) === 200 && (await statusOf("widget.js")) === 404;
  if (isDropped) await Promise.all([scope.registration.unregister(), deleteCopies(site)]);
}

scope.addEventListener("install", () => scope.skipWaiting());
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("message", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  const path = pathname.slice(site.pathname.length);
  const isInside = origin === site.origin && pathname.startsWith(site.pathname);
  if (request.method !== "GET" || !isInside || search === LIVE || !OURS.test(path)) return;
  event.respondWith(answer(request, path));
  if (request.mode === "navigate") event.waitUntil(retireIfDropped().catch(() => {}));
});
