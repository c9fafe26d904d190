import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSite } from "../support/index.js";
import { GATED, gate } from "./support.js";
import { becomes, button, field, headingIs, isFocused, parameter, press, rows, titles, visit } from "./support.js";

const facet = (page, name) => page.getByRole("group", { name, exact: true }).locator("label");
const counts = (page, name) => facet(page, name).allTextContents();

test("the start view lists everything, and suggests searches that work", async (t) => {
  const page = await visit(t);
  await headingIs(page, "123 papers");
  const suggestion = page.locator("[part=welcome] button").first();
  const text = await suggestion.textContent();
  await suggestion.click();
  await rows(page).locator("mark").first().waitFor();
  assert.equal(await field(page).inputValue(), text);
});

test("a link to a query shows ten results and facet counts, with no layout shift and no map or export code", async (t) => {
  const page = await visit(t, "?q=orchid");
  await headingIs(page, "30 papers");
  await page.waitForLoadState("networkidle");
  assert.equal(await rows(page).count(), 10);
  assert.deepEqual(await counts(page, "Decision"), ["Poster 24", "Oral 6"]);
  assert.deepEqual(
    page.server.requests.filter(({ path }) => /(map|exchange|lists)\.js|favicon/.test(path)),
    [],
  );
  const shifts = await page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().map(({ value }) => value);
  });
  assert.deepEqual(shifts, []);
});

test("a correction is shown and can be declined", async (t) => {
  const page = await visit(t, "?q=glaceir");
  await headingIs(page, "30 papers");
  await page.locator("p", { hasText: "Showing results for “glacier”" }).waitFor();
  await button(page, "Search instead for “glaceir”").click();
  await headingIs(page, "No papers found");
  await button(page, "Clear the search").click();
  await headingIs(page, "123 papers");
});

test("papers with only some of the words are set apart", async (t) => {
  const page = await visit(t, "?q=axolotl+tardigrades");
  await headingIs(page, "No exact matches");
  assert.equal(await page.locator(".results .group").first().textContent(), "Matching some of the words");
});

test("an abstract opens in place with its marks, and Back closes it", async (t) => {
  const page = await visit(t, "?q=tardigrades");
  await button(page, "Tardigrades without a home page").click();
  assert.match(await page.locator("[part=abstract]").textContent(), /being unlinked\.$/);
  assert.deepEqual(await page.locator("[part=abstract] mark").allTextContents(), ["Tardigrades"]);
  assert.equal(parameter(page, "paper"), "unlinked");
  await page.goBack();
  await becomes(() => page.locator("[part=abstract]").count(), 0);
});

test("a link to an open paper shows it, even when it is not on the first page", async (t) => {
  const page = await visit(t, "?q=orchid&paper=unlinked");
  assert.match(await rows(page).first().locator("[part=abstract]").textContent(), /being unlinked/);
});

test("authors and keywords search when clicked", async (t) => {
  const page = await visit(t, "?q=%22measuring+orchid+pollen%22");
  await button(page, "Author Abotany").click();
  await headingIs(page, "10 papers");
  await page.goBack();
  await headingIs(page, "1 paper");
  await button(page, "pollen studies").click();
  await headingIs(page, "6 papers");
});

test("facets combine by or within and by and across, and bars follow the counts", async (t) => {
  const page = await visit(t);
  await facet(page, "Area").getByText("botany").click();
  await facet(page, "Area").getByText("astronomy").click();
  await headingIs(page, "60 papers");
  await page.getByRole("checkbox", { name: "Oral" }).check();
  await headingIs(page, "12 papers");
  assert.ok(await isFocused(page.getByRole("checkbox", { name: "Oral" })));
  assert.deepEqual(await counts(page, "Decision"), ["Poster 48", "Oral 12"]);
  const bars = facet(page, "Decision").locator("[part=bar]");
  const [long, short] = await bars.evaluateAll((all) => all.map((bar) => bar.getBoundingClientRect().width));
  assert.equal(Math.round(long / short), 4);
  await button(page, "Remove filter: Area: botany").click();
  await headingIs(page, "6 papers");
  await button(page, "Clear filters").click();
  await headingIs(page, "123 papers");
});

test("keywords are counted once their group is opened", async (t) => {
  const page = await visit(t, "?q=orchid");
  await page.locator("summary", { hasText: "Keywords" }).click();
  await becomes(async () => (await counts(page, "Keywords"))[0], "botany 30");
  await facet(page, "Keywords").getByText("pollen studies").click();
  await headingIs(page, "6 papers");
});

test("a range and an order apply, and survive a reload", async (t) => {
  const page = await visit(t, "?q=orchid");
  await page.getByLabel("Rating, at least").fill("7.75");
  await press(page, "Enter");
  await page.getByLabel("Sort by").selectOption("-rating");
  const expected = ["Comparing orchid rhizome", "Mapping orchid petal", "Classifying orchid seedling"];
  await becomes(() => titles(page), expected);
  await page.reload();
  await becomes(() => titles(page), expected);
  assert.equal(await page.getByLabel("Rating, at least").inputValue(), "7.75");
});

