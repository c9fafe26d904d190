// The name under which a site's reading list is stored, and that of the build which its entries are checked against.

import { readStored, writeStored } from "./storage.js";

/** The heading of a ready page whose collection has no name. */
const UNNAMED = "Paper search";
/** How many of a single-file site's bytes tell it from another. */
const SAMPLES = 20_000;

/** @param {{ host: string, pathname: string }} site */
const keyAt = ({ host, pathname }) => "list:" + host + pathname.replace(/\/$/, "");

/** @returns {Uint8Array | undefined} the engine and index of a single-file site */
export const inlineSite = () => Reflect.get(globalThis, Symbol.for("papersift.inline"))?.wasm;

/** @type {WeakMap<Uint8Array, number>} */
const digests = new WeakMap();

/** @param {Uint8Array} wasm */
function digestOf(wasm) {
  let digest = digests.get(wasm);
  if (digest !== undefined) return digest;
  digest = wasm.length;
  const stride = Math.ceil(wasm.length / SAMPLES);
  for (let at = 0; at < wasm.length; at += stride) digest = (Math.imul(digest, 31) + wasm[at]) | 0;
  digests.set(wasm, digest);
  return digest;
}

/** Short, since each entry holds it. @param {import("../../common/types.js").Index} index */
export function buildOf(index) {
  const wasm = inlineSite();
  return wasm ? String(digestOf(wasm)) : index.build.slice(-9, -1);
}

/** One list for each site folder, unless the `list` attribute names one. @param {HTMLElement} host */
export function storageKey(host) {
  const [name, src] = ["list", "src"].map((attribute) => host.getAttribute(attribute));
  if (name !== null) return "list:" + name;
  if (src) return keyAt(new URL(src, document.baseURI));
  const wasm = inlineSite();
  return wasm ? singleFileKey(wasm, host.getAttribute("heading")) : keyAt(new URL(".", import.meta.url));
}

/**
 * A single-file site keeps the list that it began wherever it was first opened. It is known again by its content
 * after a move, by its path after a rebuild, and by its name after both.
 * @param {Uint8Array} wasm
 * @param {string | null} heading
 */
function singleFileKey(wasm, heading) {
  const here = keyAt(location);
  const aliases = ["file:content:" + digestOf(wasm), "file:" + here];
  if (heading && heading !== UNNAMED) aliases.push("file:name:" + heading);
  const key = [here, ...aliases.map(readStored)].find((key) => key && readStored(key) !== null) ?? here;
  for (const alias of aliases) writeStored(alias, key);
  return key;
}
