// The attributes with which an owner says what an element shows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "csv-parse/sync";
import { buildSite } from "../support/index.js";
import { assertAccessible, becomes, button, exported, field, headingIs, listOf, options } from "./support.js";
import { parameter, press, rows, titles, visit, visitWith } from "./support.js";

const PAPERS = Array.from({ length: 24 }, (_, n) => ({
  id: "p" + n,
  title: `${n % 2 ? "Tides" : "Eels"} of weir ${n}`,
  abstract: `We watched the ${n % 2 ? "tides" : "eels"} for a season.`,
  authors: [n % 3 ? "Bo Chen" : "Ann Lee", `Émile Guest${"abcdefghijklmnopqrstuvwx"[n]}`],
  venue: "Weir Letters",
  year: 2020 + (n % 4),
  session: n < 23 ? "Session " + [10, 2][n % 2] : undefined,
  url: "https://example.org/" + n,
}));
const site = buildSite(PAPERS);
const ANN = `filters='{"authors": ["Ann Lee"]}'`;
const explorer = (t, attributes, path = "") =>
  visit(t, path, { site, body: `<main><h1>Lab</h1><paper-explorer ${attributes}></paper-explorer></main>` });
const numbers = async (page) => (await titles(page)).map((title) => +title.match(/\d+/));
const headings = (page) => page.locator("[part=group]").allTextContents();
const assign = (page, properties) =>
  page.locator("paper-explorer").evaluate((element, properties) => void Object.assign(element, properties), properties);

test("the reader narrows within the owner's filters, also by the same field, and cannot lift them", async (t) => {
  const page = await explorer(t, ANN, "?f.authors=Bo+Chen");
  await headingIs(page, "No papers found");
  await button(page, "Clear filters").click();
  await headingIs(page, "8 papers");
  assert.equal(await button(page, /Remove filter|Clear filters/).count(), 0);
  await page.getByRole("checkbox", { name: "Émile Guestd 1" }).check();
  await becomes(() => numbers(page), [3]);
  assert.equal(await page.getByRole("checkbox", { name: "Bo Chen" }).count(), 0);
  await button(page, "Clear filters").click();
  await headingIs(page, "8 papers");
  await button(rows(page).first(), "Similar papers").click();
  await headingIs(page, "Papers similar to");
  assert.deepEqual([...new Set((await numbers(page)).map((n) => n % 3))], [0]);
});

test("filters that cannot be read, or name no field, give a message and no papers", async (t) => {
  const page = await explorer(t, `filters="{authors: 1}"`);
  await page.getByRole("alert").filter({ hasText: "not a JSON object" }).waitFor();
  await assign(page, { filters: { colour: "red" } });
  await page.getByRole("alert").filter({ hasText: "colour" }).waitFor();
  assert.equal(await rows(page).count(), 0);
});

test("query and sort are where the explorer starts, and the reader's changes outlive a reload", async (t) => {
  const page = await explorer(t, `${ANN} query="tides" sort="-year"`);
  await becomes(async () => (await numbers(page)).map((n) => n % 4), [3, 3, 1, 1]);
  assert.equal(new URL(page.url()).search, "");
  await page.getByLabel("Sort by").selectOption("");
  await field(page).fill("");
  await page.reload();
  await becomes(() => numbers(page), [0, 3, 6, 9, 12, 15, 18, 21]);
});

test("the properties change what is listed", async (t) => {
  const page = await explorer(t, 'url-state="off"');
  await headingIs(page, "24 papers");
  await assign(page, { filters: { year: { min: 2022 } }, sort: "year", group: "year", triage: "off", query: "weir" });
  await headingIs(page, "12 papers");
  await becomes(() => headings(page), ["2022", "2023"]);
  await assign(page, { filters: null, group: null, query: "eels" });
  await becomes(async () => (await numbers(page)).map((n) => n % 4), [0, 0, 0, 0, 0, 0, 2, 2, 2, 2]);
});

test("groups run on across pages, are sorted within, and are exported in order", async (t) => {
  const page = await explorer(t, 'group="session" sort="-year"');
  await becomes(async () => (await page.mouse.wheel(0, 9000), rows(page).count()), 24);
  assert.deepEqual(await headings(page), ["Session 2", "Session 10", "Other"]);
  const listed = await numbers(page);
  assert.equal(listed.map((n) => n % 4).join(""), "33333111111" + "222222000000" + "3");
  const saved = parse(await exported(page, "CSV"), { bom: true, columns: true });
  assert.deepEqual(
    saved.map(({ id }) => +id.slice(1)),
    listed,
  );
  await assertAccessible(page, "groups");
});

test("groups follow the reader's filter on their own field, and give way to a choice of relevance", async (t) => {
  const page = await explorer(t, `${ANN} group="year" sort="-year" query="weir"`, "?f.year=2020&f.year=2023");
  await headingIs(page, "4 papers");
  assert.deepEqual(await headings(page), ["2023", "2020"]);
  await page.getByLabel("Sort by").selectOption("");
  await becomes(() => headings(page), []);
});

test('triage="off" neither shows nor changes a reading list', async (t) => {
  const text = listOf({ id: "p0", title: PAPERS[0].title, mark: "star", note: "Mine" });
  const body = '<paper-explorer triage="off"></paper-explorer>';
  const page = await visitWith(t, text, "?view=list&hide=1", { site, body });
  await headingIs(page, "24 papers");
  await rows(page).first().focus();
  await press(page, "x", "n", "h", "o");
  await becomes(() => parameter(page, "paper"), "p0");
  assert.equal(await button(page, /Star|Dismiss|Note|Reading list/).count(), 0);
  assert.equal(await page.locator("textarea, [data-mark], [part=welcome]").count(), 0);
  assert.deepEqual(await page.evaluate(() => Object.values(localStorage)), [text]);
});

test("a long facet is searched without regard to case or accents", async (t) => {
  const page = await explorer(t, "");
  await page.locator("summary", { hasText: "Authors" }).click();
  await page.getByLabel("Find in Authors").fill("guestx emile");
  const values = page.getByRole("group", { name: "Authors" }).getByRole("checkbox");
  await becomes(() => values.count(), 1);
  await values.check();
  await becomes(() => numbers(page), [23]);
  assert.equal(await page.getByLabel("Find in Year").count(), 0);
});

test("the box keeps to its filters, names authors and year, and leads to the same list in the explorer", async (t) => {
  const body = `<main><h1>Lab</h1><paper-search ${ANN} query="tides" sort="year" explorer="search/"></paper-search></main>`;
  const page = await visit(t, "", { site, body });
  await field(page).focus();
  await becomes(() => options(page).count(), 4);
  assert.match(await options(page).first().innerText(), /Ann Lee, Émile Guest\w\s+2021/);
  await assertAccessible(page, "box");
  await page.getByRole("link", { name: "See all 4 results" }).click();
  await headingIs(page, "4 papers");
  assert.deepEqual([parameter(page, "q"), parameter(page, "sort")], ["tides", "year"]);
});
