// The second engine, which answers `similar` and `identify`. A visitor who only searches never fetches it.
import { Engine, default as instantiate } from "papersift-glue/similar";

export const SECOND = "similar.wasm";
export const SECOND_BYTES = 50_000;

/** @param {string} method */
export const needsSecond = (method) => method === "similar" || method === "identify";

/**
 * @param {BufferSource} wasm
 * @param {Uint8Array} section The first engine's.
 * @param {boolean} hasStemmer
 */
export async function startSecond(wasm, section, hasStemmer) {
  await instantiate({ module_or_path: wasm });
  return new Engine(section, hasStemmer);
}
