// The stemmer of a site that is not in English: a second module, which travels inside the engine's. See src/stemmer.rs.

/** @type {{ memory: WebAssembly.Memory, buffer(): number, stem(buffer: number, length: number): number }} */
let stemmer;
let buffer = 0;

/** Starts the engine's stemmer, and says whether it has one. @param {WebAssembly.Module} engine */
export async function startStemmer(engine) {
  const [code] = WebAssembly.Module.customSections(engine, "papersift-stemmer");
  if (!code) return false;
  stemmer = /** @type {any} */ ((await WebAssembly.instantiate(code)).instance.exports);
  buffer = stemmer.buffer();
  return true;
}

/** @param {string} word */
export function stem(word) {
  const bytes = (/** @type {number} */ length) => new Uint8Array(stemmer.memory.buffer, buffer, length);
  return new TextDecoder().decode(bytes(stemmer.stem(buffer, new TextEncoder().encodeInto(word, bytes(128)).written)));
}
