// The errors that the client gives, and its patience with passing ones.

/** How long to wait before each further try, in milliseconds. */
const PAUSES = [150, 600];

/**
 * @param {import("./types.js").ErrorCode} code
 * @param {string} message
 * @returns {import("./types.js").SearchError}
 */
export const fault = (code, message) => Object.assign(new Error(message), { code });

/** @param {unknown} error */
export const codeOf = (error) => /** @type {Partial<import("./types.js").SearchError> | null} */ (error)?.code;

/** Whether another try, or another build, might not fail so. @param {unknown} error */
export const isTransient = (error) => codeOf(error) === "network" || codeOf(error) === "damaged";

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export const unlessAborted = (promise, signal) =>
  new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });

/** @param {string | URL} url */
export const damaged = (url) =>
  fault("damaged", `${url} arrived damaged. Try again; if it stays so, the site must be uploaded again.`);

/**
 * @param {string | URL} url
 * @param {number} [status] if there was an answer
 */
export function unreachable(url, status) {
  // A browser does not tell a page why a request to another origin failed.
  const cors = new URL(url).origin === globalThis.origin ? "" : ", and that its host allows CORS";
  const cause = status ? `the server answered ${status}` : `check your connection${cors}`;
  return fault("network", `Could not load ${url} (${cause}). Try again.`);
}

/**
 * Requests a file and uses it, and tries again where either fails in a way that may pass.
 *
 * @template T
 * @param {string | URL} url
 * @param {(afresh: boolean) => Promise<Response>} request `afresh` asks to bypass the cache.
 * @param {(response: Response) => Promise<T>} use
 * @returns {Promise<T>}
 */
export async function fetchWithRetry(url, request, use) {
  for (let tries = 0; ; tries++) {
    let status = 0;
    try {
      const response = await request(tries > 0);
      if (response.ok) return await use(response);
      status = response.status;
      throw new Error();
    } catch (error) {
      const code = codeOf(error);
      const isFinal = typeof code === "string" && code !== "damaged";
      // A 404 is asked for once more, past the cache. After that it means a redeploy, or a file left out.
      if (isFinal || tries >= (status === 404 ? 1 : PAUSES.length)) {
        if (typeof code === "string") throw error;
        throw unreachable(url, status);
      }
      if (status !== 404) await new Promise((done) => setTimeout(done, PAUSES[tries]));
    }
  }
}
