// The programme's rules, which need no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { STRINGS as OFFLINE } from "../../../www/offline/strings.js";
import { book, rebook } from "../../../www/programme/bookings.js";
import { formatCalendar } from "../../../www/programme/calendar.js";
import { clash, slotsOf } from "../../../www/programme/slots.js";
import { STRINGS as PROGRAMME } from "../../../www/programme/strings.js";
import { clock } from "../../../www/programme/times.js";
import { nowAndNext } from "../../../www/programme/timetable.js";
import { linksTo } from "../../../www/programme/transfer.js";
import { eventsIn, saturday, sunday } from "./conference.js";

const at = (start, end, more) => ({ start: saturday(start), ...(end && { end: saturday(end) }), ...more });

function event(slot, title = "Tides") {
  const item = { paper: { title, authors: [] }, plan: { uid: "a" }, booking: book([slot])[0], slot };
  return eventsIn(formatCalendar([item], { where: () => "", base: "https://example.org/", now: 0 }))[0];
}

test("slots clash where they overlap and the reader cannot walk from one to the other", () => {
  for (const [one, other, expected] of [
    [at("10:00", "10:30", { room: "A" }), at("10:15", "10:45", { room: "B" }), true],
    [at("10:00", "10:30", { room: "A" }), at("10:30", "11:00", { room: "B" }), false],
    [at("10:00", "10:30"), at("10:00", "10:30"), true],
    [at("10:00", null, { room: "A" }), at("10:00", null, { room: "B" }), true],
    [at("10:00", "12:00", { room: "A" }), at("10:00", "12:00", { room: "A" }), false],
    [at("10:00", "12:00", { room: "A", board: "1" }), at("10:00", "12:00", { room: "B", board: "2" }), false],
    [at("10:00", "12:00", { room: "A", board: "1" }), at("10:30", "10:45", { room: "B" }), true],
    [
      at("10:00", "12:00", { room: "A", session: "Orals" }),
      at("10:00", "12:00", { room: "B", session: "Orals" }),
      true,
    ],
    [at("10:00", "10:30"), { start: "2026-03-28T09:15:00Z", end: "2026-03-28T09:45:00Z" }, true],
    [{ start: "2026-03-28" }, at("10:00", "10:30"), false],
  ]) {
    assert.deepEqual([clash(one, other), clash(other, one)], [expected, expected], JSON.stringify([one, other]));
  }
});

test("next is the coming round in every room, and a slot with no end lasts until another begins", () => {
  const span = (start, end) => saturday(start) + (end ? "/" + saturday(end) : "");
  const values = [span("09:00"), span("09:20", "09:40"), span("09:25", "11:00"), span("09:40", "10:00"), "2026-03-28"];
  const asAt = (time) => nowAndNext(values, Date.parse(saturday(time)));
  assert.deepEqual(asAt("09:10"), { now: [values[0]], next: [values[1], values[2]] });
  assert.deepEqual(asAt("09:40"), { now: [values[2], values[3]], next: [] });
  assert.deepEqual(asAt("11:00"), { now: [], next: [] });
});

test("a slot keeps its number through moves and withdrawals, and news is what differs from the last look", () => {
  const [oral, poster] = [at("10:00", "10:30", { room: "A" }), at("14:00", "16:00", { room: "F", board: "7" })];
  const summary = (bookings) => bookings.map(({ number, slot, news }) => [number, slot, news?.kind]);
  const later = at("17:00", "17:30", { room: "B" });
  const moved = rebook(book([oral, poster]), [poster, later]);
  assert.deepEqual(summary(moved), [
    [0, later, "moved"],
    [1, poster, undefined],
  ]);
  assert.deepEqual(rebook(moved, [poster, { ...later, room: "C" }])[0].news.was, oral);
  assert.deepEqual(summary(rebook(moved, [oral, poster])), summary(book([oral, poster])));
  assert.deepEqual(summary(rebook(moved, [poster]))[0], [0, later, "withdrawn"]);
  assert.deepEqual(summary(rebook(book([poster]), [oral, poster]))[1], [1, oral, "added"]);
  const respelt = { ...oral, start: "2026-03-28T09:00:00Z", session: "Renamed" };
  assert.equal(rebook(book([oral]), [respelt])[0].news, undefined);
});

test("an event is in UTC, floating or of whole days, as its slot is, and never ends before it starts", () => {
  const times = (start, end) => [event({ start, end }).dtstart, event({ start, end }).dtend];
  assert.deepEqual(times(saturday("23:00"), sunday("04:00")), ["2026-03-28T22:00:00Z", "2026-03-29T02:00:00Z"]);
  assert.deepEqual(times("2026-03-29T02:30:00", "2026-03-29T04:00"), ["2026-03-29T02:30:00", "2026-03-29T04:00:00"]);
  assert.deepEqual(times("2026-03-28"), ["2026-03-28", undefined]);
  assert.deepEqual(times("2026-03-28", "2026-03-31"), ["2026-03-28", "2026-04-01"]);
  assert.deepEqual(times(saturday("10:00"), saturday("09:00")), ["2026-03-28T09:00:00Z", undefined]);
});

test("any title comes out of a calendar as it went in", () => {
  const pieces = [...'a é,;:"\\n迁🐦\n', "END:VEVENT", "BEGIN:VALARM"];
  let seed = 7;
  const piece = () => pieces[(seed = (seed * 48271) % 2147483647) % pieces.length];
  for (let length = 0; length < 120; length++) {
    const title = `T${Array.from({ length }, piece).join("")}.`;
    assert.equal(event(at("10:00"), title).summary, title);
  }
  assert.equal(event(at("10:00"), "a\u0000b\rc").summary, "a b\nc");
});

test("a time is written as the venue's clock shows it, and what is no time stays as it stands", () => {
  const { when } = clock("en-GB", { own: false, years: false });
  assert.equal(when({ start: saturday("23:00"), end: sunday("04:00") }), "Sat 28 Mar, 23:00–Sun 29 Mar, 04:00");
  assert.equal(when({ start: "2026-03-29T02:30:00" }, false), "02:30");
  assert.equal(when({ start: "2026-13-01T10:00:00Z" }), "2026-13-01T10:00:00Z");
  assert.deepEqual(slotsOf([null, "x", { board: 7, room: {} }]), [{ board: "7" }]);
});

test("a long list takes several codes, which hold each paper once", () => {
  const stars = Array.from({ length: 300 }, (_, n) => ({ id: `10.1000/a,b.${n}`, title: `Tide ${n}` }));
  const links = linksTo("https://example.org/?view=schedule", stars);
  assert.ok(links.length > 1 && links.every(({ length }) => length <= 900));
  const ids = links
    .flatMap((link) => link.split("#stars=")[1].split(","))
    .map((item) => decodeURIComponent(item.slice(0, -4)));
  assert.deepEqual(
    ids,
    stars.map(({ id }) => id),
  );
});

test("every string has a Chinese form with the same placeholders", () => {
  const placeholders = (text) => text?.match(/\{\w+\}/g)?.sort() ?? typeof text;
  for (const { en, zh } of [PROGRAMME, OFFLINE]) {
    for (const key of Object.keys(en).filter((key) => !key.endsWith("One"))) {
      assert.deepEqual(placeholders(zh[key]), placeholders(en[key]), key);
    }
  }
});
