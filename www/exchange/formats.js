// CSV and Markdown.

import { authorList } from "../common/byline.js";
import { itemOf, oneLine, yearOf } from "./citations/item.js";

/** @import { Reference } from "./citations/item.js" */

/** @param {unknown} value */
function cell(value) {
  if (typeof value === "number") return String(value);
  const items = [value ?? []].flat();
  const text = items.map((item) => (typeof item === "object" ? JSON.stringify(item) : item)).join("; ");
  // A spreadsheet would run these as formulas; after an apostrophe they are text.
  const inert = /^[\t\r\n]|^\s*[=+\-@＝＋－＠]/.test(text) ? "'" + text : text;
  return `"${inert.replaceAll('"', '""')}"`;
}

/** @param {Reference[]} references */
export function csv(references) {
  const own = /** @type {const} */ (["id", "title", "authors", "abstract", "keywords", "url", "note"]);
  const fields = [...new Set(references.flatMap((reference) => Object.keys(reference.fields)))].filter(
    (name) => name !== "_byline",
  );
  const header = [...own, ...fields.map((name) => (own.some((taken) => taken === name) ? "paper " + name : name))];
  const rows = references.map((reference) => {
    const values = new Map(Object.entries(reference.fields));
    return [...own.map((name) => reference[name]), ...fields.map((name) => values.get(name))];
  });
  // Without the byte order mark, Excel does not read the file as UTF-8.
  return "\ufeff" + [header, ...rows].map((row) => row.map(cell).join(",") + "\r\n").join("");
}

/** Nobody is bold, so names are text. */
const PLAIN = /** @type {import("../common/types.js").Info} */ ({ display: {} });

/** One line that Markdown shows as it is. @param {string} text */
function literal(text) {
  return oneLine(text)
    .replace(/[\\`*_[\]<>&#|~$]|^[-+=]/g, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2");
}

/** @param {Reference[]} references */
export function markdown(references) {
  const sections = references.map((reference) => {
    const { title, abstract = "", note = "" } = reference;
    const item = itemOf(reference);
    const { URL: url, "container-title": venue = "" } = item;
    const byline = [authorList(reference, PLAIN).join(""), `${venue} ${yearOf(item)}`.trim()]
      .filter(Boolean)
      .join(" · ");
    const quoted = note.split("\n").map(literal).filter(Boolean);
    const blocks = [
      url ? `## [${literal(title)}](<${url}>)` : `## ${literal(title)}`,
      literal(byline),
      literal(abstract),
      quoted.map((line) => "> " + line).join("\n>\n"),
    ];
    return blocks.filter(Boolean).join("\n\n") + "\n";
  });
  return sections.join("\n");
}
