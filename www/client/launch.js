// Gets a build's engine running, on whatever terms the host allows.
import { damaged, fault, fetchWithRetry, stalled, unlessAborted, unreachable } from "./faults.js";

/** @typedef {{ wasm: Uint8Array<ArrayBuffer>, worker: string }} Inline The engine of a single-file site. */
/** @typedef {Worker | MessagePort} Port */

/** A script that hangs, or a worker whose script arrived empty, reports nothing at all. */
export const SCRIPT_PATIENCE_MS = 8000;

const EMPTY_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);

/** @param {string} source */
const scriptUrl = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

/**
 * The engine, in a form that can be sent to a worker.
 *
 * @param {string} folder
 * @param {Inline | undefined} inline
 * @param {boolean} afresh Bypass the cache.
 */
export function compile(folder, inline, afresh) {
  const url = `${folder}engine.wasm`;
  /** @param {Promise<WebAssembly.Module>} compiling */
  const explained = (compiling) =>
    compiling.catch(async (error) => {
      await WebAssembly.compile(EMPTY_MODULE).catch(() => {
        throw fault(
          "csp",
          "Search needs WebAssembly: this page's Content-Security-Policy must allow 'wasm-unsafe-eval' in script-src.",
        );
      });
      throw error instanceof WebAssembly.CompileError ? damaged(url) : error;
    });
  // A page opened from the disk cannot send a compiled module, so it only checks that compiling is allowed.
  if (inline) return explained(WebAssembly.compile(EMPTY_MODULE)).then(() => inline.wasm);
  /** @param {Response} response */
  const use = async (response) =>
    explained(
      response.headers.get("content-type") === "application/wasm"
        ? WebAssembly.compileStreaming(response)
        : WebAssembly.compile(await response.arrayBuffer()),
    );
  return fetchWithRetry(
    url,
    (again, signal) => fetch(url, { cache: afresh || again ? "reload" : "force-cache", signal }),
    use,
    { isLarge: true },
  );
}

/** A Trusted Types policy can be made only once. @type {{ createScriptURL(url: string): string } | undefined} */
let policy;

/** @param {string} url */
function trusted(url) {
  try {
    policy ??= /** @type {any} */ (globalThis).trustedTypes?.createPolicy("papersift", { createScriptURL: String });
  } catch {
    // The page lists its policies, and this is not one. It may still accept a plain string.
    policy = { createScriptURL: String };
  }
  return policy?.createScriptURL(url) ?? url;
}

/**
 * Throws, or fires an error event later, where workers are forbidden.
 *
 * @param {string} folder
 * @param {Inline} [inline]
 */
export function startWorker(folder, inline) {
  const start = (/** @type {string} */ url) => new Worker(trusted(url), { type: "module" });
  // A page opened from the disk can start no module worker from a blob.
  if (inline) return start(`data:text/javascript;charset=utf-8,${encodeURIComponent(inline.worker)}`);
  const own = `${folder}worker.js`;
  if (new URL(own).origin === location.origin) return start(own);
  // A worker's script must be of the page's origin, but it may import one that is not.
  const url = scriptUrl(`import ${JSON.stringify(own)}`);
  try {
    return start(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** A browser remembers an import for good, even a failed one, so a further try needs a new address. */
let retries = 0;

/**
 * Runs the worker's code in the page.
 *
 * @param {string} folder
 * @param {Inline | undefined} inline
 * @param {boolean} afresh
 */
export async function startInPage(folder, inline, afresh) {
  if (afresh) retries++;
  const own = `${folder}worker.js`;
  const url = inline ? scriptUrl(inline.worker) : own + (retries ? `?${retries}` : "");
  const patience = AbortSignal.timeout(SCRIPT_PATIENCE_MS);
  /** @type {{ serve?: (port: MessagePort) => void }} */
  const { serve } = await unlessAborted(import(/* @vite-ignore */ /* webpackIgnore: true */ url), patience).catch(
    () => {
      retries++;
      throw patience.aborted ? stalled(own) : unreachable(own);
    },
  );
  if (!serve) throw damaged(own);
  const { port1, port2 } = new MessageChannel();
  serve(port2);
  return port1;
}
