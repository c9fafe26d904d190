// The command's report, but for the columns.

import { fill, h } from "../common/dom.js";

/** @import { Report } from "../build/types.js" */

/** Longer lists are counted in full, and shown in part. */
const SHOWN = 20;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} entries @param {number} [most] */
const someOf = (entries, most = SHOWN) =>
  entries.length > most ? [...entries.slice(0, most), `and ${entries.length - most} more`] : entries;

/** Here a tick does what the command needs a setting for. @param {string} note */
const asSentence = (note) => note.replace(/; `keep` under .*/, "").replace(/^./, (first) => first.toUpperCase());

/** @param {Report["files"][number]} file */
const skippedIn = ({ skipped }) =>
  Object.entries(skipped).map(([why, places]) => {
    const where = places.map((place) => Object.entries(place).flat().join(" "));
    return `Left out ${counted(places.length, "record")}: ${why} (${someOf(where, 5).join(", ")})`;
  });

/** @param {Report["files"]} files one, or the pages of a folder that has one for each paper */
function fileEntry(files) {
  const [{ name, format }] = files;
  const papers = files.reduce((sum, file) => sum + file.papers, 0);
  const notes = new Set(files.flatMap((file) => [...skippedIn(file), ...file.notes.map(asSentence)]));
  return h(
    "li",
    {},
    h("strong", {}, files.length > 1 ? `${name} and ${files.length - 1} more` : name),
    `: ${format}, ${counted(papers, "paper")}`,
    ...someOf([...notes]).map((note) => h("small", {}, note)),
  );
}

/** @param {Report["files"]} files */
function grouped(files) {
  /** @type {Map<unknown, Report["files"]>} */
  const groups = new Map();
  for (const file of files) {
    const key = file.papers === 1 && !Object.keys(file.skipped).length ? file.format : file;
    if (!groups.get(key)?.push(file)) groups.set(key, [file]);
  }
  return [...groups.values()];
}

/** @param {string} summary @param {string[]} lines */
const folded = (summary, lines) =>
  lines.length > 0 && h("details", {}, h("summary", {}, summary), ...someOf(lines).map((line) => h("p", "hint", line)));

/** @param {HTMLElement} container @param {Report} report */
export function showReport(container, { files, warnings, notes, derivedTitles, merged, ignored }) {
  const derived = derivedTitles ? [`Made ${counted(derivedTitles, "title")} from the abstracts`] : [];
  fill(
    container,
    h("ul", "files", ...grouped(files).map(fileEntry)),
    ...[...derived, ...notes.map(asSentence)].map((note) => h("p", "hint", note)),
    folded(`Merged ${counted(merged.length, "duplicate")}`, merged),
    folded(`Passed over ${counted(ignored.length, "file")}`, ignored),
    ...someOf(warnings).map((warning) => h("p", "caution", h("strong", {}, "Warning: "), warning)),
  );
}

/** @param {HTMLElement} container @param {Report} report */
export function showExample(container, { example }) {
  const { id, title, authors, abstract, keywords, url, fields } = example;
  const rows = [...Object.entries({ id, title, authors, abstract, keywords, url }), ...Object.entries(fields)];
  /** @type {(value: unknown) => string} */
  const textOf = (value) =>
    Array.isArray(value) ? value.map(textOf).join("; ") : typeof value === "string" ? value : JSON.stringify(value);
  const filled = rows.filter(([, value]) => value != null && textOf(value));
  fill(
    container,
    h(
      "details",
      { open: !!container.querySelector("[open]") },
      h("summary", {}, "One paper, as the public will see it"),
      h("dl", {}, ...filled.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, textOf(value))])),
    ),
  );
}
