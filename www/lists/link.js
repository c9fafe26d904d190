// A reading list inside a link: "#list=", then the saved list, deflated (zlib) and in URL-safe base64.
// A fragment is never sent to the host, and zlib's checksum tells when a link was cut short.

import { SHARED, parseList } from "../common/saved-list.js";

const PREFIX = "#list=";
/** Far above any real list, and far below what a link made to inflate could fill. */
const MAX_CHARACTERS = 4_000_000;

/** @param {string} text a saved list */
export async function encodeLink(text) {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} hash @returns {Promise<ReturnType<typeof parseList>>} */
export async function decodeLink(hash) {
  try {
    const base64 = hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const reader = inflated.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    while (text.length < MAX_CHARACTERS) {
      const { done, value } = await reader.read();
      if (done) return parseList(text, SHARED);
      text += value;
    }
    await reader.cancel();
  } catch {
    // Reported below, like a list that is too long.
  }
  return "unreadable";
}
