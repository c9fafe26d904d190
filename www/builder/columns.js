// The verdicts on the files' columns, gathered by name as the settings are.

/** @import { Column, Reading } from "./types.js" */

/** @param {string} file @param {string} column */
export const idOf = (file, column) => JSON.stringify([file, column]);

/** @param {Reading} reading @returns {Column[]} */
export function columnsOf(reading) {
  /** @type {Map<string, Column>} */
  const columns = new Map();
  for (const { file, name, becomes, rule, leftOut, exposes, default: unchosen } of reading.columns) {
    const column = columns.get(name) ?? { name, group: "spare", exposedIn: [], missingIn: [] };
    columns.set(name, column);
    column.guess ??= unchosen.becomes ?? undefined;
    column.becomes ??= becomes ?? undefined;
    if (unchosen.becomes) column.group = "read";
    else if (unchosen.private && column.group === "spare") column.group = "private";
    const isRefused = !becomes && rule !== "dropped";
    const reason = unchosen.leftOut ?? (isRefused ? leftOut : null);
    if (reason && (unchosen.private || !column.reason)) column.reason = reason;
    column.isHeldBack ||= isRefused;
    if (exposes) column.exposedIn.push(file);
    if (!becomes) column.missingIn.push(file);
  }
  for (const column of columns.values()) column.isHeldBack ||= !!column.reason && !column.guess;
  return [...columns.values()];
}
