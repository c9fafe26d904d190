// The name under which a site's reading list is stored.

import { readStored, writeStored } from "./storage.js";

/** The heading of a ready page whose collection has no name. */
const UNNAMED = "Paper search";
/** How many of a single-file site's bytes tell it from another. */
const SAMPLES = 20_000;

/** @param {{ host: string, pathname: string }} site */
const keyAt = ({ host, pathname }) => "list:" + host + pathname.replace(/\/$/, "");

/** One list for each site folder, unless the `list` attribute names one. @param {HTMLElement} host */
export function storageKey(host) {
  const [name, src] = ["list", "src"].map((attribute) => host.getAttribute(attribute));
  if (name !== null) return "list:" + name;
  if (src) return keyAt(new URL(src, document.baseURI));
  const inline = Reflect.get(globalThis, Symbol.for("papersift.inline"));
  return inline ? singleFileKey(inline.wasm, host.getAttribute("heading")) : keyAt(new URL(".", import.meta.url));
}

/**
 * A single-file site keeps the list that it began wherever it was first opened. It is known again by its content
 * after a move, by its path after a rebuild, and by its name after both.
 * @param {Uint8Array} wasm
 * @param {string | null} heading
 */
function singleFileKey(wasm, heading) {
  let digest = wasm.length;
  const stride = Math.ceil(wasm.length / SAMPLES);
  for (let at = 0; at < wasm.length; at += stride) digest = (Math.imul(digest, 31) + wasm[at]) | 0;
  const here = keyAt(location);
  const aliases = ["file:content:" + digest, "file:" + here];
  if (heading && heading !== UNNAMED) aliases.push("file:name:" + heading);
  const key = [here, ...aliases.map(readStored)].find((key) => key && readStored(key) !== null) ?? here;
  for (const alias of aliases) writeStored(alias, key);
  return key;
}
