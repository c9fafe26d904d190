// Dropped and chosen files, read into memory: a File cannot be read again once it has changed on the disk.

/** @import { Source } from "./types.js" */

const SETTINGS = "papersift.toml";

/** @param {File} file @returns {Promise<Source>} */
export async function readFile(file) {
  const bytes = await file.arrayBuffer().catch((error) => {
    throw new Error(`${file.name}: cannot read it: ${error.message}`);
  });
  return { name: file.name, bytes };
}

/** @param {FileSystemEntry} entry @returns {Promise<Source>} */
async function readEntry(entry) {
  if (entry.isFile) {
    return readFile(await new Promise((...settle) => /** @type {FileSystemFileEntry} */ (entry).file(...settle)));
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const nextEntries = () => new Promise((...settle) => reader.readEntries(...settle));
  const files = [];
  for (let entries; (entries = await nextEntries()).length;) {
    // The builder passes over hidden files, so a repository's history need not be read.
    files.push(...(await Promise.all(entries.filter(({ name }) => !name.startsWith(".")).map(readEntry))));
  }
  return { name: entry.name, files };
}

/** Call it during the event, after which the items are gone. @param {DataTransfer} transfer */
export function readTransfer({ items }) {
  return Promise.all(
    [...items].flatMap((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? readEntry(entry) : file ? readFile(file) : [];
    }),
  );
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
