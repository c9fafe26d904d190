// The JavaScript API. docs/api.md describes it.
import { checkPreload, indexOver } from "./calls.js";
import { connect } from "./connection.js";
import { damaged, fault, isTransient, fetchWithRetry, unlessAborted } from "./faults.js";

/** The command writes the name of the site's build here, which saves every visitor a round trip. */
const OWN_BUILD = "__PAPERSIFT_BUILD__";
const FORMAT = 3;

/** @param {unknown} name */
const isBuild = (name) => /^[0-9a-f]+$/.test(String(name));

/**
 * The name of the build that the site serves now.
 *
 * @param {URL} site
 * @returns {Promise<string>}
 */
function currentBuild(site) {
  const url = new URL("papersift.json", site);
  /** @param {Response} response */
  const use = async (response) => {
    const manifest = await response.json().catch(() => null);
    if (isBuild(manifest?.build)) return manifest.build;
    // A newer site that still names a build brings an engine that reads it. This one does not even do that.
    if (manifest?.format > FORMAT)
      throw fault("format", `${url} is in a newer format. Update this page's papersift.js.`);
    throw damaged(url);
  };
  return fetchWithRetry(url, (_, signal) => fetch(url, { cache: "no-cache", signal }), use);
}

/**
 * Opens the index beside this script, or the one in the folder at `url`.
 *
 * @param {string | URL} [url]
 * @param {import("./types.js").OpenOptions} [options]
 * @returns {Promise<import("./types.js").Index>}
 */
export async function open(url, { signal, preload = "auto" } = {}) {
  signal?.throwIfAborted();
  checkPreload(preload);
  if (/** @type {any} */ (globalThis.navigator)?.connection?.saveData) preload = "none";
  /** @type {import("./launch.js").Inline | undefined} */
  const inline = url ? undefined : /** @type {any} */ (globalThis)[Symbol.for("papersift.inline")];
  // Bundlers take `new URL(literal, import.meta.url)` for an asset to copy.
  const script = inline ? "file:///" : import.meta.url;
  const home = new URL(".", script);
  const site = url ? new URL(url, globalThis.document?.baseURI ?? globalThis.location?.href) : home;
  if (!site.pathname.endsWith("/")) site.pathname += "/";
  if (site.protocol === "file:" && !inline) {
    throw fault(
      "file",
      "Search cannot run from a file:// address. Serve this folder (papersift serve), or build it with --single-file.",
    );
  }

  const isOwn = inline || (site.href === home.href && isBuild(OWN_BUILD));
  let build = isOwn ? OWN_BUILD : await unlessAborted(currentBuild(site), signal);
  const folderOf = (/** @type {string} */ name) => new URL(`${name}/`, site).href;
  /**
   * A part that is gone or foreign may mean that the site has been redeployed. Connects to the new build if so.
   *
   * @param {unknown} error
   * @param {Parameters<typeof connect>[2]} options With `afresh`, it connects again even to the same build.
   */
  async function follow(error, options) {
    if (inline || !isTransient(error)) throw error;
    const current = await currentBuild(site).catch(() => build);
    if (current === build && !options.afresh) throw error;
    const next = await connect(folderOf(current), inline, { ...options, preload });
    build = current;
    return next;
  }

  const connection = await connect(folderOf(build), inline, { signal, preload }).catch((error) =>
    follow(error, { signal }),
  );
  const index = indexOver(connection, (error, afresh) => follow(error, { afresh }));
  if (signal?.aborted) index.close();
  signal?.throwIfAborted();
  return index;
}
