// The worker. Where workers are forbidden, the page imports this module and calls `serve` itself.
//
// Any version's client may open any version's site, so this protocol only ever gains things:
//   to the worker:    [id, "open", module or its bytes, folder, preload, how long the module took to arrive]
//                     [id, method, request as JSON]   [id, "abort"]   [0, "close"]
//   from the worker:  [id, result as JSON]   [id, null, code, message, whether it stalled]
//                     [-id, preview as JSON], only for a request that has `preview`
import { codeOf, hasStalled } from "./faults.js";
import { openSession } from "./session.js";

/** @param {{ onmessage: ((event: MessageEvent) => unknown) | null, postMessage: (message: unknown) => void }} port */
export function serve(port) {
  /** @type {Awaited<ReturnType<typeof openSession>>} */
  let session;
  /** The calls under way. @type {Map<number, AbortController>} */
  const calls = new Map();
  port.onmessage = async ({ data: [id, method, argument, folder, preload, engineMs] }) => {
    if (method === "abort") return calls.get(id)?.abort();
    if (method === "close") {
      calls.forEach((call) => call.abort());
      return session?.close();
    }
    const call = new AbortController();
    calls.set(id, call);
    try {
      const result =
        method === "open"
          ? (session = await openSession(argument, folder, preload, engineMs)).info
          : await session.call(method, JSON.parse(argument), call.signal, (json) => port.postMessage([-id, json]));
      port.postMessage([id, result]);
    } catch (error) {
      // A worker has a policy of its own, which may refuse the module that the page was allowed to compile.
      const code = codeOf(error) ?? (error instanceof WebAssembly.CompileError ? "csp" : "request");
      port.postMessage([id, null, code, /** @type {Error} */ (error).message, hasStalled(error)]);
    }
    calls.delete(id);
  };
}

if ("WorkerGlobalScope" in globalThis) serve(self);
