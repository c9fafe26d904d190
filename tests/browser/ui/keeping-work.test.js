// A reader's stars and notes survive other tabs, rebuilds, imports, slips of the hand and moved files.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSite, newPage, scratch } from "../support/index.js";
import { PAPERS } from "./papers.js";
import { becomes, button, downloaded, headingIs, listOf, marks, rows, stored, titles } from "./support.js";
import { upload, visit, visitWith } from "./support.js";

const starred = (papers) => papers.map(({ id, title }) => ({ id, title, mark: "star" }));
const entries = async (page) => JSON.parse(await stored(page)).entries;

async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await rows(other).first().waitFor();
  return other;
}

test("two tabs that each write before they see the other's edit keep both", async (t) => {
  const page = await visit(t, "?q=orchid");
  await button(rows(page).nth(2), "Star").click();
  const other = await secondTab(page);
  // The second tab's view of storage lags, as it does between processes.
  await other.evaluate(() => {
    const { getItem } = Storage.prototype;
    const stale = { ...localStorage };
    Storage.prototype.getItem = (key) => stale[key] ?? null;
    globalThis.catchUp = () => void (Storage.prototype.getItem = getItem);
    addEventListener(
      "storage",
      (event) => Storage.prototype.getItem === getItem || event.stopImmediatePropagation(),
      true,
    );
  });
  await button(rows(page).nth(0), "Star").click();
  await button(rows(page).nth(2), "Star").click();
  await rows(other)
    .nth(1)
    .locator(".dismiss")
    .evaluate((dismiss) => (dismiss.click(), globalThis.catchUp()));
  for (const tab of [page, other]) await becomes(() => marks(tab), ["star", "dismiss", ""]);
  assert.equal((await entries(page)).length, 2);
});

test("an edit in one tab leaves the other where it was", async (t) => {
  const page = await visitWith(t, listOf(...starred(PAPERS.slice(0, 30))), "?view=list");
  const row = page.getByRole("article", { name: PAPERS[14].title });
  await becomes(async () => (await page.mouse.wheel(0, 900), row.count()), 1);
  await row.evaluate((row) => row.scrollIntoView({ block: "center" }));
  const other = await secondTab(page);
  const { y } = await row.boundingBox();
  await button(rows(other).first(), "Star").click();
  await headingIs(page, "29 papers");
  await becomes(() => page.getByRole("article", { name: PAPERS[29].title }).count(), 0);
  await becomes(async () => Math.abs((await row.boundingBox()).y - y) < 2, true);
});

test("a mark follows a real identifier through a new title, and never a row number through a prefix", async (t) => {
  const site = buildSite([
    { id: "1", title: "PRISM: Counting moths by lamplight" },
    { id: "2", title: "PRISM: Sorting beetles by their song" },
    { id: "3", title: "PRISM: Weighing snails" },
    { id: "xK3vQ9aBcd", title: "Quite another name for it" },
  ]);
  const list = listOf(
    { id: "1", title: "PRISM: Sorting beetles by their song", mark: "star" },
    { id: "3", title: "PRISM: Weighing slugs", mark: "dismiss" },
    { id: "xK3vQ9aBcd", title: "Lichens on slate roofs", mark: "star", note: "Ask for the data" },
  );
  const page = await visitWith(t, list, "?sort=title", { site });
  await becomes(() => marks(page), ["", "star", ""]);
  assert.equal(await rows(page).nth(3).getAttribute("data-mark"), "star");
  assert.equal(await rows(page).nth(3).locator("textarea").inputValue(), "Ask for the data");
});

test("a double click dismisses one paper, and a mouse can undo", async (t) => {
  const page = await visit(t, "?q=orchid&hide=1");
  await headingIs(page, "30 papers");
  const before = await titles(page);
  await button(rows(page).first(), "Dismiss").dblclick();
  assert.deepEqual((await titles(page)).slice(0, 2), before.slice(1, 3));
  await page.getByLabel("Hide decided").uncheck();
  await button(rows(page).nth(1), "Dismiss").click();
  await button(page, "Undo").click();
  assert.deepEqual(await marks(page), ["dismiss", "", ""]);
});

