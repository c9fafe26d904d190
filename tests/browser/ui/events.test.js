// What a page hears, for its analytics.
import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, field, options, press, visit } from "./support.js";

async function listen(page, { cancel } = {}) {
  await page.evaluate((cancel) => {
    globalThis.heard = [];
    addEventListener("papersift-settled", ({ detail }) => globalThis.heard.push(`${detail.query}: ${detail.total}`));
    addEventListener("papersift-select", (event) => {
      globalThis.heard.push(`${event.detail.query} #${event.detail.rank}`);
      if (cancel) event.preventDefault();
    });
  }, cancel);
  return () => page.evaluate(() => globalThis.heard);
}

for (const name of ["paper-search", "paper-explorer"]) {
  test(`<${name}> tells a query once, when it has stood or a hit is chosen, and the hit's rank`, async (t) => {
    const page = await visit(t, "", { body: `<${name}></${name}>`, before: (page) => page.clock.install() });
    const heard = await listen(page, { cancel: true });
    await field(page).waitFor();
    await page.clock.pauseAt(Date.now() + 3_600_000);
    async function answer(query, summary) {
      await field(page).fill(query);
      await becomes(() => page.locator("[part=summary]").textContent(), summary);
    }
    for (const query of ["orchid", "orchid pollen"]) {
      await answer(query, query === "orchid" ? "30 papers" : "12 papers");
      await page.clock.runFor(1000);
    }
    await page.clock.runFor(5000);
    await field(page).fill("orchid pollen ");
    await page.clock.runFor(5000);
    await answer("violin", "30 papers");
    await page.locator("[part=title]").nth(1).getByText("violin").click();
    await page.clock.runFor(5000);
    assert.deepEqual(await heard(), ["orchid pollen: 12", "violin: 30", "violin #2"]);
  });
}

for (const content of ["", '<template><p><a href="{{url}}">{{title}}</a> {{snippet}}</p></template>']) {
  test(`a hit for a new tab is told, and opens whatever the page says${content && ", from a template"}`, async (t) => {
    const served = { pages: { "/axolotl.html": "" } };
    const page = await visit(t, "", { body: `<paper-search>${content}</paper-search>`, served });
    const heard = await listen(page, { cancel: true });
    await field(page).fill("axolotl");
    const modifiers = ["ControlOrMeta"];
    const ways = [
      () => page.getByText("Limbs grow back").click({ modifiers }),
      () => options(page).first().click({ modifiers }),
      () => press(page, "ControlOrMeta+Enter"),
    ];
    for (const choose of ways) {
      const [tab] = await Promise.all([page.context().waitForEvent("page"), choose()]);
      await tab.waitForURL("**/axolotl.html");
    }
    assert.deepEqual(await heard(), ["axolotl: 1", ...ways.map(() => "axolotl #1")]);
  });
}
