// The script of a single-file site: hands the page's data blocks to the client, then defines the elements.

import { identityOf } from "./explorer/reading-list/single-file.js";

/** @param {string} id */
function bytesOf(id) {
  const block = /** @type {HTMLElement} */ (document.getElementById(id));
  const binary = atob(block.textContent ?? "");
  block.remove();
  // A plain loop: Uint8Array.from takes seconds over the megabytes of a large collection.
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

const wasm = bytesOf("papersift-wasm");
Reflect.set(globalThis, Symbol.for("papersift.inline"), {
  wasm,
  ...identityOf(wasm),
  worker: new TextDecoder().decode(bytesOf("papersift-worker")),
});

// A static import would run before the lines above.
await import("./widget.js");
