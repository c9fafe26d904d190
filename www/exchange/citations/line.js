// A reference as a line of plain text, in the manner of APA.

import { familyName, isOthers, oneLine, pagesOf, yearOf } from "./item.js";

/** @import { Item, Name } from "./types.js" */

/** A longer list is cut before its last name. */
const MOST_NAMES = 20;

/** @param {unknown[]} parts @param {string} between */
const joined = (parts, between) => parts.filter(Boolean).join(between);

/** "Jean-Luc R" gives "J.-L. R.", and "JR" gives "J. R.". A script without capitals has no initials. */
const initials = (given = "") =>
  given
    .replace(/(?<!\S)\p{Lu}{2,3}(?!\S)/gu, (letters) => [...letters].join(" "))
    .replace(/(\p{Lu}\p{M}*)[\p{L}\p{M}'’]*\.?/gu, "$1.")
    .replace(/\.(?=\p{Lu})/gu, ". ");

/** @param {Name[]} names @param {boolean} inverted the family name first */
function people(names, inverted) {
  const texts = names.flatMap((name) => {
    if (isOthers(name)) return [];
    const [family, given] = [familyName(name), initials(name.given)];
    return (
      name.literal ?? joined([...(inverted ? [family, given] : [joined([given, family], " ")]), name.suffix], ", ")
    );
  });
  if (texts.length < names.length) return [...texts, "et al."].join(", ");
  const last = texts.pop();
  if (texts.length >= MOST_NAMES) return `${texts.slice(0, MOST_NAMES - 1).join(", ")}, … ${last}`;
  return joined([texts.join(", "), last], inverted || texts.length > 1 ? ", & " : " & ");
}

/** @param {Name[] | undefined} names @param {boolean} inverted */
const editors = (names, inverted) => names && `${people(names, inverted)} (${names.length > 1 ? "Eds." : "Ed."})`;

/** @param {Item} item */
export function referenceLine(item) {
  const { type, volume, issue, edition, publisher, DOI } = item;
  const container = item["container-title"] ?? item["event-title"];
  const pages = pagesOf(item, "–");
  const inBook = container && /^(chapter|paper-conference|entry)/.test(type);
  const inJournal = container && !inBook;
  const details = [
    edition && (/ed/i.test(edition) ? edition : /^\d+$/.test(edition) ? "ed. " + edition : edition + " ed."),
    volume && "Vol. " + volume,
    (issue ?? item.number) && "No. " + (issue ?? item.number),
    pages && (/[–,]/.test(pages) ? "pp. " : "p. ") + pages,
  ];
  const aside = details.some(Boolean) && `(${joined(details, ", ")})`;
  const kind = type === "thesis" && `[${joined([item.genre ?? "Thesis", publisher], ", ")}]`;
  const title = joined([item.title, !container && aside, kind], " ");
  const names = item.author ? people(item.author, true) : editors(item.editor, true);
  const year = `(${yearOf(item) || "n.d."})`;
  const sentences = [
    ...(names ? [names, year, title] : [title, year]),
    inBook && joined(["In", joined([item.author && editors(item.editor, false), container], ", "), aside], " "),
    inJournal && joined([container, joined([volume, issue && `(${issue})`], ""), pages], ", "),
    !inJournal && !kind && publisher,
    !container && item.archive_location && joined([item.archive, item.archive_location], ":"),
  ];
  const link = DOI ? DOI.replace(/^(?!https?:)/, "https://doi.org/") : item.URL;
  const text = sentences.map((sentence) => sentence && sentence.replace(/(?<![.?!。？！])$/, "."));
  return oneLine(joined([...text, link], " "));
}
