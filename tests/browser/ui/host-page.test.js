// The elements as guests on someone else's page.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { html, papersift, scratch } from "../support/index.js";
import { LOCAL, UNLINKED } from "./papers.js";
import { PHONE, assertAccessible, becomes, field, headingIs, marks, options, press, visit } from "./support.js";

const BOX = "<paper-search></paper-search>";
const panel = (page) => page.locator("[part=panel]");

test("the page's single-key shortcuts hear neither what is typed nor the explorer's keys", async (t) => {
  const before = (page) =>
    page.addInitScript(() => {
      globalThis.heard = [];
      for (const type of ["keydown", "keypress", "keyup"]) {
        document.addEventListener(type, (event) => (globalThis.heard.push(event.key), event.preventDefault()));
      }
    });
  const page = await visit(t, "", { body: BOX + "<paper-explorer shortcut></paper-explorer>", before });
  await headingIs(page, "123 papers");
  await field(page).first().pressSequentially("snowpack");
  assert.equal(await field(page).first().inputValue(), "snowpack");
  await field(page).first().blur();
  await press(page, "j", "s", "n", "p", "Escape", "q");
  assert.deepEqual([(await marks(page))[0], await page.locator("textarea").inputValue()], ["star", "p"]);
  assert.deepEqual(await page.evaluate(() => globalThis.heard), ["q", "q"]);
});

test("the printed lines of two builds give a box on each", async (t) => {
  const folders = {};
  let body = "";
  for (const [name, paper] of Object.entries({ one: LOCAL, two: UNLINKED })) {
    const [input, out] = [join(scratch(), "papers.json"), join(scratch(), name)];
    writeFileSync(input, JSON.stringify([{ ...paper, keywords: ["animals"] }]));
    body += papersift("build", input, "--out", out).match(/<script.*\s*<paper-search.*/)[0];
    folders[`/${name}/`] = out;
  }
  const page = await visit(t, "", { body, served: { folders, pages: { "/": html(body) } } });
  for (const [n, { title }] of [LOCAL, UNLINKED].entries()) {
    await field(page).nth(n).fill("animals");
    await becomes(() => options(page).locator("[part=title]").allTextContents(), [title]);
  }
});

test("a dark background on a light page, with or without a text colour, leaves every text readable", async (t) => {
  const dark = "--papersift-background: #15202b";
  const body = `<main><h1>A lab</h1><paper-search style="${dark}"></paper-search>
    <paper-explorer style="${dark}; --papersift-text: #d5d9e0"></paper-explorer></main>`;
  const page = await visit(t, "?q=orchid&f.decision=Oral", { body });
  await headingIs(page, "6 papers");
  await press(page, "Tab", "Tab", "ArrowDown", "s");
  await assertAccessible(page, "explorer");
  await field(page).first().fill("orchid");
  await options(page).first().waitFor();
  await assertAccessible(page, "box");
});

test("the panel follows a layout shift, fits above a keyboard, and stays open on a click on its count", async (t) => {
  const page = await visit(t, "", { body: "<div></div>" + BOX, browser: PHONE });
  await field(page).fill("orchid");
  await page.getByText("30 papers").click();
  const { y } = await panel(page).boundingBox();
  await page.evaluate(() => (document.querySelector("div").style.height = "100px"));
  await becomes(async () => (await panel(page).boundingBox()).y, y + 100);
  await page.evaluate(() => Object.defineProperty(visualViewport, "height", { value: 450 }));
  await becomes(async () => y + 100 + (await panel(page).boundingBox()).height <= 450, true);
});

test("Ctrl-click opens a hit in a new tab, even where the page takes over selections", async (t) => {
  const page = await visit(t, "", { body: BOX, served: { pages: { "/axolotl.html": "" } } });
  await page.evaluate(() => addEventListener("papersift-select", (event) => event.preventDefault()));
  await field(page).fill("axolotl");
  const click = () =>
    options(page)
      .first()
      .click({ modifiers: ["ControlOrMeta"] });
  const [tab] = await Promise.all([page.context().waitForEvent("page"), click()]);
  await tab.waitForURL("**/axolotl.html");
  assert.ok(await panel(page).isVisible());
});
