// The saved copies of a site, which the page writes and the service worker reads.
//
// Each build has a cache of its own, "papersift:FOLDER BUILD". Its inventory is put there last, so a cache without one
// is a copy that is not yet whole, and is never served. src/site/offline.rs writes the inventory.

/**
 * @typedef {object} File
 * @property {string} name its path in the site
 * @property {number} bytes
 * @property {string} [hash] the first 16 hex digits of its SHA-256, for a file of the build's folder
 * @property {[name: string, bytes: number][]} [parts] those that a pack holds, end to end
 * @typedef {{ build: string, files: File[] }} Inventory
 */

export const INVENTORY = "offline.json";

/** A path holds no space, so no other site's caches begin so. @param {URL} site */
export const cacheName = (site, build = "") => `papersift:${site.pathname} ${build}`;

/** Oldest first. @param {URL} site */
export async function cachesOf(site) {
  return (await caches.keys()).filter((name) => name.startsWith(cacheName(site)));
}

/** The newest copy that is whole. @param {URL} site */
export async function savedCopy(site) {
  for (const name of (await cachesOf(site)).reverse()) {
    const inventory = await caches.match(site + INVENTORY, { cacheName: name });
    if (inventory) return { name, build: name.slice(cacheName(site).length), inventory };
  }
}

/** @param {URL} site @param {string} [kept] */
export async function deleteCopies(site, kept) {
  await Promise.all((await cachesOf(site)).map((name) => name !== kept && caches.delete(name)));
}
