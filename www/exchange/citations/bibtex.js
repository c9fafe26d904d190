// BibTeX, in the entry types that every style knows. src/paper/bibtex/ lays out the same entry for a paper's own page.

import { dateParts, familyName, isOthers, pagesOf, unique, yearOf } from "./item.js";
import { escaped, texTitle } from "./tex.js";

/** @import { Item, Name } from "./types.js" */

/** @type {Record<string, string>} by CSL type */
const TYPES = {
  "article-journal": "article",
  "article-magazine": "article",
  "article-newspaper": "article",
  "paper-conference": "inproceedings",
  book: "book",
  chapter: "incollection",
  "entry-encyclopedia": "incollection",
  thesis: "phdthesis",
  report: "techreport",
  manuscript: "unpublished",
  pamphlet: "booklet",
};
/** What each entry type calls the container and the publisher. @type {Record<string, string[]>} */
const PLACES = {
  article: ["journal"],
  inproceedings: ["booktitle"],
  incollection: ["booktitle"],
  phdthesis: ["howpublished", "school"],
  mastersthesis: ["howpublished", "school"],
  techreport: ["howpublished", "institution"],
};
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
/** The entry type says as much. */
const PLAIN_THESIS = /^(ph\.? ?d\.?|master['’]?s) thesis$/i;

/** @param {Item} item */
function entryType(item) {
  const type = Object.hasOwn(TYPES, item.type) ? TYPES[item.type] : "misc";
  // Every style wants an author, or for a book an editor.
  if (!item.author && !(type === "book" && item.editor)) return "misc";
  // As Google Scholar and DBLP have it, a preprint's server is its journal.
  if (item.type === "article" && item["container-title"]) return "article";
  if (type === "phdthesis" && /master|^m\.?(sc?|a)\b/i.test(item.genre ?? "")) return "mastersthesis";
  return type === "incollection" && !item["container-title"] ? "inbook" : type;
}

/** As "von Last, Jr, First". Braces keep whole what BibTeX would split. @param {Name} name */
function person(name) {
  if (isOthers(name)) return "others";
  const family = familyName(name);
  if (name.literal || !family || !name.given) {
    return `{${escaped(name.literal ?? [name.given, family, name.suffix].filter(Boolean).join(" "))}}`;
  }
  const parts = [family, name.suffix, name.given].flatMap((part) => (part ? escaped(part) : []));
  return parts.map((part) => (/,|(^| )and( |$)/i.test(part) ? `{${part}}` : part)).join(", ");
}

/** @param {Name[]} [names] */
const people = (names = []) => names.map(person).join(" and ");

/** The owner's, less what would end it or break `\cite`. @param {Item} item */
const ownKey = (item) => item["citation-key"]?.replace(/[\s\p{Cc},{}\\%#~"]/gu, "");

/** As in "lovelace2026notes". @param {Item} item */
function derivedKey(item) {
  const [first] = item.author ?? item.editor ?? [];
  const family = first && (first.literal ?? familyName(first));
  const word = /[a-z][a-z\d]{3,}/i.exec(item.title ?? "")?.[0] ?? "paper";
  return (family ? family + yearOf(item) + word : word + yearOf(item))
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^a-z\d]/g, "");
}

/** Styles print these through `\url` or as links, where a backslash would stay. @param {string} [text] */
const verbatim = (text = "") => text.replace(/[{}\\\s]/g, "");

/** @param {Item} item @param {string} key */
function entry(item, key) {
  const type = entryType(item);
  const [container = "howpublished", publisher = "publisher"] = PLACES[type] ?? [];
  const [year, month, day] = dateParts(item);
  const fields = {
    author: people(item.author),
    editor: people(item.editor),
    translator: people(item.translator),
    // Styles sort by this when there is no author.
    key: item.author || type === "book" ? "" : escaped(key),
    title: item.title && texTitle(item.title),
    shorttitle: escaped(item["title-short"]),
    [container]: escaped(item["container-title"] ?? item["event-title"]),
    eventtitle: item["container-title"] && escaped(item["event-title"]),
    series: escaped(item["collection-title"]),
    edition: escaped(item.edition),
    volume: escaped(item.volume),
    number: escaped(item.issue ?? item.number ?? item["collection-number"]),
    chapter: escaped(item["chapter-number"]),
    pages: escaped(pagesOf(item, "--")),
    type: item.genre && !PLAIN_THESIS.test(item.genre) ? texTitle(item.genre) : "",
    [publisher]: escaped(item.publisher),
    address: escaped(item["publisher-place"]),
    year: escaped(yearOf(item)),
    month: MONTHS[month - 1],
    // BibTeX has no day, and biblatex reads this.
    date: day ? [year, month, day].map((part) => String(part).padStart(2, "0")).join("-") : "",
    doi: verbatim(item.DOI),
    isbn: escaped(item.ISBN),
    issn: escaped(item.ISSN),
    pmid: verbatim(item.PMID),
    pmcid: verbatim(item.PMCID),
    eprint: verbatim(item.archive_location),
    archiveprefix: escaped(item.archive),
    url: item.URL,
    language: escaped(item.language),
    note: escaped(item.note ?? (year ? item.status : "")),
    keywords: escaped(item.keyword),
    abstract: escaped(item.abstract),
    // Unlike `note`, this is not printed in a bibliography.
    annote: escaped(item.annote),
    ...item.custom?.bibtex,
  };
  // A month is a macro, which the style spells.
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value ? `  ${name} = ${name === "month" ? value : `{${value}}`}` : [],
  );
  return `@${type}{${key},\n${lines.join(",\n")}\n}\n`;
}

/** @param {Item[]} items */
export function bibtex(items) {
  /** @type {Set<string>} */
  const taken = new Set();
  // The owner's keys are given out first, so that no derived one displaces them.
  const keys = items.map(ownKey).map((key) => key && unique(key, taken));
  const definitions = new Set(items.flatMap((item) => item.custom?.preamble ?? []));
  const preamble = [...definitions].map((code) => `@preamble{"${code}"}\n`).join("");
  return preamble + items.map((item, i) => entry(item, keys[i] || unique(derivedKey(item), taken))).join("\n");
}
