// The command's report, but for the columns.

import { fill, h } from "../common/dom.js";
import { part } from "./parts.js";

/** @import { Report, Section } from "../build/types.js" */

/** @param {Section} file */
function fileEntry({ text, details }) {
  const lines = details.filter(({ kind }) => kind !== "columns");
  return h("li", {}, h("strong", {}, text), ...lines.map((line) => h("small", {}, line.text)));
}

/** @param {Section} section @returns {HTMLElement} */
const lineOf = ({ text, details }) =>
  details.length ? h("details", {}, h("summary", {}, text), ...details.map(lineOf)) : h("p", "hint", text);

/** @param {HTMLElement} container @param {Section[]} sections */
export function showReport(container, sections) {
  const files = sections.filter(({ kind }) => kind === "file");
  const others = sections.filter(({ kind }) => !["file", "warning", "example"].includes(kind));
  fill(container, h("ul", "files", ...files.map(fileEntry)), ...others.map(lineOf));
}

/** They stand beside the preview, where what they doubt can be seen. @param {Section[]} sections */
export function showDoubts(sections) {
  const warnings = sections.filter(({ kind }) => kind === "warning");
  part("doubts").hidden = !warnings.length;
  fill(part("doubt-list"), ...warnings.map(({ text, details }) => h("li", {}, text, ...details.map(lineOf))));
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
