// A reader's stars and notes survive other tabs, rebuilds, imports, slips of the hand and moved files.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSite, newPage, scratch } from "../support/index.js";
import { PAPERS } from "./papers.js";
import { becomes, button, downloaded, headingIs, listOf, marks, rows, stored, titles } from "./support.js";
import { assertAccessible, upload, visit, visitWith } from "./support.js";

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

/** Stars and notes the papers of these ids, and then opens the site as it is rebuilt from `after`. */
async function rebuilt(t, before, ids, after) {
  const page = await visit(t, "", { site: buildSite(before) });
  for (const id of ids) {
    const row = rows(page).nth(before.findIndex((paper) => paper.id === id));
    await button(row, "Star").click();
    await button(row, "Note").click();
    await page.keyboard.type("On " + id);
  }
  await becomes(async () => (await entries(page)).filter(({ build }) => build).length, ids.length);
  page.server.folders["/search/"] = buildSite(after);
  await page.reload();
  return page;
}

const notes = (page) => rows(page).evaluateAll((all) => all.map((row) => row.querySelector("textarea")?.value ?? ""));
const numbered = (papers) => papers.map((paper, n) => ({ ...paper, id: "NeurIPS25-00" + (n + 1) }));
const [MOTHS, BEETLES, SNAILS] = [
  ["Keynote", "Lamplight gathers nocturnal insects, whose numbers volunteers recorded throughout three summers."],
  ["Keynote", "Stridulation differs between beetle species, and cheap microphones distinguish them in woodland."],
  [
    "Weighing snails",
    "Gardeners underestimate molluscs: kitchen scales reveal surprising growth after heavy rainfall.",
  ],
].map(([title, abstract]) => ({ title, abstract }));

test("after a reordering and a new title, each note is on its own paper, also among namesakes", async (t) => {
  const after = numbered([{ ...SNAILS, title: "Quite another name for it" }, MOTHS, BEETLES]);
  const ids = ["NeurIPS25-002", "NeurIPS25-003"];
  const page = await rebuilt(t, numbered([MOTHS, BEETLES, SNAILS]), ids, after);
  await becomes(() => notes(page), ["On NeurIPS25-003", "", "On NeurIPS25-002"]);
  assert.equal(await page.locator("[part=review]").isVisible(), false);
});

test("where the evidence is unclear the reader is asked, and each answer stands", async (t) => {
  const titled = (...titles) => titles.map((title, n) => ({ id: String(n + 1), title }));
  const after = titled("PRISM: Weighing snails", "Lichens on slate roofs", "Counting moths");
  const page = await rebuilt(t, titled("PRISM: Weighing slugs", "Sorting beetles"), ["1", "2"], after);
  await page.getByText("2 papers of your list may have changed.").waitFor();
  assert.deepEqual(await marks(page), ["", "", ""]);
  await button(page, "Review").click();
  const dialog = page.getByRole("dialog", { name: "Which paper is it?" });
  await dialog.getByText("On 1").waitFor();
  await assertAccessible(page, "the question");
  await button(dialog, "PRISM: Weighing snails").click();
  await dialog.getByText("On 2").waitFor();
  await button(dialog, "None of these").click();
  await becomes(() => notes(page), ["On 1", "", ""]);
  page.server.folders["/search/"] = buildSite([...after, { id: "4", title: "A latecomer" }]);
  await page.goto(page.server.url + "search/?view=list");
  await rows(page).first().getByText("not in the collection").waitFor();
  assert.deepEqual(await notes(page), ["On 2", "On 1"]);
  assert.equal(await page.locator("[part=review]").isVisible(), false);
});

test('triage="auto" has stars only for a reader who has a list already', async (t) => {
  const body = '<paper-explorer triage="auto"></paper-explorer>';
  const newcomer = await visit(t, "", { body });
  await headingIs(newcomer, "123 papers");
  assert.equal(await button(newcomer, /Star|Reading list|For you/).count(), 0);
  const reader = await visitWith(t, listOf(...starred(PAPERS.slice(0, 2))), "?view=list", { body });
  await headingIs(reader, "2 papers");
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

test("an import continues a note that it begins with, and keeps both of two different ones", async (t) => {
  const noted = (...notes) =>
    listOf(...starred(PAPERS.slice(0, notes.length)).map((entry, i) => ({ ...entry, note: notes[i] })));
  const page = await visitWith(
    t,
    noted("Ask for data", "Ask for data, and code", "The proof is correct", "useful"),
    "?view=list",
  );
  await headingIs(page, "4 papers");
  const backup = noted("Ask for data, and code", "Ask for data", "The proof is not correct", "not useful");
  const expected = [
    "Ask for data, and code",
    "Ask for data, and code",
    "The proof is correct\nThe proof is not correct",
    "useful\nnot useful",
  ];
  for (let time = 0; time < 2; time++) {
    await upload(page, backup);
    await becomes(async () => (await entries(page)).map(({ note }) => note), expected);
  }
});

test("counts follow each decision", async (t) => {
  const page = await visitWith(t, listOf(...starred(PAPERS.slice(0, 3))), "?view=list");
  await button(rows(page).first(), "Dismiss").click();
  await headingIs(page, "2 papers");
  for (const name of ["Starred 2", "Dismissed 1", "Reading list 2"]) await button(page, name).waitFor();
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
  const [shared, ...others] = JSON.parse(await downloaded(page, "Save the starred papers")).entries;
  assert.deepEqual([shared.id, shared.note, others], [PAPERS[0].id, undefined, []]);
});

test("the first edit asks for persistent storage, and a list that is worth it prompts for a backup, once", async (t) => {
  const before = (page) =>
    page.addInitScript(() => (navigator.storage.persist = async () => (globalThis.asked = true)));
  const page = await visitWith(t, listOf(...starred(PAPERS.slice(0, 9))), "?q=orchid", { before });
  const [reminder, asked] = [page.locator("[part=reminder]"), () => page.evaluate(() => !!globalThis.asked)];
  await headingIs(page, "30 papers");
  assert.deepEqual([await reminder.isVisible(), await asked()], [false, false]);
  await button(rows(page).first(), "Star").click();
  await becomes(asked, true);
  assert.equal(JSON.parse(await downloaded(page, "Save a backup")).entries.length, 10);
  await page.reload();
  await button(rows(page).nth(1), "Star").click();
  assert.equal(await reminder.isVisible(), false);
});

test("the link is written to the clipboard during the click, before it is made", async (t) => {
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
    await page.getByRole("textbox", { name: "Share link" }).inputValue(),
  ]);
});
