// Similar papers, For you, and the reader's own library.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PAPERS } from "./papers.js";
import { assertAccessible, becomes, button, field, headingIs, listOf, rows, titles, upload } from "./support.js";
import { visit, visitWith } from "./support.js";

const starred = (...ids) =>
  listOf(...ids.map((id) => ({ id, title: PAPERS.find((paper) => paper.id === id).title, mark: "star" })));
const subjects = async (page) => (await titles(page)).map((title) => title.split(" ")[1]);
const hasFirst = (page, ...expected) =>
  becomes(async () => [...new Set((await subjects(page)).slice(0, 6))].sort(), expected);
const library = (page) => page.evaluate(() => localStorage.getItem("papersift:library"));

const FOREIGN = "Pulsar timing near a quasar";
const OWNED = "Measuring orchid pollen";
const EXPORTS = {
  BibTeX: String.raw`
@article{van berg_pulsar_2020,
	title = {{Pulsar} timing near a \textit{quasar}},
	abstract = {It cost $5, or 50\% more, to point the telescope.},
	note = {Secret remark},
	month = jan,
	file = {Full Text PDF:C\:\\Users\\secret\\Zotero\\storage\\a.pdf:application/pdf},
}

@misc{broken, title = {Never closed

@misc{lee_measuring_2021,
	title = {Measuring {Orchid} {Pollen}},
}`,
  RIS: `\ufeffTY  - JOUR\r\nTI  - Pulsar timing near a <i>quasar</i>\r\nN1  - Secret remark\r\nER  - \r\n\r\nTY  - CONF\r\nT1  - ${OWNED}\r\nER  - \r\n`,
  "CSL-JSON": JSON.stringify([FOREIGN, OWNED].map((title) => ({ type: "article", title, note: "Secret remark" }))),
};

test("similar papers are found under any filter, with facets that count them, and beyond the first page", async (t) => {
  const page = await visit(t, "?similar=violin-1");
  await headingIs(page, "Papers similar to");
  const oral = page.locator("label", { hasText: "Oral" });
  const count = (await oral.textContent()).match(/\d+/)[0];
  await oral.click();
  await page.getByText(`${count} papers have something in common`).waitFor();
  assert.deepEqual((await subjects(page)).slice(0, 6), Array(6).fill("violin"));
  await button(page, "Clear filters").click();
  await becomes(async () => (await page.mouse.wheel(0, 9000), (await rows(page).count()) > 20), true);
  await page.goto(page.server.url + "search/?similar=violin-1&min.rating=99");
  await page.getByText("No similar paper passes the filters.").waitFor();
});

test("For you gives each interest its share, and says which of the reader's papers a hit is near", async (t) => {
  const page = await visitWith(t, starred("quasar-1", "quasar-2", "violin-3"));
  await button(page, "For you").click();
  await headingIs(page, "For you");
  await hasFirst(page, "quasar", "violin");
  const violin = rows(page).filter({ has: page.locator("h3", { hasText: "violin" }) });
  assert.match(await violin.first().textContent(), /Shared terms: \w+.*Near “Classifying violin timbre”/);
  await assertAccessible(page, "For you");
  await field(page).fill("axolotl");
  await headingIs(page, "1 paper");
});

test("a decision ranks the rows below it anew, and moves neither its own row nor the next", async (t) => {
  const page = await visitWith(t, starred("quasar-1", "violin-3"), "?view=suggested");
  await hasFirst(page, "quasar", "violin");
  const before = await titles(page);
  await button(rows(page).first(), "Star").click();
  await page.getByText(`Near “${before[0]}”`).first().waitFor();
  await page.getByText("Ranked by: 3 starred").waitFor();
  const after = await titles(page);
  assert.deepEqual(after.slice(0, 2), before.slice(0, 2));
  assert.equal(new Set(after).size, after.length);
  await button(rows(page).nth(1), "Dismiss").click();
  await page.reload();
  await page.getByText("3 starred · 1 dismissed").waitFor();
  assert.ok(!(await titles(page)).some((title) => before.slice(0, 2).includes(title)));
});

for (const [format, text] of Object.entries(EXPORTS)) {
  test(`a library in ${format} ranks the papers, marks those it has, and keeps only what ranks`, async (t) => {
    const page = await visit(t, "?view=suggested");
    await page.getByText("Star a few papers").waitFor();
    assert.ok(!page.server.requests.some(({ path }) => path.endsWith("library.js")));
    const dataTransfer = await page.evaluateHandle((text) => {
      const data = new DataTransfer();
      data.items.add(new File([text], "My Library"));
      return data;
    }, text);
    await page.locator(".banner").dispatchEvent("drop", { dataTransfer });
    await hasFirst(page, "orchid", "quasar");
    await page.getByText(`Near “${FOREIGN}”`).first().waitFor();
    assert.equal(await page.locator(".toast", { hasText: "Left out: 1." }).count(), +(format === "BibTeX"));
    assert.doesNotMatch(await library(page), /secret/i);
    await button(page, "1 paper here is in your library").click();
    await becomes(() => titles(page), [OWNED]);
    await page.goto(page.server.url + "search/?q=%22measuring+orchid%22");
    await becomes(
      () =>
        rows(page)
          .filter({ has: page.locator("[part=owned]") })
          .locator("h3")
          .allTextContents(),
      [OWNED],
    );
  });
}

test("pasted titles will do, nothing of them is sent, and removing the library leaves no trace", async (t) => {
  const asked = [];
  const before = (page) => page.on("request", (request) => asked.push(`${request.method()} ${request.url()}`));
  const page = await visit(t, "?view=suggested", { before });
  await button(page, "Add your library").click();
  await page.getByLabel("Or paste").fill("<rdf:RDF>\n<z:itemType>journalArticle</z:itemType>");
  await button(page, "Add").click();
  await page.getByText("No titles were found").waitFor();
  await assertAccessible(page, "the library's dialog");
  await page.getByLabel("Or paste").fill(`${FOREIGN}\n\nVibrato on a cheap violin\n`);
  await button(page, "Add").click();
  await hasFirst(page, "quasar", "violin");
  const isPlain = (request) => request.startsWith("GET " + page.server.url) && !/pulsar|vibrato/i.test(request);
  assert.deepEqual(asked.filter(isPlain), asked);
  await button(page, "Remove your library").click();
  await page.getByText("Star a few papers").waitFor();
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage])), /pulsar|library/i);
});

test("an export that is pasted into the field, or given to Import, becomes the library and no query", async (t) => {
  const page = await visit(t, "?view=suggested");
  await page.getByText("Star a few papers").waitFor();
  await field(page).evaluate((input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, composed: true }));
  }, EXPORTS.RIS);
  await page.getByText("2 in your library").waitFor();
  await upload(page, EXPORTS.BibTeX + "\n@book{b, title = {Violin timbre}}");
  await page.getByText("3 in your library").waitFor();
});

// Never to be changed: every later version must open it.
test("a library stored by its first version opens", async (t) => {
  const text = readFileSync(new URL("fixtures/library-1.json", import.meta.url), "utf8");
  const before = (page) => page.addInitScript((text) => localStorage.setItem("papersift:library", text), text);
  const page = await visit(t, "?view=suggested", { before });
  await hasFirst(page, "orchid", "quasar");
  await button(page, "1 paper here is in your library").waitFor();
});
