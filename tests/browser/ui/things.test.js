// Collections of other things than papers, and what all of a collection has in common.
import assert from "node:assert/strict";
import { test } from "node:test";
import { renamed } from "../../../www/elements/nouns.js";
import { buildSite } from "../support/index.js";
import { PAPERS } from "./papers.js";
import { becomes, button, field, headingIs, options, rows, visit } from "./support.js";

const BOTH = "<paper-search></paper-search><paper-explorer></paper-explorer>";
const SOME = PAPERS.slice(0, 12);

test("a noun takes the place of “paper” in each of its forms, and of nothing else", () => {
  const text = "Papers: 1 paper, a paper’s link, {papers}, papersift";
  assert.equal(renamed(text, "stories"), "Stories: 1 story, a story’s link, {papers}, papersift");
  assert.equal(renamed(text, "index/indices"), "Indices: 1 index, an index’s link, {papers}, papersift");
  assert.equal(renamed("搜索论文：3 篇论文", "场/报告"), "搜索报告：3 场报告");
});

test("with a noun no text speaks of papers, abstracts or citing, even before the index is open", async (t) => {
  const site = buildSite(SOME, { config: '[display]\nnoun = "talks"' });
  const box = await visit(t, "", { site, body: "<paper-search></paper-search>" });
  assert.equal(await field(box).getAttribute("placeholder"), "Search talks");
  await field(box).fill("zzzzzz");
  await box.getByText("No talk says").waitFor();

  const page = await visit(t, "", { site });
  await headingIs(page, "12 talks");
  await button(page, "Help").click();
  await page.getByRole("dialog").waitFor();
  assert.doesNotMatch(await page.locator("[part=frame]").textContent(), /\bpapers?\b|abstract|cite|DOI/i);
});

test("Cite is offered where there is something to cite, or where the owner says", async (t) => {
  const cites = async (config, extra) => {
    const site = buildSite(
      SOME.map((paper) => ({ ...paper, ...extra })),
      { config: "[display]\n" + config },
    );
    const page = await visit(t, "", { site });
    await rows(page).first().locator("[part=fields]").waitFor();
    return button(rows(page).first(), "Cite").count();
  };
  assert.equal(await cites('noun = "thesis/theses"', { venue: "Fen College" }), 1);
  assert.equal(await cites("cite = false"), 0);
});

test("a venue and a year that all papers have are told once one is opened, and not on every row", async (t) => {
  const site = buildSite(SOME.map((paper) => ({ ...paper, venue: "WEIR", year: 2026 })));
  const page = await visit(t, "", { site, body: BOTH });
  await headingIs(page, "12 papers");
  await field(page).first().fill("glacier");
  await becomes(() => options(page).locator("[part=authors]").count(), 10);
  assert.equal(await page.getByText(/WEIR|2026/).count(), 0);
  await field(page).first().press("Escape");
  await rows(page).first().locator("h3 button").click();
  await page.getByText("WEIR, 2026").waitFor();
});
