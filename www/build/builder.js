// The builder as WebAssembly, for a worker or Node. It turns options into the command's arguments; all else is Rust.
import { failure, inInstance } from "./instance.js";
import { MemoryFiles, NO_DISK } from "./memory.js";

/** @typedef {import("./types.js").BuildOptions} BuildOptions */
/** @typedef {import("./types.js").Source} Source */
/**
 * @typedef {Omit<BuildOptions, "files" | "config"> & {
 *   files?: (Source | string)[], config?: BuildOptions["config"] | string, out?: string }} DiskOptions
 */

const SETTINGS = "papersift.toml";
const SWITCHES = ["singleFile", "map", "pages", "strict"];
const VALUES = ["layout", "maxFiles", "baseUrl", "out", "model"];

/** @param {Record<string, unknown>} options */
function flagsOf(options) {
  return Object.entries(options).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    if (value == null) return [];
    if (VALUES.includes(name)) return [`${flag}=${value}`];
    // A misspelt `config` would otherwise publish what it was meant to drop.
    if (!SWITCHES.includes(name)) throw failure("usage", `build has no option "${name}"`);
    return value ? [flag] : [];
  });
}

/** TOML has no null. @param {object} settings */
const jsonOf = (settings) => JSON.stringify(settings, (_, value) => value ?? undefined);

/**
 * The arguments that name the input and the settings, and the files in memory that they refer to.
 *
 * @param {Pick<DiskOptions, "files" | "records" | "config">} options
 * @param {import("./host.js").Glue} glue
 */
function inputOf({ files = [], records, config }, glue) {
  if (!Array.isArray(files)) throw failure("usage", "files must be an array");
  if (!files.length && !records) throw failure("usage", "give files or records to build from");
  if (records && (typeof records !== "object" || !(Symbol.iterator in records))) {
    throw failure("usage", "records must be an array, or another iterable, of objects");
  }
  const memory = new MemoryFiles(files.filter((file) => typeof file === "string"));
  const paths = files.map((file) => (typeof file === "string" ? file : memory.add(file)));
  if (records) paths.push(memory.add({ name: "records", text: JSON.stringify([...records]) }));
  if (!config || typeof config === "string") {
    return { memory, args: [...(config ? [`--config=${config}`] : []), "--", ...paths] };
  }
  const isText = "toml" in config && Object.keys(config).length === 1;
  // They take the place of a given folder's own settings, so that the file of synonyms is still beside them.
  const place = [`${paths[0]}/${SETTINGS}`].find((path) => memory.entries.has(path)) ?? SETTINGS;
  memory.entries.set(place, new TextEncoder().encode(isText ? config.toml : glue.toToml(jsonOf(config))));
  return { memory, args: [`--config=${place}`, "--", ...paths] };
}

/** @param {URL | BufferSource} wasm `builder.wasm` */
export async function loadBuilder(wasm) {
  const module = await WebAssembly.compile(wasm instanceof URL ? await (await fetch(wasm)).arrayBuffer() : wasm);
  return {
    /**
     * @param {DiskOptions} options Paths need a `host` with a disk.
     * @returns {Promise<import("./types.js").BuildResult>}
     */
    async build({ files, records, config, preview, onProgress, onRead, ...rest } = {}, host = NO_DISK) {
      const flags = flagsOf(rest);
      const { memory, args } = await inInstance(module, NO_DISK, (glue) => inputOf({ files, records, config }, glue));
      const result = /** @type {import("./types.js").BuildResult} */ (/** @type {unknown} */ ({ files: [] }));
      /** @type {import("./host.js").Receiver} */
      const receiver = {
        wantsPreview: !!preview,
        reading(json) {
          Object.assign(result, JSON.parse(json));
          onRead?.(JSON.parse(json));
        },
        preview: (page) => void (result.preview = page.slice()),
        file: (name, bytes) => void result.files.push({ name, bytes: bytes.slice() }),
      };
      /** @type {import("./host.js").Host} */
      const quiet = {
        ...memory.over(host),
        print() {},
        announce: (stage, done, total) => onProgress?.({ stage, done, total }),
      };
      result.report = JSON.parse(await inInstance(module, quiet, (glue) => glue.build([...flags, ...args], receiver)));
      return result;
    },
    /** @type {import("./types.js").Builder["read"]} */
    async read(options) {
      const { memory, args } = await inInstance(module, NO_DISK, (glue) => inputOf(options, glue));
      return JSON.parse(await inInstance(module, memory.over(NO_DISK), (glue) => glue.read(args)));
    },
    /**
     * The command. Resolves to its exit code.
     *
     * @param {string[]} args
     * @param {import("./host.js").Host} host
     */
    run: (args, host) => inInstance(module, host, (glue) => glue.run(args)),
  };
}
