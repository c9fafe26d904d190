// Node's files and streams, for the builder. www/build/host.d.ts has the contract.
import * as fs from "node:fs";
import { isatty } from "node:tty";
import { getSystemErrorMap } from "node:util";
import { fileLock } from "./lock.js";

/** The system's own words, where Node has others. @type {Record<string, string>} */
const WORDS = {
  EBUSY: "device or resource busy",
  EEXIST: "file exists",
  EISDIR: "is a directory",
  ELOOP: "too many levels of symbolic links",
  ENAMETOOLONG: "file name too long",
};
const CHUNK_BYTES = 1 << 16;

/** A failure of the system, worded as by the native command. @param {NodeJS.ErrnoException} error */
function reworded(error) {
  const { errno = 0 } = error;
  const [code, description] = getSystemErrorMap().get(errno) ?? [];
  if (!code || !description) return error;
  const words = WORDS[code] ?? description;
  // On Windows, the number is libuv's and not the system's.
  const number = process.platform === "win32" ? code : `os error ${-errno}`;
  return Object.assign(new Error(`${words[0].toUpperCase()}${words.slice(1)} (${number})`), { code });
}

/** @param {number} ms */
const sleep = (ms) => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

/**
 * Reads or writes once. Another process may have made a shared pipe or terminal non-blocking.
 *
 * @param {() => number} transfer
 */
function blocking(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      // So Windows ends a pipe.
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      sleep(2);
    }
  }
}

/** @type {import("../build/host.js").Host["read"]} */
function read(path, limit) {
  const file = path === undefined ? 0 : fs.openSync(path, "r");
  try {
    const chunks = [];
    // A pipe has no size.
    const { size } = fs.fstatSync(file);
    for (let length = 0; Math.max(size, length) <= limit;) {
      const chunk = Buffer.allocUnsafe(Math.min(Math.max(size - length, CHUNK_BYTES), 1 << 30));
      const count = blocking(() => fs.readSync(file, chunk));
      if (!count) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, count));
      length += count;
    }
    throw Object.assign(new Error("File too large"), { code: "EFBIG" });
  } finally {
    if (path !== undefined) fs.closeSync(file);
  }
}

/** @type {(stream: 1 | 2, text: string) => void} */
function write(stream, text) {
  // A console of Windows shows UTF-8 only through Node's own streams.
  if (isatty(stream)) return void (stream === 1 ? process.stdout : process.stderr).write(text);
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length;) at += blocking(() => fs.writeSync(stream, bytes, at));
}

/** @returns {import("../build/host.js").Host} */
export function nodeHost() {
  const { tryLock, renew, unlock } = fileLock();
  /** @type {<Args extends unknown[], Result>(action: (...args: Args) => Result) => (...args: Args) => Result} */
  const step =
    (action) =>
    (...args) => {
      try {
        renew();
        return action(...args);
      } catch (error) {
        throw reworded(/** @type {Error} */ (error));
      }
    };
  /** What a terminal shows while the builder is busy. The next line erases it. */
  let status = "";
  /** @param {string} next */
  const show = (next) => {
    if (status || next) write(2, `\r${" ".repeat(status.length)}\r${next}`);
    status = next;
  };
  return {
    isWindows: process.platform === "win32",
    showsStyles: isatty(1) && !process.env.NO_COLOR,
    entry: step((path, followLink) => {
      const found = (followLink ? fs.statSync : fs.lstatSync)(path);
      return found.isFile() ? "file" : found.isDirectory() ? "folder" : "other";
    }),
    list: step((folder) => fs.readdirSync(folder)),
    read: step(read),
    realPath: step((path) => fs.realpathSync.native(path)),
    write: step((path, bytes) => fs.writeFileSync(path, bytes)),
    makeFolder: step((path) => void fs.mkdirSync(path, { recursive: true })),
    remove: step((path, what) => {
      if (what === "tree") fs.rmSync(path, { recursive: true, force: true });
      else (what === "file" ? fs.unlinkSync : fs.rmdirSync)(path);
    }),
    rename: step(fs.renameSync),
    tryLock: step(tryLock),
    unlock,
    sleep,
    print: step((stream, line) => {
      show("");
      write(stream, `${line}\n`);
    }),
    showStatus: (text) => show(isatty(2) ? text : ""),
  };
}
