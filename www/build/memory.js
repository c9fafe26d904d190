// Files in memory, which the builder finds as it finds those of a disk.
import { failure } from "./instance.js";

/** @typedef {import("./host.js").Host} Host */

/** @returns {never} */
function absent() {
  throw Object.assign(new Error("it is not among the files that were given"), { code: "ENOENT" });
}

const ignore = () => {};

/** A browser's. @type {Host} */
export const NO_DISK = {
  isWindows: false,
  showsStyles: false,
  entry: absent,
  list: absent,
  read: absent,
  realPath: absent,
  write: absent,
  makeFolder: absent,
  remove: absent,
  rename: absent,
  tryLock: absent,
  unlock: ignore,
  sleep: ignore,
  print: ignore,
  announce: ignore,
};

export class MemoryFiles {
  /** A file's bytes, or the names in a folder. @type {Map<string, Uint8Array | string[]>} */
  entries = new Map();

  /** @param {string[]} onDisk The paths that must not be hidden. */
  constructor(onDisk) {
    // "-" is standard input.
    this.reserved = new Set(["-", "", ".", "..", ...onDisk]);
  }

  /**
   * Returns its name in `folder`, which has a number if another file came first.
   *
   * @param {import("./types.js").Source} source
   */
  add(source, folder = "") {
    if (typeof source?.name !== "string") throw failure("usage", "a file in memory needs a name");
    const given = source.name.replaceAll("\\", "/");
    let name = given;
    for (let copy = 2; this.entries.has(folder + name) || this.reserved.has(folder + name); copy++) {
      name = given.replace(/(\.[^./]+)?(\.gz)?$/, ` (${copy})$&`);
    }
    const path = folder + name;
    this.entries.set(
      path,
      "files" in source ? source.files.map((file) => this.add(file, `${path}/`)) : bytesOf(source),
    );
    return name;
  }

  /**
   * `host`, with these files in front of its own.
   *
   * @param {Host} host
   * @returns {Host}
   */
  over(host) {
    const { entries } = this;
    return {
      ...host,
      entry(path, followLink) {
        if (!entries.has(path)) return host.entry(path, followLink);
        return Array.isArray(entries.get(path)) ? "folder" : "file";
      },
      list(path) {
        const names = entries.get(path);
        return Array.isArray(names) ? names : host.list(path);
      },
      read(path, limit) {
        const bytes = entries.get(path ?? "-");
        if (!(bytes instanceof Uint8Array)) return host.read(path, limit);
        if (bytes.length > limit) throw Object.assign(new Error("File too large"), { code: "EFBIG" });
        return bytes;
      },
      realPath: (path) => (entries.has(path) ? `memory:${path}` : host.realPath(path)),
    };
  }
}

/** @param {{ name: string, text?: string, bytes?: Uint8Array | ArrayBuffer }} source */
function bytesOf({ name, text, bytes }) {
  if (typeof text === "string") return new TextEncoder().encode(text);
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes?.byteLength === undefined) throw failure("usage", `${name} has neither text nor bytes`);
  return new Uint8Array(bytes);
}
