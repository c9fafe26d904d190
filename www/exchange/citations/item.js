// A paper as a CSL-JSON item, from which every form of citation is written.

import { safeUrl } from "../../common/links.js";

/** @import { Index, Shown } from "../../common/types.js" */
/** @import { Item, Name } from "./types.js" */

/** @typedef {Shown & { note?: string, record?: object | null }} Reference `record` is from `index.references` */

/** @param {string} text */
export const oneLine = (text) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** @param {Name} name */
export const isOthers = ({ literal }) => literal === "others";

/** With its particles, as in "van der Berg". @param {Name} name */
export function familyName(name) {
  const parts = [name["dropping-particle"], name["non-dropping-particle"], name.family];
  return parts.reduce(
    (/** @type {string} */ text, part) => (part ? text + (/[^'’-]$/.test(text) ? " " : "") + part : text),
    "",
  );
}

/** Year, month and day, as far as they are known. @param {Item} item */
export const dateParts = ({ issued }) => (issued?.["date-parts"]?.[0] ?? []).map(Number);

/** A number, or words such as "in press". @param {Item} item */
export const yearOf = (item) => String(dateParts(item)[0] ?? item.issued?.literal ?? "");

/** The pages with another dash in each range. @param {Item} item @param {string} dash */
export const pagesOf = ({ page = "" }, dash) => page.replace(/(?<=[\divxlc])\s*[-‐–—]+\s*(?=\w)/g, dash);

/**
 * The papers whole, each with its record. An entry of a reading list that has left the collection stays as it is.
 * @param {Index} index
 * @param {Shown[]} hits
 * @param {boolean} cited whether the records are needed
 * @returns {Promise<Reference[]>}
 */
export async function readReferences(index, hits, cited) {
  const ids = hits.map(({ id }) => id);
  const [papers, records] = await Promise.all([index.get(ids), cited ? index.references?.(ids) : []]);
  return hits.map((hit, i) => (hit.missing || !papers[i] ? hit : { ...papers[i], record: records?.[i] }));
}

/**
 * The last word is the family's: the build gives a record to any paper with a name for which that is wrong. A site of
 * format 1 or 2 has no such records, and for those the particles and the suffix are told too.
 * @param {string} name
 * @returns {Name}
 */
function splitName(name) {
  const [, given, family, suffix] = /^([^,]+?) ((?:\p{Ll}\S* )*\S+)(?: ([JS]r\.?|II+))?$/u.exec(name) ?? [];
  return family && !/ and /.test(name) ? { family, given, suffix } : { literal: name };
}

/** What the fields suggest, for a paper that has no record. @param {Reference} reference @returns {Partial<Item>} */
function guess({ fields, authors }) {
  /** @param {string} name */
  const field = (name) => {
    const value = Object.entries(fields).find(([key]) => key.toLowerCase() === name)?.[1];
    return typeof value === "string" || typeof value === "number" ? String(value) : "";
  };
  const [journal, venue, year] = [field("journal"), field("booktitle") || field("venue"), field("year")];
  const issue = field("issue") || (field("volume") && field("number"));
  return {
    type: journal || (venue && issue) ? "article-journal" : venue ? "paper-conference" : "document",
    author: authors.map(splitName),
    "container-title": journal || venue,
    volume: field("volume"),
    issue,
    page: field("pages"),
    issued: /^\d+$/.test(year) ? { "date-parts": [[+year]] } : year ? { literal: year } : undefined,
    DOI: field("doi"),
  };
}

/** @param {Reference} reference @returns {Item} */
export function itemOf(reference) {
  const { id, title, url, keywords, abstract, note, record } = reference;
  /** @type {Partial<Item>} */
  const known = record ?? guess(reference);
  const item = {
    id,
    type: "document",
    title,
    keyword: keywords.join(", "),
    abstract,
    ...known,
    // These characters would end a link early in BibTeX or Markdown.
    URL: safeUrl(known.URL ?? url)?.replace(/[{}\\<>\s]/g, encodeURIComponent),
    annote: note,
  };
  // CSL lets a volume or a page be a number.
  const entries = Object.entries(item).map(([name, value]) => [
    name,
    typeof value === "number" ? String(value) : value,
  ]);
  return Object.fromEntries(entries.filter(([, value]) => (Array.isArray(value) ? value.length : value)));
}

/** @param {Item[]} items */
export function cslJson(items) {
  // Pandoc and its like cite an item by its id.
  const keyed = items.map((item) => ({ ...item, id: item["citation-key"] ?? item.id, custom: undefined }));
  const taken = new Set();
  for (const item of keyed) item.id = unique(item.id, taken);
  return JSON.stringify(keyed, null, 2) + "\n";
}

/** With a number added where two would be alike, which to BibTeX they are in any case. @param {string} stem @param {Set<string>} taken */
export function unique(stem, taken) {
  let key = stem;
  for (let n = 2; taken.has(key.toLowerCase()); n++) key = `${stem}-${n}`;
  taken.add(key.toLowerCase());
  return key;
}
