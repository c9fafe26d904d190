// Dropped and chosen files, read into memory: a File cannot be read again once it has changed on the disk.

import { fromEvent } from "file-selector";
import { t } from "./words.js";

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
      throw new Error(t("{file}: cannot read it: {cause}", { file: path, cause: error.message }));
    });
    folders.reduce(folderIn, sources).push({ name: file.name, bytes });
  }
  if (!sources.length) throw new Error(t("There is no file in it."));
  return sources;
}

/** A second download is called "papersift (1).toml". @param {Source} source */
const isSettings = ({ name }) => /^papersift\b.*\.toml$/i.test(name);

/**
 * Sets the settings apart from the lists. As for the command, those of the first folder count too.
 * @param {Source[]} sources
 */
export function splitOffSettings(sources) {
  const lists = sources.filter((source) => !isSettings(source));
  const inFolder = lists[0] && "files" in lists[0] ? lists[0].files.find(({ name }) => name === SETTINGS) : undefined;
  const settings = sources.find(isSettings) ?? inFolder;
  const toml = settings && "bytes" in settings ? decode(settings.bytes) : undefined;
  if (toml === null) throw new Error(t("{file}: it is not in UTF-8; save it as that", { file: SETTINGS }));
  return { lists, toml };
}

/** Null unless it is UTF-8, or the UTF-16 that Windows' editors may save. @param {Uint8Array | ArrayBuffer} content */
function decode(content) {
  const bytes = new Uint8Array(content);
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** The text of what may be a text or Markdown list. @param {Source} source */
export function textOf(source) {
  if ("files" in source || !/^[^.]*$|\.(txt|text|md|markdown)$/i.test(source.name)) return undefined;
  return "text" in source ? source.text : (decode(source.bytes) ?? undefined);
}

/** @param {Source[]} sources */
export const textListsOf = (sources) =>
  sources.flatMap((source) => {
    const text = textOf(source);
    return text === undefined ? [] : { name: source.name, text };
  });

/** The report names a sheet or a folder's file by its source and more. @param {string} file @param {Source} source */
export const isFrom = (file, { name }) => file.startsWith(name) && /^($|[/,: ])/.test(file.slice(name.length));
