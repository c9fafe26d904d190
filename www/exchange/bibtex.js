// BibTeX.

import { citation, familyFirst, oneLine } from "./reference.js";

/** @import { Reference } from "./reference.js" */

/** BibTeX counts braces even after a backslash, so they are written as commands. @type {Record<string, string>} */
const COMMANDS = {
  "\\": "textbackslash",
  "{": "textbraceleft",
  "}": "textbraceright",
  "~": "textasciitilde",
  "^": "textasciicircum",
  "<": "textless",
  ">": "textgreater",
};

/** @param {string} text */
function tex(text) {
  return oneLine(text).replace(/[\\{}~^<>&%$#_]/g, (sign) => (COMMANDS[sign] ? `{\\${COMMANDS[sign]}}` : "\\" + sign));
}

/** Braces keep whole a name that BibTeX would split or refuse. @param {string} name */
function author(name) {
  const text = tex(familyFirst(name));
  return / and |,.*,|,$/i.test(text) ? `{${text}}` : text;
}

/** As in "lovelace2026notes", with a number added where two would be alike. @param {Reference} reference @param {Set<string>} taken */
function citationKey(reference, taken) {
  const family = familyFirst(reference.authors[0] ?? "").split(",")[0];
  const word = /[a-z][a-z\d]{3,}/i.exec(reference.title)?.[0] ?? "paper";
  const { year } = citation(reference);
  const stem = (family ? family + year + word : word + year)
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^a-z\d]/g, "");
  let key = stem;
  for (let n = 2; taken.has(key); n++) key = `${stem}-${n}`;
  taken.add(key);
  return key;
}

/** @param {Reference[]} references */
export function bibtex(references) {
  /** @type {Set<string>} */
  const taken = new Set();
  const entries = references.map((reference) => {
    const { title, authors, keywords, abstract = "", note = "" } = reference;
    const { journal, venue, year, doi, url } = citation(reference);
    const key = citationKey(reference, taken);
    const type = !authors.length ? "misc" : journal ? "article" : venue ? "inproceedings" : "misc";
    const fields = {
      // The second pair of braces keeps the capitals of names and acronyms.
      title: `{${tex(title)}}`,
      author: authors.map(author).join(" and "),
      // Styles sort by this when there is no author.
      key: authors.length ? "" : key,
      [{ article: "journal", inproceedings: "booktitle", misc: "howpublished" }[type]]: tex(journal || venue),
      year: tex(year),
      doi: doi.replace(/[{}\\\s]/g, ""),
      url,
      keywords: tex(keywords.join(", ")),
      abstract: tex(abstract),
      // Unlike `note`, this is not printed in a bibliography.
      annote: tex(note),
    };
    const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}}` : []));
    return `@${type}{${key},\n${lines.join(",\n")}\n}\n`;
  });
  return entries.join("\n");
}
