// The builder as WebAssembly, for a worker or Node. It hands over the files and the options; all else is Rust.
import { failure, inInstance } from "./instance.js";

/** @import { Given, Glue, Host, Receiver } from "./host.js" */
/** @typedef {import("./types.js").BuildOptions} BuildOptions */
/** @typedef {import("./types.js").Source} Source */
/**
 * @typedef {Omit<BuildOptions, "files" | "config"> & {
 *   files?: (Source | string)[], config?: BuildOptions["config"] | string, out?: string }} DiskOptions
 */

const SWITCHES = /** @type {const} */ (["singleFile", "map", "pages", "strict", "preview"]);

/** TOML has no null, and an option that is null is not given. @param {object} values */
const jsonOf = (values) => JSON.stringify(values, (_, value) => value ?? undefined);

/** @param {Source | string} source @returns {Given} */
function given(source) {
  if (typeof source === "string") return { name: source, isPath: true };
  if (typeof source?.name !== "string") throw failure("usage", "a file in memory needs a name");
  const { name } = source;
  return "files" in source ? { name, files: source.files.map(given) } : { name, bytes: bytesOf(source) };
}

/** @param {{ name: string, text?: string, bytes?: Uint8Array | ArrayBuffer }} source */
function bytesOf({ name, text, bytes }) {
  if (typeof text === "string") return new TextEncoder().encode(text);
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes?.byteLength === undefined) throw failure("usage", `${name} has neither text nor bytes`);
  return new Uint8Array(bytes);
}

/**
 * @param {Pick<DiskOptions, "files" | "records" | "config">} options
 * @param {Glue} glue
 * @returns {[Given[], Given | undefined]} the lists and the settings
 */
function inputOf({ files = [], records, config }, glue) {
  if (!Array.isArray(files)) throw failure("usage", "files must be an array");
  if (!files.length && !records) throw failure("usage", "give files or records to build from");
  if (records && (typeof records !== "object" || !(Symbol.iterator in records))) {
    throw failure("usage", "records must be an array, or another iterable, of objects");
  }
  const lists = (records ? [...files, { name: "records", text: JSON.stringify([...records]) }] : files).map(given);
  if (!config || typeof config === "string") return [lists, config ? given(config) : undefined];
  const isText = "toml" in config && Object.keys(config).length === 1;
  return [lists, given({ name: "settings", text: isText ? config.toml : glue.toToml(jsonOf(config)) })];
}

/** @param {URL | BufferSource} wasm `builder.wasm` */
export async function loadBuilder(wasm) {
  const module = await WebAssembly.compile(wasm instanceof URL ? await (await fetch(wasm)).arrayBuffer() : wasm);
  return {
    /**
     * @param {DiskOptions} options
     * @param {Host} [host] for paths
     * @returns {Promise<import("./types.js").BuildResult>}
     */
    async build({ files, records, config, onProgress, onRead, maxFiles, ...rest } = {}, host) {
      for (const name of SWITCHES) rest[name] = !!rest[name];
      const options = jsonOf({ ...rest, maxFiles: maxFiles == null ? null : Number(maxFiles) });
      const result = /** @type {import("./types.js").BuildResult} */ (/** @type {unknown} */ ({ files: [] }));
      /** @type {Receiver} */
      const receiver = {
        progress: (stage, done, total) => onProgress?.({ stage, done, total }),
        reading(json) {
          Object.assign(result, JSON.parse(json));
          onRead?.(JSON.parse(json));
        },
        preview(page, heading, lang, wasm, worker) {
          Object.assign(result, { preview: page.slice(), inline: { heading, lang, wasm: wasm.slice(), worker } });
        },
        file: (name, bytes) => void result.files.push({ name, bytes: bytes.slice() }),
      };
      const job = (/** @type {Glue} */ glue) =>
        glue.build(...inputOf({ files, records, config }, glue), options, receiver);
      result.report = JSON.parse(await inInstance(module, host, job));
      return result;
    },
    /** @type {import("./types.js").Builder["read"]} */
    read: async (options) =>
      JSON.parse(await inInstance(module, undefined, (glue) => glue.read(...inputOf(options, glue)))),
    /** @type {import("./types.js").Builder["patternOf"]} */
    patternOf: (entry) => inInstance(module, undefined, (glue) => glue.patternOf(JSON.stringify(entry))),
    /**
     * The command. Resolves to its exit code.
     *
     * @param {string[]} args
     * @param {Host} host
     */
    run: (args, host) => inInstance(module, host, (glue) => glue.run(args)),
  };
}
