// Gets a build's engine running, on whatever terms the host allows.
import { damaged, fault, persist } from "./faults.js";

/** @typedef {{ wasm: Uint8Array<ArrayBuffer>, worker: string }} Inline The engine of a single-file site. */
/** @typedef {Worker | MessagePort} Port */

const EMPTY_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);

/** @param {string} source */
const scriptUrl = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

/**
 * @param {string} folder
 * @param {Inline} [inline]
 */
export function compile(folder, inline) {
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
  if (inline) return explained(WebAssembly.compile(inline.wasm));
  /** @param {Response} response */
  const use = async (response) =>
    explained(
      response.headers.get("content-type") === "application/wasm"
        ? WebAssembly.compileStreaming(response)
        : WebAssembly.compile(await response.arrayBuffer()),
    );
  return persist(url, (afresh) => fetch(url, { cache: afresh ? "reload" : "force-cache" }), use);
}

/** A Trusted Types policy can be made only once. @type {{ createScriptURL(url: string): string } | undefined} */
let policy;

/**
 * Throws, or fires an error event later, where workers are forbidden.
 *
 * @param {string} folder
 * @param {Inline} [inline]
 */
export function startWorker(folder, inline) {
  const own = `${folder}worker.js`;
  // A worker's script must be of the page's origin, but it may import one that is not.
  const isOwnOrigin = !inline && new URL(own).origin === location.origin;
  const url = isOwnOrigin ? own : scriptUrl(inline?.worker ?? `import ${JSON.stringify(own)}`);
  try {
    return new Worker(url, { type: "module" });
  } catch {
    policy ??= /** @type {any} */ (globalThis).trustedTypes.createPolicy("papersift", { createScriptURL: String });
    return new Worker(policy?.createScriptURL(url) ?? url, { type: "module" });
  } finally {
    if (!isOwnOrigin) URL.revokeObjectURL(url);
  }
}

/** A browser remembers a failed import for good, so a further try needs a new address. */
let failedImports = 0;

/**
 * Runs the worker's code in the page.
 *
 * @param {string} folder
 * @param {Inline} [inline]
 */
export async function startInPage(folder, inline) {
  const url = inline ? scriptUrl(inline.worker) : `${folder}worker.js${failedImports ? `?${failedImports}` : ""}`;
  /** @type {typeof import("./worker.js")} */
  const { serve } = await import(/* @vite-ignore */ /* webpackIgnore: true */ url).catch(() => {
    failedImports++;
    throw fault("network", `Could not load ${url} (check your connection). Try again.`);
  });
  const { port1, port2 } = new MessageChannel();
  serve(port2);
  return port1;
}
