// Each format is read back by a parser that has nothing to do with this project.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Cite } from "@citation-js/core";
import "@citation-js/plugin-bibtex";
import "@citation-js/plugin-ris";
import { parse } from "csv-parse/sync";
import { marked } from "marked";
import { HOSTILE, UNLINKED } from "./papers.js";
import { button, exported, headingIs, rows, visit } from "./support.js";

const NOTE = '-1 for {style}, "50%" sure\nER  - \n# second line';
const FLAT_NOTE = NOTE.replace(/\s+/g, " ");
const TITLES = ["A withdrawn paper", HOSTILE.title, UNLINKED.title, "Measuring orchid pollen"];
const readCsv = (text) => parse(text, { bom: true, columns: true });

/** A list with an ordinary paper, one with no authors, one full of syntax, and one that has left the collection. */
async function readingList(t) {
  const entries = ["orchid-0", UNLINKED.id, HOSTILE.id, "withdrawn"].map((id, n) => ({
    id,
    title: TITLES[3 - n],
    mark: "star",
    note: NOTE,
  }));
  const text = JSON.stringify({ papersiftList: 1, entries });
  const page = await visit(t, "?view=list", {
    body: '<paper-explorer list="mine"></paper-explorer>',
    before: (page) => page.addInitScript((text) => localStorage.setItem("papersift:list:mine", text), text),
  });
  await headingIs(page, "4 papers");
  return page;
}

for (const [format, noteField] of [
  ["BibTeX", "annote"],
  ["RIS", "note"],
]) {
  test(`${format} reads back with titles, authors, links and notes`, async (t) => {
    const works = new Cite(await exported(await readingList(t), format)).data;
    const plain = (text) => text.replace(/<\/?span[^>]*>/g, "");
    assert.deepEqual(
      works.map(({ title }) => plain(title)),
      TITLES,
    );
    for (const work of works) assert.match(work[noteField], /for \{style\}, .50%. sure ER - # second line$/);
    assert.equal(works[2].author, undefined);
    assert.deepEqual(works[3].author[1], { given: "Second", family: "Placeholder" });
    assert.deepEqual([works[1].URL, works[3].URL], [undefined, "https://example.org/orchid/0"]);
    assert.equal(new Set(works.map(({ id }) => id)).size, 4);
  });
}

test("CSV reads back whole, and cells that begin like formulas stay text", async (t) => {
  const records = readCsv(await exported(await readingList(t), "CSV"));
  assert.deepEqual(
    records.map(({ title }) => title),
    TITLES.with(1, "'" + HOSTILE.title),
  );
  assert.deepEqual([records[1].keywords, records[1].note], ["'@SUM(1)", "'" + NOTE]);
  const { authors, rating, area } = records[3];
  assert.deepEqual([authors, rating, area], ["Author Abotany; Second Placeholder", "1", "botany"]);
  assert.equal(records[2].abstract, UNLINKED.abstract);
});

test("Markdown renders the papers' text and the notes as text", async (t) => {
  const page = await readingList(t);
  await page.setContent(marked.parse(await exported(page, "Markdown")));
  assert.deepEqual(await page.locator("h2").allTextContents(), TITLES);
  assert.equal(
    await page
      .locator("blockquote")
      .first()
      .innerText()
      .then((text) => text.replace(/\s+/g, " ")),
    FLAT_NOTE,
  );
  assert.equal(await page.locator("img, script, em, h1, li").count(), 0);
  assert.equal(await page.locator("a").getAttribute("href"), "https://example.org/orchid/0");
});

test("a result set exports every counted paper in order, not only those on screen, less the hidden", async (t) => {
  const page = await visit(t, "?q=orchid&f.decision=Poster&sort=-rating&hide=1");
  await headingIs(page, "24 papers");
  await button(rows(page).first(), "Dismiss").click();
  const expected = Array.from({ length: 29 }, (_, n) => 28 - n).filter((n) => n % 5);
  assert.deepEqual(
    readCsv(await exported(page, "CSV")).map(({ id }) => id),
    expected.map((n) => "orchid-" + n),
  );
});
