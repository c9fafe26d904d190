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
  // Zotero takes UNPB for a journal's article.
  manuscript: "MANSCPT",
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
  const [isBook, isChapter, isReport] = ["BOOK", "CHAP", "RPRT"].map((name) => name === type);
  const number = item.number ?? item["collection-number"];
  // SN holds one thing, which the type decides.
  const serial = isReport || type === "PAT" ? number : /^(JOUR|MGZN|NEWS|GEN)$/.test(type) ? item.ISSN : item.ISBN;
  const [year, month, day] = dateParts(item);
  const pages = pagesOf(item, "–");
  const [, first = pages, last] = /^([^–,]+)–([^–,]+)$/.exec(pages) ?? [];
  const tags = {
    TY: type,
    LB: item["citation-key"],
    TI: item.title,
    ST: item["title-short"],
    AU: item.author?.map(person),
    // A book's A2 and T2 are those of its series.
    [isBook ? "A3" : "A2"]: item.editor?.map(person),
    A4: item.translator?.map(person),
    T2: item["container-title"] ?? item[isBook || isReport ? "collection-title" : "event-title"],
    // Readers differ on where the title of proceedings is, and take PY there for the year of the meeting.
    C3: type === "CONF" && item["container-title"],
    T3: !isBook && !isReport && item["collection-title"],
    ET: item.edition,
    VL: item.volume,
    // A chapter's IS and M1 count the book's volumes.
    IS: !isChapter && item.issue,
    [isChapter ? "SV" : "M1"]: number !== serial && number,
    SE: item["chapter-number"],
    SP: first,
    EP: last,
    M3: item.genre ?? (item.type === "article" && "Preprint"),
    PB: item.publisher,
    // The CY of proceedings is where the meeting was.
    [type === "CONF" ? "C1" : "CY"]: item["publisher-place"],
    PY: yearOf(item),
    DA:
      month || (year && type === "CONF")
        ? [year, month, day].map((part) => (part ? String(part).padStart(2, "0") : "") + "/").join("")
        : "",
    DO: item.DOI,
    SN: serial,
    // The place in an archive, such as arXiv. It is not for a paper's id, which means nothing elsewhere.
    DB: item.archive,
    AN: item.archive_location,
    C2: type === "JOUR" && item.PMCID,
    UR: item.URL,
    LA: item.language,
    KW: item.keyword?.split(", "),
    AB: item.abstract,
    N1: [
      item.note,
      year ? item.status : "",
      ...["ISBN", "ISSN", "PMID"].map((name) => {
        const value = item[/** @type {"ISBN"} */ (name)];
        return value && value !== serial && `${name}: ${value}`;
      }),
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
