// The reading list as a place to work: searched, filtered, sorted, grouped, starred at once, shared, and with no host.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parse } from "csv-parse/sync";
import { PAPERS } from "./papers.js";
import { assertAccessible, becomes, button, downloaded, exported, field, headingIs, listOf } from "./support.js";
import { marks, press, rows, stored, titles, visit, visitWith } from "./support.js";

const fixture = (name) => readFileSync(new URL("fixtures/" + name, import.meta.url), "utf8").trim();
const titleOf = (id) => PAPERS.find((paper) => paper.id === id).title;
const star = (id, note) => ({ id, title: titleOf(id), mark: "star", note });
const GONE = { id: "gone", title: "A withdrawn orchid paper", mark: "star" };
const LIST = listOf(GONE, star("orchid-5"), star("violin-1", "Ask Priya"), star("orchid-2"), star("quasar-10"));
const lists = (page, ...ids) =>
  becomes(
    () => titles(page),
    ids.map((id) => (id === "gone" ? GONE.title : titleOf(id))),
  );

test("the field searches the list's papers and notes, and leaves the search of all papers as it was", async (t) => {
  const page = await visitWith(t, LIST, "?q=glacier&f.decision=Oral");
  await headingIs(page, "6 papers");
  await button(page, "Reading list 5").click();
  await headingIs(page, "5 papers");
  await field(page).fill("timbre");
  await lists(page, "violin-1");
  await field(page).fill("priya");
  await headingIs(page, "1 of 5 papers");
  await field(page).fill("orchid");
  await headingIs(page, "3 of 5 papers");
  assert.equal(new URL(page.url()).search, "?q=glacier&view=list&f.decision=Oral&list.q=orchid");
  await page.reload();
  await headingIs(page, "3 of 5 papers");
  await button(page, "Papers").click();
  await headingIs(page, "6 papers");
  assert.equal(await field(page).inputValue(), "glacier");
  await page.goBack();
  await button(page, "Search all papers instead").click();
  await becomes(async () => (await titles(page)).filter((title) => title.includes("orchid")).length, 6);
});

test("facets count the list alone, and filters, order and groups apply to it and to its export", async (t) => {
  const page = await visitWith(t, LIST, "?view=list");
  const area = page.getByRole("group", { name: "Area", exact: true }).locator("label");
  await becomes(async () => (await area.allTextContents()).sort(), ["acoustics 1", "astronomy 1", "botany 2"]);
  await page.getByLabel("Sort by").selectOption("rating");
  await lists(page, "violin-1", "orchid-2", "orchid-5", "quasar-10", "gone");
  await page.getByLabel("Group by").selectOption("decision");
  await lists(page, "orchid-5", "quasar-10", "violin-1", "orchid-2", "gone");
  assert.deepEqual(await page.locator("[part=group]").allTextContents(), ["Oral", "Poster", "Other"]);
  await page.getByRole("checkbox", { name: "botany" }).check();
  await headingIs(page, "2 of 5 papers");
  await assertAccessible(page, "a narrowed list");
  const saved = parse(await exported(page, "CSV"), { bom: true, columns: true });
  assert.deepEqual(
    saved.map(({ id }) => id),
    ["orchid-5", "orchid-2"],
  );
});

test("Star all stars every counted paper but the dismissed, and one Undo takes it back", async (t) => {
  const page = await visit(t, "?q=orchid");
  await button(rows(page).nth(0), "Star").click();
  await button(rows(page).nth(1), "Dismiss").click();
  await button(page, "Star all").click();
  await button(page, "Reading list 29").waitFor();
  assert.deepEqual(await marks(page), ["star", "dismiss", "star"]);
  await press(page, "u");
  await button(page, "Reading list 1").waitFor();
  assert.deepEqual(await marks(page), ["star", "dismiss", ""]);
});

test("a link carries a name, and the notes only while their box is ticked", async (t) => {
  const page = await visitWith(t, LIST, "?view=list");
  await button(page, "Share link").click();
  async function opened() {
    await page.getByText("Copy it again").waitFor();
    await becomes(() => button(page, "Copy").isEnabled(), true);
    const { search, hash } = new URL(await page.getByRole("textbox", { name: "Share link" }).inputValue());
    const friend = await visit(t, search + hash);
    await headingIs(friend, "Shared list: 5 papers");
    return friend;
  }
  await page.getByLabel("Name of the list").fill("<b>Thursday</b>");
  await page.getByLabel("Include my notes").check();
  const friend = await opened();
  assert.equal(await friend.locator(".banner .title").textContent(), "<b>Thursday</b>");
  assert.deepEqual(await friend.locator("[part=remark]").allTextContents(), ["Their note: Ask Priya"]);
  await button(friend, "Add to my reading list").click();
  await becomes(() => friend.locator("textarea").inputValue(), "Ask Priya");
  await page.getByLabel("Include my notes").uncheck();
  assert.equal(await (await opened()).locator("[part=remark]").count(), 0);
});

// Never to be changed: every later version must open them.
test("a link with a name and notes, and a list with prints, open as they were first written", async (t) => {
  const friend = await visit(t, fixture("shared-link-1-named.txt"));
  await lists(friend, "violin-1", "orchid-2");
  assert.equal(await friend.locator(".banner .title").textContent(), "Thursday");
  await friend.getByText("Their note: Ask Priya").waitFor();
  const page = await visitWith(t, fixture("reading-list-1-printed.json"), "?view=list");
  await lists(page, "violin-1", "orchid-2");
  assert.equal(await page.locator("textarea").inputValue(), "Ask Priya");
});

for (const [fault, intercept] of Object.entries({
  down: (reply, path) => void (reply.drop = !/(\/|widget\.js|explorer\.js|disk\.js)$/.test(path)),
  silent: (reply, path) => !/(\/|widget\.js|explorer\.js|disk\.js)$/.test(path) && new Promise(() => {}),
})) {
  test(`with the host ${fault}, the list is drawn from storage, and can be searched, noted and backed up`, async (t) => {
    const page = await visit(t, "?q=orchid");
    for (const n of [0, 1]) await button(rows(page).nth(n), "Star").click();
    const [older, newer] = await titles(page);
    page.server.intercept = intercept;
    await page.goto(page.server.url + "search/?view=list");
    await becomes(() => titles(page), [newer, older]);
    assert.match(await rows(page).first().textContent(), /Second Placeholder.*example\.org/);
    await button(rows(page).last(), "Note").click();
    await page.keyboard.type("Ask Priya");
    assert.match(await stored(page), /Ask Priya/);
    assert.equal(JSON.parse(await downloaded(page, "Back up")).entries[0].note, "Ask Priya");
    await field(page).fill("priya");
    await becomes(() => titles(page), [older]);
    if (fault === "silent") return;
    await page.getByText("The site cannot be reached").waitFor();
    assert.equal(await page.getByRole("alert").count(), 0);
    await assertAccessible(page, "a stored list");
    page.server.intercept = null;
    await button(page, "Try again").click();
    await rows(page).locator("[part=snippet]").waitFor();
  });
}
