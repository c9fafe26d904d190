// The owner's choices, as changes to papersift.toml.

import { parse, stringify } from "smol-toml";

/** @import { Column, Settings } from "./types.js" */

/** What a column can be, by the site's name for it. */
export const ROLES = {
  title: "Title",
  abstract: "Abstract",
  authors: "Authors",
  keywords: "Keywords",
  url: "Link",
  id: "Id",
  area: "Area",
  decision: "Decision",
  venue: "Venue",
  year: "Year",
  doi: "DOI",
  pdf: "PDF",
};

/** @param {string} [name] */
export const isRole = (name = "") => Object.hasOwn(ROLES, name);

/** Nothing if the text is no TOML; the build then says what is wrong with it. @param {string} toml */
export function parseSettings(toml) {
  try {
    return /** @type {Settings} */ (parse(toml));
  } catch {
    return undefined;
  }
}

/** @param {Settings} settings */
export const formatSettings = (settings) => stringify(settings).trimStart();

/** The settings tell columns apart by their letters and digits alone. @param {unknown} name */
const keyOf = (name) =>
  String(name)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "") || name;

/** @param {string[] | undefined} list @param {(string | undefined)[]} names */
const without = (list, ...names) =>
  [list ?? []].flat().filter((entry) => !names.some((name) => name !== undefined && keyOf(name) === keyOf(entry)));

/** @param {Settings} settings @param {string} name a column, which loses any role that was chosen for it */
const rolesWithout = ({ input }, name) =>
  Object.fromEntries(Object.entries(input?.columns ?? {}).filter(([, column]) => keyOf(column) !== keyOf(name)));

/** @param {Settings} settings @param {Settings["input"]} changes @returns {Settings} */
export function withInput(settings, changes) {
  const isSet = (/** @type {unknown} */ value) =>
    value !== undefined && (typeof value !== "object" || Object.keys(value ?? {}).length > 0);
  const entries = Object.entries({ ...settings.input, ...changes }).filter(([, value]) => isSet(value));
  return { ...settings, input: entries.length ? Object.fromEntries(entries) : undefined };
}

/** @param {Settings} settings @param {Settings["display"]} changes one that is false or empty is taken out @returns {Settings} */
export function withDisplay(settings, changes = {}) {
  const entries = Object.entries({ ...settings.display, ...changes }).filter(
    ([key, value]) => value || !(key in changes),
  );
  return { ...settings, display: entries.length ? Object.fromEntries(entries) : undefined };
}

/** @param {Settings} settings @param {Column} column */
export function untick(settings, { name, group }) {
  return withInput(settings, {
    columns: group === "read" ? { ...settings.input?.columns } : rolesWithout(settings, name),
    keep: without(settings.input?.keep, name),
    drop: [...without(settings.input?.drop, name), name],
  });
}

/** @param {Settings} settings @param {Pick<Column, "name" | "guess" | "isHeldBack">} column */
export function tick(settings, { name, guess, isHeldBack }) {
  return withInput(settings, {
    keep: isHeldBack ? [...without(settings.input?.keep, name), name] : (settings.input?.keep ?? []),
    drop: without(settings.input?.drop, name, guess),
  });
}

/**
 * @param {Settings} settings
 * @param {Pick<Column, "name" | "becomes" | "guess" | "isHeldBack">} column
 * @param {string} role empty for a field under the column's own name
 */
export function withRole(settings, column, role) {
  const { name, becomes, guess } = column;
  const columns = rolesWithout(settings, name);
  const wasChosen = settings.input?.columns?.[becomes ?? ""] !== undefined;
  if (role && role === guess) delete columns[role];
  else if (role) columns[role] = name;
  // Otherwise the command would guess the same again.
  else for (const old of [guess, wasChosen ? undefined : becomes]) if (old && isRole(old)) columns[old] ??= "";
  // Any role publishes the column. For a field of its own, that takes a tick.
  const { input } = tick(settings, { name, guess, isHeldBack: !role && column.isHeldBack });
  return withInput({ ...settings, input }, { columns });
}

/** The values that `[input.rows]` asks of a column, if it names it. @param {Settings} settings @param {string} name */
export function chosenRows({ input }, name) {
  const [, values] = Object.entries(input?.rows ?? {}).find(([column]) => keyOf(column) === keyOf(name)) ?? [];
  return values === undefined ? undefined : [values].flat().map(String);
}

/** As `[input.rows]` matches: in any case, and with a final `*` for any text. @param {string} value @param {string[]} chosen */
export function isAmong(value, chosen) {
  const [text, ...wanted] = [value, ...chosen].map((text) => text.trim().toLowerCase());
  return wanted.some((one) => (one.endsWith("*") ? text.startsWith(one.slice(0, -1)) : text === one));
}

/** @param {Settings} settings @param {string} name @param {string[] | undefined} values none for no choice by this column */
export function withRows(settings, name, values) {
  const others = Object.entries(settings.input?.rows ?? {}).filter(([column]) => keyOf(column) !== keyOf(name));
  return withInput(settings, { rows: Object.fromEntries(values ? [...others, [name, values]] : others) });
}

/**
 * @param {Settings} settings
 * @param {string[]} names the columns that are gone
 * @param {boolean} isPatternSpare
 * @param {Settings} kept what these name stays
 */
export function withoutColumns(settings, names, isPatternSpare, { input: kept = {} }) {
  const { keep, drop, columns = {}, rows = {}, pattern } = settings.input ?? {};
  const named = [kept.keep, kept.drop, Object.values(kept.columns ?? {}), Object.keys(kept.rows ?? {})].flat();
  const gone = without(names, ...named);
  const stays = (/** @type {string} */ name) => without([name], ...gone).length > 0;
  // A role that is given to no column undoes a guess, which was of any of the files.
  const isUsed = (/** @type {[string, string]} */ [role, name]) =>
    name ? stays(name) : !gone.length || kept.columns?.[role] === "";
  return withInput(settings, {
    keep: without(keep, ...gone),
    drop: without(drop, ...gone),
    columns: Object.fromEntries(Object.entries(columns).filter(isUsed)),
    rows: Object.fromEntries(Object.entries(rows).filter(([name]) => stays(name))),
    pattern: isPatternSpare ? kept.pattern : pattern,
  });
}
