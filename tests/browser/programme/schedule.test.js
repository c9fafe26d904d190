import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT, buildSite, madeUpPapers, newPage } from "../support/index.js";
import {
  PHONE,
  assertAccessible,
  becomes,
  button,
  field,
  headingIs,
  isFocused,
  parameter,
  rows,
  stored,
  visit,
} from "../ui/support.js";
import {
  LONG_TITLE,
  TALKS,
  conference,
  listIs,
  openSchedule,
  revised,
  row,
  saturday,
  savedEvents,
  star,
  sunday,
} from "./conference.js";

const attend = (t, path, { browser, ...options } = {}) =>
  visit(t, path, { site: conference(), browser: { timezoneId: "Asia/Tokyo", ...browser }, ...options });
const firstWords = async (page) =>
  (await rows(page).locator("h3").allTextContents()).map((title) => title.split(" ")[0]);

/** The site is rebuilt, and the reader comes back. */
async function redeploy(page, site, path = "?view=schedule") {
  page.server.folders["/search/"] = site;
  await page.goto(page.server.url + "search/" + path);
}

const CHANGES = {
  bees: null,
  tides: { slots: [TALKS[0].slots[1]], day: ["2026-03-29"] },
  ice: { id: "ice-2", slots: [{ start: sunday("11:00"), end: sunday("11:30"), room: "Hall D", session: "Water" }] },
};
let changedSite;
const changed = () => (changedSite ??= buildSite(revised(CHANGES)));

test("a site without slots loads nothing of the programme, and has no schedule", async (t) => {
  const page = await visit(t, "", { site: buildSite(madeUpPapers("first", 6)) });
  await headingIs(page, "6 papers");
  assert.equal(await button(page, "My schedule").count(), 0);
  assert.deepEqual(
    page.server.requests.filter(({ path }) => /programme|offline/.test(path)),
    [],
  );
});

test("a row says when and where, in the venue's time, and on request in the reader's", async (t) => {
  const page = await attend(t, "?q=tides");
  await listIs(page, [
    ["Tides", "Sat 28 Mar, 10:00–10:30 Hall A Water", "Sun 29 Mar, 14:00–16:00 Foyer Board B10 Posters"],
  ]);
  await button(page, "My time zone").click();
  const own = [
    ["Tides", "Sat 28 Mar, 18:00–18:30 GMT+9 Hall A Water", "Sun 29 Mar, 21:00–23:00 GMT+9 Foyer Board B10 Posters"],
  ];
  await listIs(page, own);
  await page.reload();
  await listIs(page, own);
});

test("the filters give a day, what is on now and what is next, and live in the address", async (t) => {
  const page = await attend(t, "", { before: (page) => page.clock.setFixedTime(saturday("10:20")) });
  await button(page, "Sun 29 Mar").click();
  await becomes(() => firstWords(page), ["Tides", "Moss", "Émigré"]);
  assert.ok(await isFocused(button(page, "Sun 29 Mar")));
  await button(page, "Now").click();
  await becomes(() => firstWords(page), ["Tides", "Counting"]);
  assert.deepEqual([parameter(page, "f.slots"), parameter(page, "f.day")], ["now", null]);
  await button(page, "Next").click();
  await becomes(() => firstWords(page), ["Tides", "Counting", "Glacier"]);

  await page.clock.setFixedTime(saturday("20:00"));
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await becomes(() => firstWords(page), ["Émigré"]);
  await button(page, "Next").click();
  await headingIs(page, "No papers found");
  await page.getByText("The programme goes on at Sun 29 Mar, 09:00.").waitFor();
});

