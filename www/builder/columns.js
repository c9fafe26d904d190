// The verdicts on the files' columns, gathered by name as the settings are.

import { isRole } from "./settings.js";
import { t } from "./words.js";

/** @import { Column, Reading } from "./types.js" */

/** These a column has by its verdict. A field that only bears such a name has none of them. */
const CORE = ["id", "title", "abstract", "authors", "keywords", "url"];
/** Where files differ, a column stands in the first of its groups. @type {Column["group"][]} */
const GROUPS = ["read", "private", "unknown", "spare"];

/** @param {Reading["columns"][number]} verdict */
function roleOf({ role, becomes }) {
  if (!becomes) return undefined;
  return isRole(becomes) && (role !== "field" || !CORE.includes(becomes)) ? becomes : "";
}

/** @param {Reading} reading @returns {Column[]} */
export function columnsOf(reading) {
  /** @type {Map<string, Column>} */
  const columns = new Map();
  for (const verdict of reading.columns) {
    const { file, name, becomes, rule, leftOut, exposes, default: unchosen } = verdict;
    /** @type {Column} */
    const column = columns.get(name) ?? {
      name,
      group: "spare",
      values: new Map(),
      privateIn: [],
      exposedIn: [],
      missingIn: [],
    };
    columns.set(name, column);
    column.guess ??= unchosen.becomes ?? undefined;
    column.becomes ??= becomes ?? undefined;
    column.role ??= roleOf(verdict);
    const group = unchosen.becomes
      ? "read"
      : unchosen.private
        ? "private"
        : unchosen.rule === "unknown"
          ? "unknown"
          : "spare";
    if (GROUPS.indexOf(group) < GROUPS.indexOf(column.group)) column.group = group;
    const isRefused = !becomes && rule !== "dropped";
    const reason = unchosen.leftOut ?? (isRefused ? leftOut : null);
    if (reason && (unchosen.private || !column.reason)) column.reason = t(reason);
    column.isHeldBack ||= isRefused;
    for (const [value, count] of verdict.values) column.values.set(value, (column.values.get(value) ?? 0) + count);
    column.hasMore ||= !verdict.hasAllValues;
    if (unchosen.private) column.privateIn.push(file);
    if (exposes) column.exposedIn.push(file);
    if (!becomes) column.missingIn.push(file);
  }
  for (const column of columns.values()) column.isHeldBack ||= !!column.reason && !column.guess;
  return [...columns.values()];
}
