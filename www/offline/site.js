// A site as its host serves it now, past every cache and the saved copy.

/** The service worker leaves a request with this query to the network. */
export const LIVE = "?live";
const PATIENCE_MS = 10_000;

/** @typedef {{ build: string, offline?: { bytes: number } }} Manifest */

/** @param {URL | string} site @returns {Promise<Manifest | undefined>} nothing if the host says that there is none */
export async function liveManifest(site) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(site + "papersift.json" + LIVE, { cache: "no-store", signal });
  if ([404, 410].includes(response.status)) return;
  const manifest = await response.json();
  if (!response.ok || typeof manifest.build !== "string") throw new TypeError("This is no manifest.");
  return manifest;
}
