// Who wrote a paper, and where it appeared.

import { h } from "./dom.js";

/** @import { Info, Shown } from "./types.js" */

/** The fields that a reference line stands for. An issue, or BibTeX's `number`, needs a volume. @param {Pick<Shown, "fields">} paper */
export function referenceFields({ fields }) {
  return ["venue", "volume", fields.volume ? (fields.issue ? "issue" : "number") : "", "pages", "year", "date"];
}

/**
 * As in "Weir Letters 12(3), 101–119, 2019". Empty without a venue, or if `[display] fields` leaves that out.
 * The static pages, which have no script, follow the same rule in src/site/pages/entry.rs.
 * @param {Pick<Shown, "fields">} paper
 * @param {Info} info
 */
export function referenceText(paper, { display }) {
  const { fields } = paper;
  const [venue, volume, issue, pages, year] = referenceFields(paper).map((name) =>
    [fields[name] ?? []].flat().join(", "),
  );
  if (!venue || display.fields?.includes("venue") === false) return "";
  const place = `${venue} ${volume}${issue && `(${issue})`}`.trim();
  return [place, pages.replace(/ *[-‐–—]+ */g, "–"), !venue.includes(year) && year].filter(Boolean).join(", ");
}

/** @param {string} name @param {Info} info */
export const isBold = (name, { display }) => !!display.bold?.includes(name);

/** @param {string} name @param {Info} info */
export const authorName = (name, info) => (isBold(name, info) ? h("b", {}, name) : name);

/** The first few authors, and any later ones in bold, with "…" for each gap. @param {Shown} paper @param {Info} info */
export function authorList({ authors }, info, most = Infinity) {
  const shown = authors.map((name, i) => (i < most || isBold(name, info) ? authorName(name, info) : "…"));
  return shown.flatMap((name, i) => (name === "…" && shown[i - 1] === name ? [] : [", ", name])).slice(1);
}
