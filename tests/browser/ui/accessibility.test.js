import assert from "node:assert/strict";
import { test } from "node:test";
import { STRINGS as DETAILS } from "../../../www/details/strings.js";
import { STRINGS as MODAL } from "../../../www/dialog/strings.js";
import { STRINGS as LIBRARY } from "../../../www/library/strings.js";
import { STRINGS as LISTS } from "../../../www/lists/strings.js";
import { COMMON } from "../../../www/elements/strings.js";
import { STRINGS as DIALOGS } from "../../../www/exchange/strings.js";
import { STRINGS as EXPLORER } from "../../../www/explorer/strings.js";
import { STRINGS as MAP } from "../../../www/map/strings.js";
import { assertAccessible, button, field, headingIs, press, visit } from "./support.js";

const SCREENS = {
  "a light desktop": { colorScheme: "light" },
  "a dark, narrow phone": { colorScheme: "dark", viewport: { width: 320, height: 700 } },
};

for (const [screen, browser] of Object.entries(SCREENS)) {
  test(`on ${screen} every view of the explorer passes axe, fits the width and has 16 px fields`, async (t) => {
    const page = await visit(t, "", { browser });
    async function check(view) {
      await page.evaluate(() => scrollTo(0, 0));
      await assertAccessible(page, view);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
      const sizes = await page
        .locator("input:not([type=checkbox]), select, textarea")
        .evaluateAll((all) => all.map((element) => parseFloat(getComputedStyle(element).fontSize)));
      assert.ok(Math.min(...sizes) >= 16, view);
    }

    await headingIs(page, "123 papers");
    await check("start");
    await field(page).fill("zzzzqqqq");
    await headingIs(page, "No papers found");
    await check("no results");
    await field(page).fill("glaceir");
    await headingIs(page, "30 papers");
    await press(page, "ArrowDown", "s", "o", "n", "a", "Escape", "j", "x");
    await page.locator("[part=abstract]").waitFor();
    if (browser.viewport) await button(page, "Filters").click();
    await check("triage");
    await press(page, "?");
    await page.getByRole("dialog").waitFor();
    await check("help");
    await press(page, "Escape", "m");
    await headingIs(page, "Papers similar to");
    await check("similar");
    await button(page, "Reading list 1").click();
    await headingIs(page, "1 paper");
    await check("reading list");
    await button(page, "Export").click();
    await check("export");
    await press(page, "Escape");
    await button(page, "Share link").click();
    await page.getByRole("dialog").waitFor();
    await check("share");
    await press(page, "Escape");
    await button(page, "Map").click();
    await page.locator("canvas").waitFor();
    await check("map");
  });

  test(`on ${screen} every view of the search box passes axe`, async (t) => {
    const page = await visit(t, "", {
      body: "<main><h1>A lab</h1><paper-search></paper-search><paper-search></paper-search></main>",
      head: '<meta name="color-scheme" content="light dark">',
      browser,
    });
    await assertAccessible(page, "closed");
    for (const [query, summary] of [
      ["zzzzqqqq", "No papers found"],
      ["orchid", "30 papers"],
      ["tardigrades", "1 paper"],
    ]) {
      await field(page).first().fill(query);
      await page.locator("[part=summary]", { hasText: summary }).waitFor();
      await press(page, "ArrowDown");
      await assertAccessible(page, query);
    }
    await press(page, "Enter");
    await page.locator("article").waitFor();
    await assertAccessible(page, "paper");
  });
}

test("every string has a Chinese form with the same placeholders", () => {
  const placeholders = (text) => text?.match(/\{\w+\}/g)?.sort() ?? typeof text;
  for (const { en, zh } of [COMMON, DETAILS, MODAL, EXPLORER, DIALOGS, LISTS, LIBRARY, MAP]) {
    for (const key of Object.keys(en).filter((key) => !key.endsWith("One"))) {
      assert.deepEqual(placeholders(zh[key]), placeholders(en[key]), key);
    }
  }
});