test("an import keeps the longer draft of a note, and both of two different ones", async (t) => {
  const noted = (...notes) =>
    listOf(...starred(PAPERS.slice(0, notes.length)).map((entry, i) => ({ ...entry, note: notes[i] })));
  const page = await visitWith(
    t,
    noted("Ask for data.", "Ask for data, and code", "Read the proof again", "useful"),
    "?view=list",
  );
  await headingIs(page, "4 papers");
  const backup = noted("Ask for data, and code", "Ask for data.", "Read the second proof again", "not useful");
  const expected = [
    "Ask for data, and code",
    "Ask for data, and code",
    "Read the second proof again",
    "useful\nnot useful",
  ];
  for (let time = 0; time < 2; time++) {
    await upload(page, backup);
    await becomes(async () => (await entries(page)).map(({ note }) => note), expected);
  }
});

test("counts follow each decision, and suggestions leave out what is dismissed", async (t) => {
  const page = await visitWith(t, listOf(...starred(PAPERS.slice(0, 3))), "?view=list");
  await button(rows(page).first(), "Dismiss").click();
  await headingIs(page, "2 papers");
  for (const name of ["Starred 2", "Dismissed 1", "Reading list 2"]) await button(page, name).waitFor();
  await button(page, "More like my reading list").click();
  await headingIs(page, "More like my reading list");
  const [first] = await titles(page);
  await button(rows(page).first(), "Dismiss").click();
  assert.ok(!(await titles(page)).includes(first));
  await page.reload();
  await headingIs(page, "More like my reading list");
  assert.deepEqual(
    (await titles(page)).filter((title) => [first, PAPERS[2].title].includes(title)),
    [],
  );
});

test("a single file keeps its list when it is moved, and shares it as a file", async (t) => {
  const [built, unrelated] = [PAPERS.slice(0, 3), PAPERS.slice(3, 6)].map((papers) =>
    join(buildSite(papers, { flags: ["--single-file"] }), "index.html"),
  );
  const moved = join(scratch(), "papers.html");
  copyFileSync(built, moved);
  const page = await newPage(t);
  await page.goto(pathToFileURL(built).href);
  await button(rows(page).first(), "Star").click();
  await button(rows(page).first(), "Note").click();
  await page.keyboard.type("private");
  await page.goto(pathToFileURL(unrelated).href);
  await button(page, "Reading list 0").waitFor();
  await page.goto(pathToFileURL(moved).href);
  await button(page, "Reading list 1").click();
  await button(page, "Share list").click();
  assert.equal(await downloaded(page, "Save the starred papers"), listOf(...starred(PAPERS.slice(0, 1))));
});

test("the first edit asks for persistent storage, and a list that is worth it prompts for a backup, once", async (t) => {
  const before = (page) =>
    page.addInitScript(() => (navigator.storage.persist = async () => (globalThis.asked = true)));
  const page = await visitWith(t, listOf(...starred(PAPERS.slice(0, 9))), "?q=orchid", { before });
  const [reminder, asked] = [page.locator("[part=reminder]"), () => page.evaluate(() => !!globalThis.asked)];
  await headingIs(page, "30 papers");
  assert.deepEqual([await reminder.isVisible(), await asked()], [false, false]);
  await button(rows(page).first(), "Star").click();
  assert.ok(await asked());
  assert.equal(JSON.parse(await downloaded(page, "Save a backup")).entries.length, 10);
  await page.reload();
  await button(rows(page).nth(1), "Star").click();
  assert.equal(await reminder.isVisible(), false);
});

test("the link is written to the clipboard during the click, before its code has loaded", async (t) => {
  const before = (page) =>
    page.addInitScript(() => {
      let clicking = false;
      for (const capture of [true, false]) addEventListener("click", () => (clicking = capture), capture);
      navigator.clipboard.write = async ([item]) => {
        const during = clicking;
        globalThis.copied = [during, await (await item.getType("text/plain")).text()];
      };
    });
  const page = await visitWith(
    t,
    readFileSync(new URL("fixtures/reading-list-1-timed.json", import.meta.url), "utf8"),
    "?view=list",
    { before },
  );
  await headingIs(page, "1 paper");
  await button(page, "Share link").click();
  await page.getByText("Copied to the clipboard.").waitFor();
  assert.deepEqual(await page.evaluate(() => globalThis.copied), [
    true,
    await page.locator("dialog input").inputValue(),
  ]);
});
