// The errors that the client gives, and its patience with passing ones.

/** How long to wait before each further try, in milliseconds. */
const PAUSES = [150, 600];
/** How long each try may go without a byte. All of them together end well within half a minute. */
const SILENCES = [4000, 7000, 10000];

/**
 * @param {import("./types.js").ErrorCode} code
 * @param {string} message
 * @returns {import("./types.js").SearchError}
 */
export const fault = (code, message) => Object.assign(new Error(message), { code });

/** @param {unknown} error */
export const codeOf = (error) => /** @type {Partial<import("./types.js").SearchError> | null} */ (error)?.code;

/** Whether another try, or another build, might not fail so. @param {unknown} error */
export const isTransient = (error) =>
  (codeOf(error) === "network" && !hasStalled(error)) || codeOf(error) === "damaged";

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

/** A request that hung has used up the reader's patience, so nothing is tried after it. @param {unknown} error */
export const hasStalled = (error) => !!(/** @type {{ stalled?: boolean } | null} */ (error)?.stalled);

/** @param {string | URL} url */
export const stalled = (url) =>
  Object.assign(fault("network", `Could not load ${url} (nothing arrived in time). Try again.`), { stalled: true });

/**
 * Requests a file and uses it, and tries again where either fails in a way that may pass.
 *
 * @template T
 * @param {string | URL} url
 * @param {(afresh: boolean, signal: AbortSignal) => Promise<Response>} request `afresh` asks to bypass the cache.
 * @param {(response: Response) => Promise<T>} use
 * @param {{ cancel?: AbortSignal, isLarge?: boolean }} [options] A large file is watched piece by piece, which costs
 *   time and memory. Any other must arrive whole within the wait.
 * @returns {Promise<T>}
 */
export async function fetchWithRetry(url, request, use, { cancel, isLarge } = {}) {
  for (let tries = 0; ; tries++) {
    cancel?.throwIfAborted();
    const controller = new AbortController();
    const abort = () => controller.abort();
    let [status, isOver] = [0, false];
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const wait = () => {
      clearTimeout(timer);
      if (!isOver) timer = setTimeout(abort, SILENCES[tries]);
    };
    cancel?.addEventListener("abort", abort);
    try {
      wait();
      const response = await request(tries > 0, controller.signal);
      if (!response.ok) {
        status = response.status;
        throw new Error();
      }
      wait();
      if (isLarge) onEachChunk(response, wait);
      return await unlessAborted(use(response), controller.signal);
    } catch (error) {
      cancel?.throwIfAborted();
      const code = codeOf(error);
      const isFinal = typeof code === "string" && code !== "damaged";
      // A 404 is asked for once more, past the cache. After that it means a redeploy, or a file left out.
      if (isFinal || tries >= (status === 404 ? 1 : PAUSES.length)) {
        if (typeof code === "string") throw error;
        throw controller.signal.aborted ? stalled(url) : unreachable(url, status);
      }
    } finally {
      isOver = true;
      wait();
      cancel?.removeEventListener("abort", abort);
    }
    if (status !== 404) await new Promise((done) => setTimeout(done, PAUSES[tries]));
  }
}

/**
 * @param {Response} response
 * @param {() => void} listener
 */
async function onEachChunk(response, listener) {
  const reader = response.clone().body?.getReader();
  while ((await reader?.read().catch(() => {}))?.value) listener();
}
