// Runs the examples of docs/embedding.md, as they are written there.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { buildSite } from "../support/index.js";
import { PAPERS } from "./papers.js";
import { becomes, field, headingIs, rows, visit } from "./support.js";

const MANUAL = readFileSync(new URL("../../../docs/embedding.md", import.meta.url), "utf8");

/** The first example in a language after a heading. */
const example = (heading, language) =>
  MANUAL.split(`# ${heading}\n`)[1]
    .split("```" + language)[1]
    .split("```")[0];
const style = (locator, property) => locator.evaluate((element, name) => getComputedStyle(element)[name], property);

test("the two lines give a search box, exactly as high as the room reserved for it", async (t) => {
  const head = `<style>${example("The two elements", "css")}</style>`;
  const page = await visit(t, "", { body: example("The two elements", "html"), head });
  await field(page).fill("orchid");
  assert.match(await page.getByRole("option").first().textContent(), /orchid/);
  assert.equal(`height: ${(await page.locator("paper-search").boundingBox()).height}px`, /height: \w+/.exec(head)[0]);
});

test("an explorer with its URL state off neither reads nor writes the address", async (t) => {
  const page = await visit(t, "?q=axolotl", { body: example("Attributes and properties", "html") });
  await headingIs(page, "123 papers");
  const before = [page.url(), await page.evaluate(() => history.length)];
  await field(page).fill("orchid");
  await headingIs(page, "30 papers");
  assert.deepEqual([page.url(), await page.evaluate(() => history.length)], before);
  assert.equal(await page.locator("h1").textContent(), "Our papers");
});

test("a page hears queries, and can take over a selection", async (t) => {
  const page = await visit(t, "", { body: example("Events", "html") });
  await field(page).fill("axolotl");
  await becomes(() => page.locator("output").textContent(), "1 for axolotl");
  await page.getByRole("option").first().click();
  assert.equal(await page.locator("output").textContent(), "Axolotl regeneration");
  assert.equal(page.url(), page.server.url);
});

test("custom properties and parts restyle an element", async (t) => {
  const head = `<style>${example("Theming", "css")}</style>`;
  const page = await visit(t, "", { body: "<paper-search></paper-search>", head });
  await field(page).fill("orchid");
  assert.equal(await style(field(page), "outlineColor"), "rgb(0, 105, 92)");
  assert.equal(await style(field(page), "borderRadius"), "2px");
  assert.equal(await style(page.locator("[part=title]").first(), "fontFamily"), "Georgia, serif");
});

test("an element is dark when its page is, or when it is told to be", async (t) => {
  const themes = ["", 'theme="system"', 'theme="dark"', 'theme="light"'];
  const boxes = themes.map((theme) => `<paper-search ${theme}></paper-search>`).join("");
  const body = `${boxes}<div style="color-scheme: dark">${boxes}</div>`;
  const page = await visit(t, "", { body, browser: { colorScheme: "dark" } });
  const light = await field(page).evaluateAll((all) =>
    all.map((input) => getComputedStyle(input).backgroundColor === "rgb(255, 255, 255)"),
  );
  assert.deepEqual(light, [true, false, false, true, false, false, false, true]);
});

test("a page's own strings replace the built-in ones", async (t) => {
  const page = await visit(t, "?q=orchid", { body: example("Languages and strings", "html") });
  await headingIs(page, "30 Beiträge");
  assert.equal(await page.locator("[part=facet] summary", { hasText: "Fachgebiet" }).count(), 1);
  await field(page).fill("axolotl");
  await headingIs(page, "Ein Beitrag");
});

test("papersift.toml chooses the fields and links of a result", async (t) => {
  const papers = PAPERS.map((paper) => ({ ...paper, session: "Morning 2", poster: "posters/a.png" }));
  const site = buildSite(papers, { config: example("What a result shows", "toml") });
  const page = await visit(t, "?q=%22measuring+orchid+pollen%22", { site });
  await headingIs(page, "1 paper");
  const shown = rows(page).first().locator("[part=fields] > *");
  assert.deepEqual(await shown.allTextContents(), [
    "Session: Morning 2",
    "Oral",
    "example.org",
    "PDF",
    "Poster",
    "Cite",
    "Similar papers",
  ]);
  assert.equal(await shown.nth(4).getAttribute("href"), page.server.url + "search/posters/a.png");
});
