// An open index: its methods as calls to an engine, which is replaced when the site is redeployed.
import { closed } from "./connection.js";
import { codeOf, damaged, fault, unlessAborted } from "./faults.js";
import { withCauses, withQueries } from "./older.js";

/** @typedef {import("./connection.js").Connection} Connection */
/** @typedef {import("./types.js").SearchOptions & { query?: string, ids?: string[], colour?: string, preview?: boolean }} Request */

/** Any other is warned of, once. */
const SEARCH_OPTIONS = new Set(
  "limit offset signal correct filters facets sort onPreview points within among".split(" "),
);
/** No index has more papers. */
const MOST = 2 ** 20;

/** @param {string} preload */
export function checkPreload(preload) {
  if (!["auto", "none", "all"].includes(preload)) throw fault("request", 'preload must be "auto", "none" or "all".');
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
 * @param {Connection} connection
 * @param {(error: unknown, afresh: boolean) => Promise<Connection>} follow Connects to the site's new build, or throws
 *   the error. With `afresh`, the same build will do.
 * @returns {import("./types.js").Index}
 */
export function indexOver(connection, follow) {
  /** @type {Promise<void> | undefined} */
  let moving;
  let isClosed = false;
  const close = () => {
    isClosed = true;
    connection.close(closed());
  };

  /**
   * @param {unknown} error
   * @param {boolean} afresh
   */
  async function move(error, afresh) {
    const old = connection;
    connection = await follow(error, afresh);
    old.close(closed());
    if (isClosed) close();
  }

  /**
   * @param {string} method
   * @param {Request} request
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
        // Node has no reportError.
        (globalThis.reportError ?? console.error)(error);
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
        const afresh = !tries && String(error).includes(damaged(`${connection.folder}engine.wasm`).message);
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
    get build() {
      return connection.folder;
    },
    async search(query, options) {
      for (const name in options) {
        if (SEARCH_OPTIONS.has(name)) continue;
        console.warn(`papersift: search has no option "${name}".`);
        SEARCH_OPTIONS.add(name);
      }
      query = String(query ?? "");
      return withCauses(await ask("search", { ...options, query }), query);
    },
    async suggest(text, options) {
      const query = String(text ?? "");
      // The engine of a format 1 site has no such call.
      return connection.info.format < 2 ? [] : withQueries(await ask("suggest", { ...options, query }), query);
    },
    get: (ids, options) => ask("get", { ...options, ids: list(ids) }),
    references: (ids, options) => ask("references", { ...options, ids: list(ids) }),
    similar: (ids, options) => ask("similar", { ...options, ids: list(ids) }),
    identify: async (texts, options) =>
      connection.info.format < 3 ? list(texts).map(() => null) : ask("identify", { ...options, ids: list(texts) }),
    map: (options) => ask("map", { ...options }),
    close,
  };
}
