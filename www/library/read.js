// BibTeX, RIS, CSL-JSON or bare titles to works. Only what ranks or identifies is taken: no notes, tags or file paths.

import { parse as parseBibtex } from "@citation-js/plugin-bibtex/lib-mjs/input/file.js";
import { parse as parseTex } from "@citation-js/plugin-bibtex/lib-mjs/input/value.js";
import { parse as parseRis } from "@citation-js/plugin-ris/lib-mjs/ris.js";

/** @typedef {{ title: string, abstract?: string, doi?: string }} Work */
/** @typedef {{ works: Work[], skipped: number }} Reading `skipped` counts the entries that are broken or have no title */
/** @typedef {{ title?: unknown, abstract?: unknown, doi?: unknown }} Item */

const LONGEST = { title: 300, abstract: 1500, doi: 200 };
/** The tags of CSL's rich text, which Zotero also writes into RIS. */
const TAG = /<\/?(i|b|em|strong|sup|sub|sc|span|p|jats:\w+)\b[^<>]*>/gi;
const BIBTEX_ENTRY = /^(?=[ \t]*@\w+\s*[{(])/m;
const NO_WORK = /^\s*@(comment|string|preamble|xdata|set)\b/i;

/** @param {string | number | undefined} tex */
function fromTex(tex = "") {
  try {
    return parseTex(String(tex), "abstract");
  } catch {
    // A lone "$" is no reason to lose a paper.
    return String(tex).replace(/[{}]/g, "");
  }
}

/** Entry by entry, as the parser gives up at the first fault. @param {string} text @returns {Item[]} */
function bibtexItems(text) {
  const entries = text.split(BIBTEX_ENTRY).filter((entry) => BIBTEX_ENTRY.test(entry) && !NO_WORK.test(entry));
  return entries.flatMap((entry) => {
    try {
      // Zotero's keys may hold a space, and those of works without an author may be empty.
      return parseBibtex(entry.replace(/([{(])[^,={}]*,/, "$1key,").replace(/^%.*/gm, "")).map(({ properties }) => ({
        title: [properties.title, properties.subtitle].filter(Boolean).map(fromTex).join(": "),
        abstract: fromTex(properties.abstract),
        doi: fromTex(properties.doi),
      }));
    } catch {
      return {};
    }
  });
}

/** @param {string} text @returns {Item[]} */
function risItems(text) {
  return parseRis(text.slice(text.search(/^TY {2}- /m))).map((tags) => ({
    title: tags.TI ?? tags.T1 ?? tags.CT ?? tags.BT,
    abstract: tags.AB ?? tags.N2,
    doi: tags.DO,
  }));
}

/** CSL-JSON, or Zotero's own items as Better BibTeX writes them. @param {any} json @returns {Item[]} */
function jsonItems(json) {
  const items = [json.items ?? json].flat().filter((item) => typeof (item?.type ?? item?.itemType) === "string");
  return items.map((item) => ({ title: item.title, abstract: item.abstract ?? item.abstractNote, doi: item.DOI }));
}

/** @param {string} text @param {boolean} titles @returns {Item[]} */
function itemsIn(text, titles) {
  try {
    if (/^\s*(\[\s*[{\]]|\{\s*")/.test(text)) return jsonItems(JSON.parse(text));
    if (/^TY {2}- /m.test(text)) return risItems(text);
  } catch {
    return [];
  }
  if (BIBTEX_ENTRY.test(text)) return bibtexItems(text);
  // Markup, tables and binary files have lines too, and those are no titles.
  const isOther = /^\s*<|\t.*\t|","|[\0\ufffd]|^(%0 |PMID- )/m.test(text);
  return titles && !isOther ? (text.match(/\S.*/g) ?? []).map((title) => ({ title })) : [];
}

/** @param {unknown} value @param {keyof Item} kind */
function clean(value, kind) {
  const text = [value].flat().filter((part) => typeof part === "string");
  return text.join(" ").replace(TAG, "").replace(/\s+/g, " ").trim().slice(0, LONGEST[kind]) || undefined;
}

/** @param {string} text @param {boolean} titles whether a text in none of the formats is a title on each line @returns {Reading} */
export function readLibrary(text, titles) {
  const items = itemsIn(text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"), titles);
  const works = items.flatMap((item) => {
    const title = clean(item.title, "title");
    return title ? { title, abstract: clean(item.abstract, "abstract"), doi: clean(item.doi, "doi") } : [];
  });
  return { works, skipped: items.length - works.length };
}
