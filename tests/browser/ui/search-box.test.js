import assert from "node:assert/strict";
import { test } from "node:test";
import { GATED, becomes, button, field, isFocused, options, press, visit } from "./support.js";

const BOX = { body: "<paper-search shortcut></paper-search><textarea></textarea>" };

async function search(page, query) {
  await field(page).fill(query);
  await options(page).first().waitFor();
}

test("nothing but the widget loads until the pointer comes near", async (t) => {
  const page = await visit(t, "", BOX);
  await page.waitForLoadState("networkidle");
  assert.deepEqual(
    page.server.requests.map(({ path }) => path),
    ["/", "/search/widget.js"],
  );
  await field(page).hover();
  await becomes(() => page.workers().length, 1);
});

test("hits are options with the query marked in title and snippet", async (t) => {
  const page = await visit(t, "", BOX);
  await search(page, "glaceir moraine");
  assert.equal(await page.getByRole("combobox").getAttribute("aria-expanded"), "true");
  const first = options(page).first();
  assert.deepEqual(await first.locator("[part=title] mark").allTextContents(), ["glacier", "moraine"]);
  assert.ok(await first.locator("[part=snippet] mark").count());
  assert.equal(await page.locator("[part=summary]").textContent(), "12 papersShowing results for “glacier moraine”");
});

test("the arrows move through the hits and on into further pages", async (t) => {
  const page = await visit(t, "", BOX);
  await search(page, "orchid");
  const active = () => field(page).getAttribute("aria-activedescendant");
  await press(page, "ArrowDown", "ArrowDown", "ArrowUp");
  assert.equal(await active(), await options(page).first().getAttribute("id"));
  await press(page, ...Array(9).fill("ArrowDown"));
  await options(page).nth(10).waitFor();
  await press(page, "ArrowDown");
  assert.equal(await page.getByRole("option", { selected: true }).getAttribute("id"), "hit-10");
  assert.equal(await active(), "hit-10");
});

test("Escape closes the list, and then clears the field", async (t) => {
  const page = await visit(t, "", BOX);
  await search(page, "orchid");
  await press(page, "Escape");
  assert.deepEqual([await options(page).count(), await field(page).inputValue()], [0, "orchid"]);
  await press(page, "Escape");
  assert.equal(await field(page).inputValue(), "");
});

test("Enter straight after typing follows the best hit's link", async (t) => {
  const page = await visit(t, "", { ...BOX, served: { pages: { "/axolotl.html": "<title>Arrived</title>" } } });
  await field(page).fill("axolotl");
  await press(page, "Enter");
  await page.waitForURL("**/axolotl.html");
  assert.equal(await page.title(), "Arrived");
});

test("a paper without a link opens in place, and Escape returns to the hits", async (t) => {
  const page = await visit(t, "", BOX);
  await search(page, "tardigrades");
  await press(page, "ArrowDown", "Enter");
  assert.match(await page.locator("article").textContent(), /They even endure being unlinked\./);
  await press(page, "Escape");
  await options(page).first().waitFor();
  assert.ok(await isFocused(field(page)));
});

test("the slash key reaches the box, but not from another field", async (t) => {
  const page = await visit(t, "", BOX);
  await press(page, "/");
  assert.deepEqual([await isFocused(field(page)), await field(page).inputValue()], [true, ""]);
  await page.locator("textarea").press("/");
  assert.equal(await page.locator("textarea").inputValue(), "/");
});

test("keys pressed during composition are left to the input method", async (t) => {
  const page = await visit(t, "", BOX);
  await search(page, "tardigrades");
  const claimed = await field(page).evaluate((input) =>
    ["ArrowDown", "Enter", "Escape"].filter((key) =>
      [{ isComposing: true }, { keyCode: 229 }].some(
        (sign) => !input.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true, ...sign })),
      ),
    ),
  );
  assert.deepEqual(claimed, []);
  assert.equal(await field(page).getAttribute("aria-expanded"), "true");
});

test("two boxes on a page search on their own", async (t) => {
  const page = await visit(t, "", { body: '<paper-search></paper-search><paper-search src="search/"></paper-search>' });
  await field(page).last().fill("axolotl");
  await field(page).first().fill("tardigrades");
  const best = (n) => page.locator("paper-search").nth(n).locator("#hit-0 [part=title]").textContent();
  assert.deepEqual([await best(0), await best(1)], ["Tardigrades without a home page", "Axolotl regeneration"]);
});

