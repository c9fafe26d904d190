// What becomes of each column, and which private ones the settings publish.

/** @import { Column, Reading, Readings } from "./types.js" */

/** The report's reason for a column in `drop`. */
const DROPPED = "as configured";
/** The report's note on a column that is published without some of its values. */
const WITHHELD = /^left out \d+ values? of "(.*)": contact details/s;

/** @param {Reading} reading */
const withheldBy = ({ report }) =>
  new Set(report.files.flatMap(({ name, notes }) => notes.map((note) => idOf(name, note.match(WITHHELD)?.[1]))));

/** @param {string} file @param {string | undefined} column */
export const idOf = (file, column) => JSON.stringify([file, column]);

/** @param {Readings} readings @returns {Column[]} */
export function columnsOf({ chosen, unchosen }) {
  /** @type {Map<string, Column>} */
  const columns = new Map();
  /** @param {string} name */
  function named(name) {
    const column = columns.get(name) ?? { name, group: "spare", exposedIn: [], missingIn: [] };
    columns.set(name, column);
    return column;
  }

  const guarded = new Set();
  for (const { file, name, becomes, leftOut, private: isPrivate } of unchosen.columns) {
    const column = named(name);
    column.guess ??= becomes ?? undefined;
    if (becomes) column.group = "read";
    if (!becomes) column.reason ??= leftOut ?? undefined;
    if (isPrivate) {
      guarded.add(idOf(file, name));
      column.reason = leftOut ?? undefined;
      if (column.group === "spare") column.group = "private";
    }
  }

  // Naming a column in the settings also publishes the single values that were held back from it.
  const [withheld, stillWithheld] = [withheldBy(unchosen), withheldBy(chosen)];
  for (const { file, name, becomes, leftOut } of chosen.columns) {
    const [column, id] = [named(name), idOf(file, name)];
    if (becomes) {
      column.becomes ??= becomes;
      if (guarded.has(id) || (withheld.has(id) && !stillWithheld.has(id))) column.exposedIn.push(file);
    } else {
      column.missingIn.push(file);
      if (leftOut && leftOut !== DROPPED) column.reason ??= leftOut;
      column.isHeldBack ||= leftOut !== DROPPED;
    }
  }
  for (const column of columns.values()) column.isHeldBack ||= !!column.reason && !column.guess;
  return [...columns.values()];
}
