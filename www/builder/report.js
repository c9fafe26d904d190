// The command's report, but for the columns and the warnings.

import { fill, h } from "../common/dom.js";
import { counted, t } from "./words.js";

/** @import { Reading, Report, Section } from "../build/types.js" */

/** A section stands for a run of files that are alike, and begins with the name of the first. @param {Section[]} runs @param {Report} report */
function fileEntries(runs, { files }) {
  let at = 0;
  const starts = runs.map(({ text }) => {
    const start = files.findIndex(
      ({ name }, i) => i >= at && [":", " and "].some((end) => text.startsWith(name + end)),
    );
    at = Math.max(at, start + 1);
    return start;
  });
  return runs.map(({ text, details }, i) => {
    const run = starts.includes(-1) ? [] : files.slice(starts[i], starts[i + 1]);
    const [first] = run;
    const file = run.length > 1 ? t("{file} and {n} more", { file: first.name, n: run.length - 1 }) : first?.name;
    const papers = counted(
      run.reduce((sum, { papers }) => sum + papers, 0),
      "paper",
    );
    const heading = first ? t("{file}: {format}, {papers}", { file, format: first.format, papers }) : text;
    const lines = details.filter(({ kind }) => kind !== "columns");
    return h("li", {}, h("strong", {}, heading), ...lines.map((line) => h("small", { lang: "en" }, line.text)));
  });
}

/** @param {Section} section @returns {HTMLElement} */
export const lineOf = ({ text, details }) =>
  details.length
    ? h("details", { lang: "en" }, h("summary", {}, text), ...details.map(lineOf))
    : h("p", { class: "hint", lang: "en" }, text);

/** @param {HTMLElement} container @param {Reading} reading */
export function showReport(container, { sections, report }) {
  const files = sections.filter(({ kind }) => kind === "file");
  const others = sections.filter(({ kind }) => !["file", "warning", "example"].includes(kind));
  fill(container, h("ul", "files", ...fileEntries(files, report)), ...others.map(lineOf));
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
      h("summary", {}, t("One paper, as the public will see it")),
      h("dl", {}, ...filled.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, textOf(value))])),
    ),
  );
}