for (const name of ["paper-search", "paper-explorer"]) {
  const ALONE = { body: `<${name}></${name}>` };
  const best = (page) => page.locator("[part=result] [part=title]").first().textContent();

  test(`<${name}> ends its worker when removed, and searches again when put back`, async (t) => {
    const page = await visit(t, "", ALONE);
    await field(page).fill("axolotl");
    await becomes(() => best(page), "Axolotl regeneration");
    const element = await page.locator(name).elementHandle();
    await element.evaluate(async (element) => {
      for (let wait = 0; wait < 40; wait += 8) {
        document.body.append(element);
        await new Promise((resolve) => setTimeout(resolve, wait));
        element.remove();
      }
    });
    await becomes(() => page.workers().length, 0);
    await element.evaluate((element) => document.body.append(element));
    assert.equal(await field(page).inputValue(), "axolotl");
    await field(page).fill("tardigrades");
    await becomes(() => best(page), "Tardigrades without a home page");
    await becomes(() => page.workers().length, 1);
  });

  test(`in <${name}> a slow older answer never replaces a newer one`, async (t) => {
    const page = await visit(t, "", { ...ALONE, ...GATED });
    await page.evaluate(() => (globalThis.held = "orchid"));
    await field(page).fill("orchid");
    await page.waitForFunction(() => globalThis.release);
    await field(page).fill("axolotl");
    await becomes(() => best(page), "Axolotl regeneration");
    await page.evaluate(() => new Promise((drawn) => setTimeout(drawn, 0, globalThis.release())));
    assert.equal(await best(page), "Axolotl regeneration");
  });

  test(`<${name}> says what went wrong, and tries again on request`, async (t) => {
    const page = await visit(t, "", { ...ALONE, ...GATED });
    await page.evaluate(() => (globalThis.broken = true));
    await field(page).fill("axolotl");
    assert.match(await page.getByRole("alert").textContent(), /The line is down\./);
    await page.evaluate(() => (globalThis.broken = false));
    await button(page, "Try again").click();
    await becomes(() => best(page), "Axolotl regeneration");
    assert.equal(await page.getByRole("alert").count(), 0);
  });

  test(`<${name}> recovers from a script that failed to load`, async (t) => {
    const intercept = (reply, path) => /\/(papersift|explorer)\.js$/.test(path) && (reply.status = 503);
    const page = await visit(t, "", { ...ALONE, served: { intercept } });
    await page.locator(name).evaluate((element) => (element.query = "axolotl"));
    if (name === "paper-search") await field(page).focus();
    assert.match(await page.getByRole("alert").textContent(), /Could not load \w+\.js/);
    page.server.intercept = null;
    await button(page, "Try again").click();
    await becomes(() => best(page), "Axolotl regeneration");
  });

  test(`in <${name}> papers and queries stay text, and only web addresses become links`, async (t) => {
    const page = await visit(t, "", ALONE);
    await field(page).fill("wombat <img src=x onerror=alert(1)>");
    await page.locator("[part=title]", { hasText: "<img src=x onerror=alert(1)> wombat" }).click();
    assert.match(await page.locator("[part=abstract]").textContent(), /<script>alert\(1\)<\/script>/);
    assert.equal(await page.locator(name).locator("img, script, a:not([href^=http])").count(), 0);
  });

  test(`<${name}> announces the count once, when the typing is over`, async (t) => {
    const page = await visit(t, "", { ...ALONE, before: (page) => page.clock.install() });
    await field(page).waitFor();
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await page.getByRole("status").evaluate((status) => {
      globalThis.spoken = [];
      new MutationObserver(() => globalThis.spoken.push(status.textContent)).observe(status, { childList: true });
    });
    for (const [query, count] of [
      ["orchid", "30 papers"],
      ["orchid pollen", "12 papers"],
    ]) {
      await field(page).fill(query);
      await becomes(() => page.locator("[part=summary]").textContent(), count);
      await page.clock.runFor(200);
    }
    await page.clock.runFor(5000);
    assert.deepEqual(await page.evaluate(() => globalThis.spoken), ["12 papers"]);
  });
}
