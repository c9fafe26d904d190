// Back, Forward and a reload bring the reader to where they were.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, becomes, button, field, headingIs, options, press, rows, titles, visit } from "./support.js";

/** Opens the first abstract, scrolls on to the 25th row, and returns a check that the screen is as it is then. */
async function readOn(page) {
  await rows(page).first().locator("h3 button").click();
  await page.locator("[part=abstract]").waitFor();
  await becomes(async () => {
    await rows(page).last().scrollIntoViewIfNeeded();
    return (await rows(page).count()) > 30;
  }, true);
  const row = page.getByRole("article", { name: (await titles(page))[24], exact: true });
  const top = async () => Math.round((await row.boundingBox()).y / 4);
  await becomes(async () => {
    await row.evaluate((row) => row.scrollIntoView({ block: "center" }));
    const before = await top();
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    return before === (await top());
  }, true);
  const { y } = await row.boundingBox();
  const isBack = async () => {
    await becomes(async () => Math.abs((await row.boundingBox())?.y - y) < 3, true);
    assert.equal(await page.locator("[part=abstract]").count(), 1);
  };
  return { row, isBack };
}

test("Back from a keyword, a facet, Similar or the map, and a reload, find the same place", async (t) => {
  const page = await visit(t);
  const { row, isBack } = await readOn(page);
  // Playwright would scroll to what it clicks.
  for (const [control, heading] of [
    [row.locator("[part=keywords] button").first(), "6 papers"],
    [page.getByRole("checkbox", { name: "Oral" }), "24 papers"],
    [button(row, "Similar papers"), "Papers similar to"],
  ]) {
    await control.dispatchEvent("click");
    await headingIs(page, heading);
    await page.goBack();
    await headingIs(page, "123 papers");
    await isBack();
  }
  await button(page, "Map").dispatchEvent("click");
  await page.locator("canvas").waitFor();
  await page.goBack();
  await isBack();
  await page.reload();
  await isBack();
});

test("the place is found again on a phone, in an explorer that scrolls inside its page", async (t) => {
  const body = '<div style="height: 90vh; overflow: auto"><paper-explorer></paper-explorer></div>';
  const page = await visit(t, "", { body, browser: PHONE });
  const { row, isBack } = await readOn(page);
  await row.locator("[part=authors] button").first().dispatchEvent("click");
  await headingIs(page, "10 papers");
  await page.goBack();
  await isBack();
});

test("a range box follows Back while it has the focus", async (t) => {
  const page = await visit(t, "?q=orchid");
  const least = page.getByLabel("Rating, at least");
  await least.fill("7.75");
  await press(page, "Enter");
  await headingIs(page, "3 papers");
  await page.goBack();
  await headingIs(page, "30 papers");
  assert.equal(await least.inputValue(), "");
});

const BOX = {
  body: '<paper-search></paper-search><p style="margin-top: 700px"><a href="/axolotl.html">On</a></p>',
  served: { pages: { "/axolotl.html": "<title>Arrived</title>" } },
};

test("the box has its query and hits again after a visit to one", async (t) => {
  const page = await visit(t, "", BOX);
  await field(page).fill("axolotl");
  await options(page).first().click();
  await page.waitForURL("**/axolotl.html");
  await page.goBack();
  await options(page).first().waitFor();
  assert.equal(await field(page).inputValue(), "axolotl");
});

test("on a phone Back closes the panel, and a closed panel costs no step", async (t) => {
  const page = await visit(t, "", { ...BOX, browser: PHONE });
  await field(page).fill("axolotl");
  await options(page).first().waitFor();
  await page.goBack();
  await becomes(() => options(page).count(), 0);
  assert.deepEqual([page.url(), await field(page).inputValue()], [page.server.url, "axolotl"]);
  await field(page).tap();
  await options(page).first().waitFor();
  await page.getByRole("link", { name: "On" }).tap();
  await page.waitForURL("**/axolotl.html");
  await page.goBack();
  await field(page).waitFor();
  await page.evaluate(() => history.back());
  await page.waitForURL("about:blank");
});

for (const attribute of ["", "dialog"]) {
  test(`after Back, <paper-search ${attribute}> shows the hit that was chosen where it was, and active`, async (t) => {
    const before = (page) => page.route("https://example.org/**", (route) => route.fulfill({ body: "Arrived" }));
    const page = await visit(t, "", { body: `<paper-search ${attribute}></paper-search>`, before });
    if (attribute) await page.locator("[part=button]").click();
    await field(page).fill("orchid");
    await becomes(async () => {
      await options(page).last().scrollIntoViewIfNeeded();
      return (await options(page).count()) > 20;
    }, true);
    const chosen = options(page).nth(17);
    await chosen.evaluate((option) => option.scrollIntoView({ block: "center" }));
    const { y } = await chosen.boundingBox();
    await chosen.click();
    await page.waitForURL("https://example.org/**");
    await page.goBack();
    await becomes(() => chosen.getAttribute("aria-selected"), "true");
    assert.ok(Math.abs((await chosen.boundingBox()).y - y) < 3);
  });
}

test("on a phone Back goes from an abstract to the hits, and steps over one that is closed", async (t) => {
  const page = await visit(t, "", { ...BOX, browser: PHONE });
  const showing = async () => [await page.locator("[part=abstract]").count(), await options(page).count()];
  await field(page).fill("tardigrades");
  await options(page).first().tap();
  await becomes(showing, [1, 0]);
  await page.goBack();
  await becomes(showing, [0, 1]);
  await page.goForward();
  await becomes(showing, [1, 0]);
  await page.reload();
  await becomes(showing, [1, 0]);
  await button(page, /Back to results/).tap();
  await becomes(showing, [0, 1]);
  await page.evaluate(() => history.back());
  await becomes(showing, [0, 0]);
  assert.equal(page.url(), page.server.url);
});
