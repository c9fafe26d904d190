// Nothing that may be private is published until the owner has agreed, for that column or those rows of that file.

import { ask } from "./dialog.js";
import { counted, listed, quoted, t } from "./words.js";

/** @import { Column, Reading, Risk, Row } from "./types.js" */

/** @type {Map<string, Set<string>>} by file */
const agreed = new Map();

/** @param {(file: string) => boolean} isGone */
export function forgetConsent(isGone) {
  for (const file of agreed.keys()) if (isGone(file)) agreed.delete(file);
}

/** @param {Column} column @param {string[]} files @returns {Risk} */
export const columnRisk = ({ name, reason = t("contact details") }, files) => ({
  name: quoted(name),
  why: t("papersift would leave {name} out ({reason}).", { name: quoted(name), reason }),
  places: files.map((file) => [file, "column " + name]),
});

/** @param {Row[]} rows @returns {Risk} */
export const rowRisk = (rows) => ({
  name: t("{papers} that would be held back", { papers: counted(rows.length, "paper") }),
  why: t("papersift would hold back {titles} ({reasons}).", {
    titles: listed(rows.map(({ title }) => quoted(title))),
    reasons: [...new Set(rows.map((row) => t(row.default?.why ?? "")))].join("; "),
  }),
  places: rows.map(({ file, place }) => [file, JSON.stringify(place)]),
});

/** All that the site as it is built publishes at a risk. @param {Reading} reading @param {Column[]} columns @returns {Risk[]} */
export function risksOf({ rows, doubts }, columns) {
  const released = rows.filter((row) => row.default && !row.heldBack);
  // Where single rows are the undecided ones, those are asked about by title.
  const isByRow = (/** @type {string} */ file) =>
    released.some((row) => row.file === file && ["not-accepted", "not-understood"].includes(row.default?.rule ?? ""));
  const undecided = doubts.filter(({ kind, file }) => kind === "undecided" && !isByRow(file));
  /** @type {Risk} */
  const submissions = {
    name: t("submissions that have no decision"),
    why: t("Nothing in {files} says that its papers were accepted.", {
      files: listed(undecided.map(({ file }) => file)),
    }),
    places: undecided.map(({ file }) => [file, "undecided"]),
  };
  const risks = [...columns.map((column) => columnRisk(column, column.exposedIn)), rowRisk(released), submissions];
  return risks.filter(({ places }) => places.length);
}

/** @param {Risk[]} risks */
export const namesOf = (risks) =>
  listed(
    risks.map(({ name }) => name),
    Infinity,
  );

/** @param {Risk[]} risks */
export async function askToPublish(risks) {
  const outcome = t("If you publish this, anyone who visits the site can read it, as it is written.");
  const question = t("Publish {names}?", { names: namesOf(risks) });
  if (!(await ask(question, [...risks.map(({ why }) => why), outcome], t("Publish anyway")))) return false;
  for (const [file, what] of risks.flatMap(({ places }) => places))
    agreed.set(file, (agreed.get(file) ?? new Set()).add(what));
  return true;
}

/**
 * A risk may also come from a dropped papersift.toml, from a choice that was made for another file, or from the list itself.
 * @param {Risk[]} risks
 */
export async function mayPublish(risks) {
  const unasked = risks.filter(({ places }) => places.some(([file, what]) => !agreed.get(file)?.has(what)));
  return !unasked.length || askToPublish(unasked);
}