test("the schedule lists the stars by time and board, and marks clashes while both stars stand", async (t) => {
  const page = await attend(t);
  await star(page, "no place", "Tides", "Moss", "Counting", "Émigré");
  await openSchedule(page);
  assert.equal(parameter(page, "view"), "schedule");
  await listIs(page, [
    ["Tides", "10:00–10:30 Hall A Water", "Clash with Counting bees"],
    ["Counting", "10:15–10:45 Hall B Insects", "Clash with Tides in estuaries"],
    ["Émigré", "09:00–09:30 Hall <b>C</b>"],
    ["Moss", "14:00–16:00 Foyer Board B9 Posters"],
    ["Tides", "14:00–16:00 Foyer Board B10 Posters"],
    ["A"],
  ]);
  assert.deepEqual(await page.locator("[part=group]").allTextContents(), ["Sat 28 Mar", "Sun 29 Mar", "No time given"]);
  await button(page, "Moss on old walls").click();
  await page.locator("[part=abstract]", { hasText: "We report on moss" }).waitFor();
  await star(page, "Counting");
  await becomes(() => page.locator("[part=clash]").count(), 0);
});

test("what has moved or been withdrawn is told once, and a calendar's events keep their UIDs", async (t) => {
  const page = await attend(t);
  await star(page, "Tides", "Counting", "Glacier", "Émigré");
  await openSchedule(page);
  const before = await savedEvents(page);
  assert.deepEqual(
    before.map(({ summary, dtstart, dtend, location }) => [summary, dtstart, dtend, location]),
    [
      ["Tides in estuaries", "2026-03-28T09:00:00Z", "2026-03-28T09:30:00Z", "Hall A"],
      ["Counting bees", "2026-03-28T09:15:00Z", "2026-03-28T09:45:00Z", "Hall B"],
      ["Glacier flow from radar", "2026-03-28T09:30:00Z", "2026-03-28T10:00:00Z", "Hall A"],
      [LONG_TITLE, "2026-03-29T07:00:00Z", "2026-03-29T07:30:00Z", "Hall <b>C</b>"],
      ["Tides in estuaries", "2026-03-29T12:00:00Z", "2026-03-29T14:00:00Z", "Foyer, Board B10"],
    ],
  );
  assert.equal(new Set(before.map(({ uid }) => uid)).size, 5);

  await redeploy(page, changed(), "");
  await button(page, "Show").click();
  const kept = [
    ["Counting", "10:15–10:45 Hall B Insects", "Withdrawn"],
    ["Émigré", "09:00–09:30 Hall <b>C</b>"],
    ["Glacier", "11:00–11:30 Hall D Water"],
    ["Tides", "14:00–16:00 Foyer Board B10 Posters"],
  ];
  await listIs(page, [
    ["Tides", "10:00–10:30 Hall A Water", "Withdrawn"],
    ...kept.with(2, [...kept[2], "Moved from Sat 28 Mar, 10:30–11:00, Hall A"]),
  ]);
  await page.getByText("3 changes since you last looked").waitFor();
  assert.deepEqual(
    (await savedEvents(page)).map(({ uid, status, sequence }) => [uid, status, sequence]),
    [
      [before[0].uid, "CANCELLED", "1"],
      [before[1].uid, "CANCELLED", "1"],
      [before[3].uid, "CONFIRMED", "0"],
      [before[2].uid, "CONFIRMED", "1"],
      [before[4].uid, "CONFIRMED", "0"],
    ],
  );
  await page.reload();
  await listIs(page, kept);
  assert.equal(await page.locator("[part=changes]").count(), 0);

  await redeploy(page, conference());
  await row(page, "Glacier").getByText("from Sun 29 Mar, 11:00–11:30, Hall D").waitFor();
});

test("with the host down, the schedule and its calendar come from what is stored", async (t) => {
  const page = await attend(t);
  await star(page, "Moss", "Glacier");
  page.server.intercept = (reply, path) => (reply.drop = /\.(wasm|bin|json)$/.test(path));
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await redeploy(page, conference());
  await listIs(page, [
    ["Glacier", "10:30–11:00 Hall A Water"],
    ["Moss", "14:00–16:00 Foyer Board B9 Posters"],
  ]);
  assert.equal((await savedEvents(page)).length, 2);
});

