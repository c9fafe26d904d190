// An invented conference in Berlin, on the two days between which summer time begins.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import ICAL from "ical.js";
import { buildSite } from "../support/index.js";
import { becomes, button, rows } from "../ui/support.js";

export const saturday = (time) => `2026-03-28T${time}:00+01:00`;
export const sunday = (time) => `2026-03-29T${time}:00+02:00`;
const slot = (day, start, end, room, more) => ({ start: day(start), end: day(end), room, ...more });
const poster = (board) => slot(sunday, "14:00", "16:00", "Foyer", { session: "Posters", board });

export const LONG_TITLE =
  "Émigré birds; a study, C:\\dir of 迁徙的鸟类与它们在漫长旅途中所依赖的湿地和海岸 🐦 over forty long winters";

export const TALKS = [
  ["tides", "Tides in estuaries", slot(saturday, "10:00", "10:30", "Hall A", { session: "Water" }), poster("B10")],
  ["bees", "Counting bees", slot(saturday, "10:15", "10:45", "Hall B", { session: "Insects" })],
  ["ice", "Glacier flow from radar", slot(saturday, "10:30", "11:00", "Hall A", { session: "Water" })],
  ["moss", "Moss on old walls", poster("B9")],
  ["birds", LONG_TITLE, slot(sunday, "09:00", "09:30", "Hall <b>C</b>")],
  ["late", "A paper with no place yet"],
].map(([id, title, ...slots], n) => ({
  id,
  title,
  abstract: `We report on ${id} at length, in part ${n} of a series.`,
  authors: [`Ann ${id.toUpperCase()}`, "Bo Chen"],
  ...(slots.length && { slots, day: [...new Set(slots.map(({ start }) => start.slice(0, 10)))] }),
}));

/** The talks, with some changed by id. `null` withdraws one. */
export const revised = (changes) =>
  TALKS.flatMap((talk) => (changes[talk.id] === null ? [] : { ...talk, ...changes[talk.id] }));

let built;
export const conference = () => (built ??= buildSite(TALKS));

export const row = (page, title) => rows(page).filter({ has: page.locator("h3", { hasText: title }) });

/** Stars the rows whose titles have these words. */
export async function star(page, ...titles) {
  for (const title of titles) await row(page, title).locator(".star").click();
}

export async function openSchedule(page) {
  await button(page, "My schedule").click();
  await page.locator("[part=group]").first().waitFor();
}

/** Waits until the rows are these: the first word of each title, and then its lines of slots and marks. */
export function listIs(page, expected) {
  const read = (all) =>
    all.map((row) => [
      row.querySelector("h3").textContent.split(" ")[0],
      ...[...row.querySelectorAll(".slots > p")].map((line) => line.textContent.trim().replace(/\s+/g, " ")),
    ]);
  return becomes(() => rows(page).evaluateAll(read), expected);
}

/** The events of a calendar, as another parser reads them. */
export function eventsIn(text) {
  const lines = text.split("\r\n");
  assert.equal(lines.pop(), "");
  for (const line of lines)
    assert.ok(Buffer.byteLength(line) <= 75 && line.isWellFormed() && !/[\r\n]/.test(line), line);
  const names = ["uid", "summary", "location", "description", "dtstart", "dtend", "dtstamp", "sequence", "status"];
  const read = (event) =>
    Object.fromEntries(names.map((name) => [name, event.getFirstPropertyValue(name)?.toString()]));
  return new ICAL.Component(ICAL.parse(text)).getAllSubcomponents("vevent").map(read);
}

export async function savedEvents(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("[part=calendar]").click()]);
  assert.match(download.suggestedFilename(), /\.ics$/);
  return eventsIn(await readFile(await download.path(), "utf8"));
}
