// A single-file site has no folder and no build's name, by which to know its reading list.

import { keyAt } from "./key.js";
import { readStored, writeStored } from "./storage.js";

/** The headings of a ready page whose collection has no name. */
const UNNAMED = ["Paper search", "Search"];
/** How many of a single-file site's bytes tell it from another. */
const SAMPLES = 20_000;

/** @param {Uint8Array} wasm */
export function identityOf(wasm) {
  let digest = wasm.length;
  const stride = Math.ceil(wasm.length / SAMPLES);
  for (let at = 0; at < wasm.length; at += stride) digest = (Math.imul(digest, 31) + wasm[at]) | 0;

  /**
   * The site keeps the list that it began wherever it was first opened. It is known again by its content after a
   * move, by its path after a rebuild, and by its name after both.
   * @param {string | null} heading
   */
  function listKey(heading) {
    const here = keyAt(location);
    const aliases = ["file:content:" + digest, "file:" + here];
    if (heading && !UNNAMED.includes(heading)) aliases.push("file:name:" + heading);
    const key = [here, ...aliases.map(readStored)].find((key) => key && readStored(key) !== null) ?? here;
    for (const alias of aliases) writeStored(alias, key);
    return key;
  }

  return { digest, listKey };
}
