// The JavaScript API. docs/api.md describes it.
import { closed, connect } from "./connection.js";
import { codeOf, damaged, fault, isTransient, fetchWithRetry, unlessAborted } from "./faults.js";

/** The command writes the name of the site's build here, which saves every visitor a round trip. */
const OWN_BUILD = "__PAPERSIFT_BUILD__";
const FORMAT = 2;
/** Any other is warned of, once. */
const SEARCH_OPTIONS = new Set("limit offset signal correct filters facets sort onPreview points within".split(" "));
/** No index has more papers. */
const MOST = 2 ** 20;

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
 * @param {string} name
 * @param {number | undefined} value
 */
function count(name, value) {
  if (value !== undefined && !(value >= 0)) throw fault("request", `${name} must be a number, 0 or more.`);
  return value && Math.min(Math.floor(value), MOST);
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
  if (!["auto", "none", "all"].includes(preload)) throw fault("request", 'preload must be "auto", "none" or "all".');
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

  let connection = await connect(folderOf(build), inline, { signal, preload }).catch((error) =>
    follow(error, { signal }),
  );
  /** @type {Promise<void> | undefined} */
  let moving;
  let isClosed = false;
  const close = () => {
    isClosed = true;
    connection.close(closed());
  };
  if (signal?.aborted) close();
  signal?.throwIfAborted();

  /**
   * @param {unknown} error
   * @param {boolean} afresh
   */
  async function move(error, afresh) {
    const old = connection;
    connection = await follow(error, { afresh });
    old.close(closed());
    if (isClosed) close();
  }

  /**
   * @param {string} method
   * @param {import("./session.js").Request} request
   * @returns {Promise<any>}
   */
  async function ask(method, { signal, limit, offset, onPreview, ...rest }) {
    let isShown = false;
    /** @param {import("./types.js").Preview} preview */
    const show = (preview) => {
      if (isShown || !preview.hits?.length) return;
      isShown = true;
      try {
        onPreview?.(preview);
      } catch (error) {
        reportError(error);
      }
    };
    const request = JSON.stringify({
      ...rest,
      preview: !!onPreview,
      limit: count("limit", limit),
      offset: count("offset", offset),
    });
    for (let tries = 0; ; tries++) {
      const asked = connection;
      try {
        const result = await asked.call([method, request], signal, (json) => show(JSON.parse(json)));
        if (onPreview) show(result);
        return result;
      } catch (error) {
        if (signal?.aborted || codeOf(error) === "request") throw error;
        // Damage inside the engine's own file shows only when a call reaches it, and takes a new copy to mend.
        const afresh = !tries && String(error).includes(damaged(`${folderOf(build)}engine.wasm`).message);
        // Calls that fail together wait for one move, and are then all answered by the new build.
        if (asked === connection) {
          await unlessAborted((moving ??= move(error, afresh).finally(() => (moving = undefined))), signal);
        }
      }
    }
  }

  const list = (/** @type {string | Iterable<string>} */ ids) =>
    Array.from(typeof ids === "string" ? [ids] : ids, String);
  return {
    get info() {
      return connection.info;
    },
    search(query, options) {
      for (const name in options) {
        if (SEARCH_OPTIONS.has(name)) continue;
        console.warn(`papersift: search has no option "${name}".`);
        SEARCH_OPTIONS.add(name);
      }
      return ask("search", { ...options, query: String(query ?? "") });
    },
    // The engine of a format 1 site has no such call.
    suggest: async (text, options) =>
      connection.info.format < 2 ? [] : ask("suggest", { ...options, query: String(text ?? "") }),
    get: (ids, options) => ask("get", { ...options, ids: list(ids) }),
    references: (ids, options) => ask("references", { ...options, ids: list(ids) }),
    similar: (ids, options) => ask("similar", { ...options, ids: list(ids) }),
    map: (options) => ask("map", { ...options }),
    close,
  };
}