test("a bound that is applied by pressing on a value moves no value until the pointer leaves", async (t) => {
  // The later papers, which the bound keeps, are mostly of the area that is the rarer one.
  const site = buildSite(
    Array.from({ length: 30 }, (_, n) => ({
      title: "Weir " + n,
      area: n < 20 || n === 29 ? "eels" : "tides",
      depth: n / 2,
    })),
  );
  const page = await visit(t, "", { site });
  await page.getByLabel("Depth, at least").fill("10");
  await facet(page, "Area").getByText("tides").hover();
  await page.mouse.down();
  await becomes(() => counts(page, "Area"), ["eels 1", "tides 9"]);
  await page.mouse.up();
  await headingIs(page, "9 papers");
  assert.equal(parameter(page, "f.area"), "tides");
  await field(page).hover();
  await becomes(() => counts(page, "Area"), ["tides 9", "eels 1"]);
});

test("after a failed search, the rows on show say which query they answer", async (t) => {
  const page = await visit(t, "?q=orchid", GATED);
  await headingIs(page, "30 papers");
  await gate(page, { broken: true });
  await field(page).fill("violin");
  await headingIs(page, "Still showing results for “orchid”");
  assert.equal(await button(page, "Export").count(), 0);
  await gate(page, { broken: false });
  await button(page, "Try again").click();
  await headingIs(page, "30 papers");
});

test("the welcome and the help offer author: only where there are authors", async (t) => {
  for (const authors of [["Ann Lee"], []]) {
    const page = await visit(t, "", { site: buildSite([{ title: "Eels of the weir", authors }]) });
    assert.equal(/author:/.test(await page.locator("[part=welcome]").textContent()), authors.length > 0);
    await button(page, "Help").click();
    assert.equal(/author:/.test(await page.getByRole("dialog").textContent()), authors.length > 0);
  }
});

test("a query in a script that no paper uses says so", async (t) => {
  const page = await visit(t, "?q=" + encodeURIComponent("орхидея"));
  assert.match(await page.locator("[part=cause]").textContent(), /script|alphabet|writing/);
});

test("a link that names fields which are gone still opens", async (t) => {
  const page = await visit(t, "?q=orchid&f.gone=1&min.area=2&max.rating=x&sort=-gone&view=gone&f.__proto__=1");
  await headingIs(page, "30 papers");
});

test("scrolling reaches every paper, and rows far from the screen leave the page until the reader returns", async (t) => {
  const page = await visit(t);
  const present = () => page.locator("article h3").allTextContents();
  const seen = new Set();
  await becomes(async () => {
    for (const title of await present()) seen.add(title);
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    return seen.size;
  }, 123);
  assert.equal(await page.locator(".more").isVisible(), false);
  const [first] = seen;
  await becomes(async () => (await present()).includes(first), false);
  await page.evaluate(() => scrollTo(0, 0));
  await becomes(async () => (await present())[0], first);
});

test("Back steps over whole searches and filters, not single letters", async (t) => {
  const page = await visit(t, "?from=mail", { before: (page) => page.clock.install() });
  await headingIs(page, "123 papers");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await field(page).pressSequentially("orchid");
  await page.clock.resume();
  await headingIs(page, "30 papers");
  await page.getByRole("checkbox", { name: "Oral" }).check();
  await headingIs(page, "6 papers");
  assert.equal(new URL(page.url()).search, "?from=mail&q=orchid&f.decision=Oral");
  await page.goBack();
  await headingIs(page, "30 papers");
  await page.goBack();
  await headingIs(page, "123 papers");
  assert.equal(await field(page).inputValue(), "");
});

test("similar papers give their shared terms, and going back finds the reader's place", async (t) => {
  const page = await visit(t, "?q=violin");
  await headingIs(page, "30 papers");
  await field(page).press("ArrowDown");
  for (let n = 1; n <= 14; n++) {
    await press(page, "j");
    await becomes(() => isFocused(rows(page).nth(n)), true);
  }
  const origin = (await titles(page))[14];
  await press(page, "m");
  await headingIs(page, "Papers similar to");
  assert.match((await titles(page))[0], /violin/);
  assert.ok(!(await titles(page)).includes(origin));
  assert.match(await page.locator(".shared").first().textContent(), /^Shared terms: \w+/);
  await page.goBack();
  await becomes(() => page.locator("article:focus h3").allTextContents(), [origin]);
});

test("the interface is Chinese under a Chinese lang, and follows a change", async (t) => {
  const page = await visit(t, "?q=orchid", { body: "<paper-explorer></paper-explorer>", lang: "zh-CN" });
  await headingIs(page, "30 篇论文");
  await page.evaluate(() => (document.documentElement.lang = "en-GB"));
  await headingIs(page, "30 papers");
});

test("the explorer works with inline styles and markup forbidden, and storage denied", async (t) => {
  const policy =
    "default-src 'self'; img-src data:; require-trusted-types-for 'script'; script-src 'self' 'wasm-unsafe-eval' " +
    "'unsafe-hashes' 'sha256-OISDlgN97DmWP+qnCnrEvV6ddizFoRQMzrJdGsSr+lw='";
  const page = await visit(t, "?view=map&q=orchid", {
    served: { headers: { "content-security-policy": policy } },
    before: (page) =>
      page.addInitScript(() => {
        globalThis.refused = [];
        addEventListener("securitypolicyviolation", (event) => globalThis.refused.push(event.violatedDirective));
        Object.defineProperty(globalThis, "localStorage", { get: () => JSON.parse("denied") });
      }),
  });
  await page.locator("canvas").waitFor();
  await button(rows(page).first(), "Star").click();
  assert.match(await page.getByRole("alert").textContent(), /not saving your list/);
  await button(page, "Reading list 1").click();
  await headingIs(page, "1 paper");
  assert.deepEqual(await page.evaluate(() => globalThis.refused), []);
});
