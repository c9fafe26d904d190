// Dropped and chosen files, read into memory: a File cannot be read again once it has changed on the disk.

import { fromEvent } from "file-selector";

/** @import { Source } from "./types.js" */

const SETTINGS = "papersift.toml";

/** @param {Source[]} sources @param {string} name */
function folderIn(sources, name) {
  const folder = sources.filter((source) => "files" in source).find((source) => source.name === name) ?? {
    name,
    files: [],
  };
  if (!folder.files.length) sources.push(folder);
  return folder.files;
}

/** @param {Event} event a drop, a paste, or the change of a file field */
export async function readSources(event) {
  /** @type {Source[]} */
  const sources = [];
  for (const file of /** @type {import("file-selector").FileWithPath[]} */ (await fromEvent(event))) {
    const path = (file.relativePath ?? "").replace(/^\.?\//, "");
    const folders = path.split("/").slice(0, -1);
    // The builder passes over hidden folders, so a repository's history need not be read.
    if (folders.slice(1).some((name) => name.startsWith("."))) continue;
    const bytes = await file.arrayBuffer().catch((error) => {
      throw new Error(`${path}: cannot read it: ${error.message}`);
    });
    folders.reduce(folderIn, sources).push({ name: file.name, bytes });
  }
  if (!sources.length) throw new Error("There is no file in it.");
  return sources;
}

/** A second download is called "papersift (1).toml". @param {Source} source */
const isSettings = ({ name }) => /^papersift\b.*\.toml$/i.test(name);

/**
 * Sets the settings apart from the lists. As for the command, those of the first folder count too.
 * @param {Source[]} sources
 * @param {boolean} hasChosen whether the owner has made choices, which a folder's settings must not undo
 */
export function splitOffSettings(sources, hasChosen) {
  const lists = sources.filter((source) => !isSettings(source));
  const inFolder = lists[0] && "files" in lists[0] ? lists[0].files.find(({ name }) => name === SETTINGS) : undefined;
  const settings = sources.find(isSettings) ?? (hasChosen ? undefined : inFolder);
  return { lists, toml: settings && "bytes" in settings ? decode(new Uint8Array(settings.bytes)) : undefined };
}

/** Windows' editors may save UTF-16. @param {Uint8Array} bytes */
function decode(bytes) {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${SETTINGS}: it is not in UTF-8; save it as that`);
  }
}
