// What it takes to run a site in Node: an engine with the site's index in it, and that engine's worker.
//
// A script has the whole computer here, so none of a site's is trusted. Its index goes into this package's engine.
import { createHash } from "node:crypto";
import { codeOf, damaged, fault } from "../client/faults.js";
import { nameOf, read, readFromDisk } from "./files.js";

/** @typedef {{ folder: string, wasm: Uint8Array<ArrayBuffer>, worker: string }} Build */

/** Today's engine cannot read format 1. All such sites have one worker, with this SHA-256, which can be trusted. */
const FORMAT_1_WORKER = "090a26e93c28dbc526aab7e2dd13e18b01ef96e1b498de91e21b0ce3c2e94eec";
const SECTIONS = ["papersift-stemmer", "papersift"];
const MODULES = ["extras", "fields", "suggest", "similar", "vocabulary"];
/** Holds the engine of a single-file site. */
const DATA_BLOCKS = /id="papersift-wasm">([^<]*)<\/script>\s*<script[^>]*id="papersift-worker">([^<]*)</;

/** @param {string} name */
const packaged = (name) => readFromDisk(new URL(`../pkg/${name}`, import.meta.url));

/** LEB128. @type {(number: number) => number[]} */
const sized = (number) => (number < 128 ? [number] : [(number % 128) + 128, ...sized(Math.floor(number / 128))]);

/**
 * @param {string} name
 * @param {ArrayBuffer | Uint8Array} content
 */
function customSection(name, content) {
  const body = Buffer.concat([Uint8Array.of(name.length), Buffer.from(name), new Uint8Array(content)]);
  return Buffer.concat([Uint8Array.of(0, ...sized(body.length)), body]);
}

/**
 * @param {URL} file Where the engine is from.
 * @param {Uint8Array<ArrayBuffer>} wasm
 * @param {Buffer} worker
 * @returns {Promise<Build>}
 */
async function buildOf(file, wasm, worker) {
  const [folder, script] = [new URL(".", file).href, worker.toString().trim()];
  if (createHash("sha256").update(script).digest("hex") === FORMAT_1_WORKER) return { folder, wasm, worker: script };
  const module = await WebAssembly.compile(wasm).catch(() => Promise.reject(damaged(nameOf(file))));
  const sections = SECTIONS.flatMap((name) =>
    WebAssembly.Module.customSections(module, name).map((content) => customSection(name, content)),
  );
  const modules = MODULES.map((name) => customSection(`papersift-${name}.wasm`, packaged(`${name}.wasm`)));
  return {
    folder,
    wasm: Buffer.concat([packaged("engine.wasm"), ...modules, ...sections]),
    worker: String(packaged("worker.js")),
  };
}

/** @param {unknown} error */
function unlessMissing(error) {
  if (codeOf(error) !== "network") throw error;
  return /** @type {Error} */ (error);
}

/**
 * The build that a site serves now.
 *
 * @param {URL} site A folder, or the page of a single-file site.
 * @param {AbortSignal} [signal]
 */
export async function currentBuild(site, signal) {
  const folder = new URL(site);
  folder.pathname = folder.pathname.replace(/\/?$/, "/");
  const manifestUrl = new URL("papersift.json", folder);
  const manifest = await read(manifestUrl, signal).catch(unlessMissing);
  if (manifest instanceof Error) {
    for (const page of [new URL("index.html", folder), site]) {
      const blocks = String(await read(page, signal).catch(unlessMissing)).match(DATA_BLOCKS);
      if (blocks) return buildOf(page, Buffer.from(blocks[1], "base64"), Buffer.from(blocks[2], "base64"));
    }
    throw fault("network", `${nameOf(site)} is not a site that \`papersift build\` wrote. ${manifest.message}`);
  }
  const [, name] = String(manifest).match(/"build":\s*"([0-9a-f]+)"/) ?? [];
  if (!name) throw damaged(nameOf(manifestUrl));
  const [engine, worker] = ["engine.wasm", "worker.js"].map((file) => new URL(`${name}/${file}`, folder));
  return buildOf(engine, ...(await Promise.all([read(engine, signal), read(worker, signal)])));
}
