// RIS, with the tags as EndNote and Zotero read them.

import { dateParts, familyName, isOthers, oneLine, pagesOf, yearOf } from "./item.js";

/** @import { Item, Name } from "./types.js" */

/** @type {Record<string, string>} by CSL type */
const TYPES = {
  "article-journal": "JOUR",
  "article-magazine": "MGZN",
  "article-newspaper": "NEWS",
  "paper-conference": "CONF",
  speech: "CPAPER",
  book: "BOOK",
  chapter: "CHAP",
  "entry-encyclopedia": "ENCYC",
  thesis: "THES",
  report: "RPRT",
  manuscript: "UNPB",
  pamphlet: "PAMP",
  patent: "PAT",
  dataset: "DATA",
  software: "COMP",
  webpage: "ELEC",
};

/** As "Family, Given, Suffix". RIS has no mark for a list that is cut short. @param {Name} name */
function person(name) {
  if (isOthers(name)) return "et al.";
  return name.literal ?? [familyName(name), name.given, name.suffix].filter(Boolean).join(", ");
}

/** @param {Item} item */
function record(item) {
  const type = Object.hasOwn(TYPES, item.type) ? TYPES[item.type] : "GEN";
  const isBook = type === "BOOK";
  const [year, month, day] = dateParts(item);
  const pages = pagesOf(item, "–");
  const [, first = pages, last] = /^([^–,]+)–([^–,]+)$/.exec(pages) ?? [];
  const tags = {
    TY: type,
    // Not ID, by which some readers take the record for the old dialect, where AB is a note.
    AN: item.id,
    LB: item["citation-key"],
    TI: item.title,
    ST: item["title-short"],
    AU: item.author?.map(person),
    // A book's A2 and T2 are those of its series.
    [isBook ? "A3" : "A2"]: item.editor?.map(person),
    A4: item.translator?.map(person),
    T2: item["container-title"] ?? item[isBook ? "collection-title" : "event-title"],
    // Readers differ on where the title of proceedings is, and take PY there for the year of the meeting.
    C3: type === "CONF" && item["container-title"],
    T3: !isBook && item["collection-title"],
    ET: item.edition,
    VL: item.volume,
    IS: item.issue,
    M1: item.number ?? item["collection-number"],
    SE: item["chapter-number"],
    SP: first,
    EP: last,
    M3: item.genre,
    PB: item.publisher,
    CY: item["publisher-place"],
    PY: yearOf(item),
    DA:
      month || (year && type === "CONF")
        ? [year, month, day].map((part) => (part ? String(part).padStart(2, "0") : "") + "/").join("")
        : "",
    DO: item.DOI,
    SN: [item.ISBN, item.ISSN],
    C2: type === "JOUR" && item.PMCID,
    UR: item.URL,
    LA: item.language,
    KW: item.keyword?.split(", "),
    AB: item.abstract,
    // Zotero reads "PMID: 1" in a note.
    N1: [
      item.note,
      item.PMID && "PMID: " + item.PMID,
      item.archive_location && `${item.archive ?? "Eprint"}: ${item.archive_location}`,
      item.annote,
    ],
  };
  const lines = Object.entries(tags).flatMap(([tag, values]) =>
    [values].flat().flatMap((value) => (value ? `${tag}  - ${oneLine(value)}\r\n` : [])),
  );
  return lines.join("") + "ER  - \r\n";
}

/** @param {Item[]} items */
export const ris = (items) => items.map(record).join("\r\n");