test("a stored schedule of version 1 opens with its news and its UIDs", async (t) => {
  const frozen = (name) => readFileSync(join(ROOT, "tests/frozen", name), "utf8");
  const page = await attend(t);
  await star(page, "Glacier");
  const key = `papersift:list:${new URL(page.url()).host}/search:programme`;
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, frozen("schedule-1.json")]);
  await redeploy(page, conference());
  await listIs(page, [["Glacier", "10:30–11:00 Hall A Water", "Moved from Hall Z"]]);
  assert.equal((await savedEvents(page))[0].uid, "0123456789abcdef-0@papersift");
});

test("the code's link takes the stars to a phone, but for one whose id has passed to another paper", async (t) => {
  const laptop = await attend(t);
  await star(laptop, "Moss", "Émigré", "Counting");
  await openSchedule(laptop);
  await button(laptop, "QR code").click();
  await laptop.getByRole("img", { name: "QR code" }).waitFor();
  const link = await laptop.getByRole("dialog").getByRole("link").getAttribute("href");

  const phone = Object.assign(await newPage(t, PHONE), { server: laptop.server });
  await phone.goto(link.replace("bees.", "ice."));
  await phone.getByRole("alert").getByText("1 paper was not found").waitFor();
  assert.equal(await stored(phone), null);
  await button(phone, "Add 2 papers to my list").click();
  await becomes(() => firstWords(phone), ["Émigré", "Moss"]);
  assert.equal(new URL(phone.url()).hash, "");
});

test("a single file has the programme, and its other bundles, from the disk", async (t) => {
  const page = await newPage(t);
  await page.goto(pathToFileURL(join(buildSite(TALKS, { flags: ["--single-file"] }), "index.html")).href);
  await star(page, "Moss");
  await openSchedule(page);
  await listIs(page, [["Moss", "14:00–16:00 Foyer Board B9 Posters"]]);
  await button(page, "Export").click();
  await page.getByRole("dialog").waitFor();
  assert.deepEqual(page.errors, []);
});

test("a site of very few files has the programme inside its one script", async (t) => {
  const page = await attend(t, "?q=moss", { site: buildSite(TALKS, { flags: ["--max-files", "11"] }) });
  await listIs(page, [["Moss", "Sun 29 Mar, 14:00–16:00 Foyer Board B9 Posters"]]);
  assert.deepEqual(
    page.server.requests.filter(({ status }) => status === 404),
    [],
  );
});

test("a Chinese page has the programme in Chinese", async (t) => {
  const page = await attend(t, "?q=moss", { body: "<paper-explorer></paper-explorer>", lang: "zh" });
  await listIs(page, [["Moss", "3月29日周日, 14:00–16:00 Foyer 展板 B9 Posters"]]);
});

test("a phone shows four papers at once", async (t) => {
  const page = await attend(t, "", { browser: PHONE });
  await headingIs(page, "6 papers");
  const { y, height } = await rows(page).nth(3).boundingBox();
  assert.ok(y + height <= PHONE.viewport.height, `${y + height}`);
});

for (const browser of [{ colorScheme: "light" }, { colorScheme: "dark", viewport: { width: 320, height: 700 } }]) {
  test(`the programme passes axe and fits the width, in ${browser.colorScheme}`, async (t) => {
    const page = await attend(t, "", { browser, before: (page) => page.clock.setFixedTime(saturday("10:20")) });
    async function check(view) {
      await page.evaluate(() => scrollTo(0, 0));
      await assertAccessible(page, view);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
    }
    await star(page, "Tides", "Counting", "Glacier");
    await button(page, "Now").click();
    await field(page).fill("report");
    await headingIs(page, "2 papers");
    await check("now");
    await openSchedule(page);
    await check("clashes");
    await redeploy(page, changed());
    await page.locator("[part=changes]").waitFor();
    await check("changes");
    await button(page, "QR code").click();
    await check("code");
  });
}
