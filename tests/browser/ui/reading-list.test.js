import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { buildSite } from "../support/index.js";
import { LOCAL, PAPERS, UNLINKED } from "./papers.js";
import { becomes, button, downloaded, headingIs, isFocused, press, rows, titles, visit } from "./support.js";
import { marks, stored, upload, visitWith } from "./support.js";

// These two were saved by the first version. They are never to be changed: every later version must open them.
const SAVED = readFileSync(new URL("fixtures/reading-list-1.json", import.meta.url), "utf8");
const LINK = readFileSync(new URL("fixtures/shared-link-1.txt", import.meta.url), "utf8").trim();
const STARRED = ["Measuring orchid pollen", UNLINKED.title];

test("single keys star, dismiss, annotate and undo, and a reload keeps it all", async (t) => {
  const page = await visit(t, "?q=orchid");
  await headingIs(page, "30 papers");
  await press(page, "j", "s", "n");
  await page.keyboard.type("six jokes");
  await press(page, "Escape", "j", "x", "j", "s", "u");
  assert.deepEqual(await marks(page), ["star", "dismiss", ""]);
  await page.reload();
  await becomes(() => marks(page), ["star", "dismiss", ""]);
  assert.equal(await page.locator("textarea").inputValue(), "six jokes");
});

test("with decided papers hidden, each decision brings up the next paper", async (t) => {
  const page = await visit(t, "?q=orchid");
  await headingIs(page, "30 papers");
  const before = await titles(page);
  await press(page, "j", "x", "h");
  await becomes(() => isFocused(rows(page).first()), true);
  await press(page, "s");
  await becomes(async () => (await titles(page))[0], before[2]);
  assert.ok(await isFocused(rows(page).first()));
  await button(page, "Undo").click();
  assert.equal((await titles(page))[0], before[1]);
});

test("the single keys can be turned off", async (t) => {
  const page = await visit(t, "?q=orchid");
  await headingIs(page, "30 papers");
  await press(page, "j", "?");
  await page.getByLabel("Use single-key shortcuts").uncheck();
  await press(page, "Escape", "s");
  assert.deepEqual(await marks(page), ["", "", ""]);
});

test("two tabs see each other's stars, and neither overwrites the other", async (t) => {
  const page = await visit(t, "?q=orchid");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await button(rows(page).nth(0), "Star").click();
  await button(rows(other).nth(1), "Dismiss").click();
  for (const tab of [page, other]) await becomes(() => marks(tab), ["star", "dismiss", ""]);
});

test("a list stored by the first version opens", async (t) => {
  const page = await visitWith(t, SAVED, "?view=list");
  await becomes(() => titles(page), STARRED);
  assert.equal(await page.locator("textarea").inputValue(), "Ask about dry spells");
  await button(page, "Dismissed 1").click();
  await becomes(() => titles(page), ["Measuring violin resonance"]);
  await button(page, "With notes 2").click();
  await becomes(() => titles(page), [LOCAL.title, UNLINKED.title]);
});

test("after a rebuild an entry follows its paper, never passes to another, and is shown if it matches none", async (t) => {
  const site = buildSite([
    { ...UNLINKED, id: "renumbered" },
    { id: "orchid-0", title: "An unrelated paper under an old id" },
    { ...LOCAL, title: "Axolotl regeneration, revised" },
  ]);
  const page = await visitWith(t, SAVED, "?sort=title", { site });
  await becomes(() => marks(page), ["", "", "star"]);
  assert.equal(await rows(page).nth(1).locator("textarea").inputValue(), "For the reading group");
  await button(page, "Reading list 2").click();
  await becomes(() => titles(page), STARRED);
  await rows(page).first().getByText("it is not clear which paper").waitFor();
  assert.deepEqual(
    JSON.parse(await stored(page)).entries.map(({ id }) => id),
    ["renumbered", "orchid-0", "violin-0", "local"],
  );
});

test("a stored list that cannot be read is never destroyed", async (t) => {
  const newer = '{"papersiftList":2,"shelves":[]}';
  const page = await visitWith(t, newer, "?q=orchid");
  await button(rows(page).first(), "Star").click();
  assert.equal(await stored(page), newer);
  assert.match(await page.getByRole("alert").textContent(), /not saving/);

  const other = await visitWith(t, "{cut sho", "?q=orchid");
  await button(rows(other).first(), "Star").click();
  assert.equal(await stored(other, ":damaged"), "{cut sho");
  assert.equal(JSON.parse(await stored(other)).entries.length, 1);
});

test("a link made by the first version opens, and joins the reader's list only on request", async (t) => {
  const page = await visit(t, LINK);
  await becomes(() => titles(page), STARRED);
  assert.equal(await stored(page), null);
  await button(page, "Add to my reading list").click();
  await headingIs(page, "2 papers");
  assert.deepEqual(await titles(page), STARRED);
  assert.equal(new URL(page.url()).hash, "");
});

test("a shared link carries the stars to another browser, without the notes", async (t) => {
  const page = await visitWith(t, SAVED, "?view=list&q=private");
  await button(page, "Share link").click();
  const { search, hash } = new URL(await page.getByRole("textbox", { name: "Share link" }).inputValue());
  assert.equal(search, "?view=shared");
  const friend = await visit(t, search + hash);
  await button(friend, "Add to my reading list").click();
  await headingIs(friend, "2 papers");
  assert.deepEqual(await titles(friend), STARRED);
  assert.doesNotMatch(await stored(friend), /note/);
});

test("a link that was cut short says so", async (t) => {
  const page = await visit(t, LINK.slice(0, -6));
  assert.match(await page.getByRole("alert").textContent(), /not a whole reading list/);
});

test("a backup imports whole, and importing it twice changes nothing", async (t) => {
  const page = await visit(t, "?view=list");
  await upload(page, SAVED);
  await headingIs(page, "2 papers");
  await upload(page, SAVED);
  const backup = await downloaded(page, "Back up");
  const work = (text) => JSON.parse(text).entries.map(({ id, title, mark, note }) => [id, title, mark, note]);
  assert.deepEqual(work(backup), work(SAVED));
  await upload(page, backup);
  assert.deepEqual(work(await downloaded(page, "Back up")), work(SAVED));
  await upload(page, JSON.stringify(PAPERS));
  assert.match(await page.getByRole("dialog", { name: "list.json" }).textContent(), /not a whole reading list/);
});
