// The worker. Where workers are forbidden, the page imports this module and calls `serve` itself.
//
// Any version's client may open any version's site, so this protocol only ever gains things:
//   to the worker:    [id, "open", module or its bytes, folder]   [id, method, request as JSON]   [id, "abort"]   [0, "close"]
//   from the worker:  [id, result as JSON]           [id, null, code, message]
import { codeOf } from "./faults.js";
import { openSession } from "./session.js";

/** @param {{ onmessage: ((event: MessageEvent) => unknown) | null, postMessage: (message: unknown) => void }} port */
export function serve(port) {
  /** @type {Awaited<ReturnType<typeof openSession>>} */
  let session;
  const wanted = new Set();
  port.onmessage = async ({ data: [id, method, argument, folder] }) => {
    if (method === "abort") return wanted.delete(id);
    if (method === "close") {
      wanted.clear();
      return session?.close();
    }
    wanted.add(id);
    try {
      const result =
        method === "open"
          ? (session = await openSession(argument, folder)).info
          : await session.call(method, JSON.parse(argument), () => wanted.has(id));
      port.postMessage([id, result]);
    } catch (error) {
      // A worker has a policy of its own, which may refuse the module that the page was allowed to compile.
      const code = codeOf(error) ?? (error instanceof WebAssembly.CompileError ? "csp" : "request");
      port.postMessage([id, null, code, /** @type {Error} */ (error).message]);
    }
    wanted.delete(id);
  };
}

if ("WorkerGlobalScope" in globalThis) serve(self);
