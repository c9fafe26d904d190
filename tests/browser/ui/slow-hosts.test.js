// What the elements show and do while an answer is late, or never comes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { host, newPage } from "../support/index.js";
import { GATED, PHONE, becomes, button, field, gate, isHeld, options, press, release, visit } from "./support.js";
import { standardSite, titles } from "./support.js";

const shown = (page) => page.locator("[part=result] [part=title]").allTextContents();
const best = async (page) => (await shown(page))[0];
const BOX = { body: "<paper-search></paper-search>", ...GATED };

/** Keeps the page where it is, and returns a function that gives the titles chosen so far. */
async function selections(page) {
  await page.evaluate(() => {
    globalThis.chosen = [];
    addEventListener("papersift-select", (event) => {
      globalThis.chosen.push(event.detail.paper.title);
      event.preventDefault();
    });
  });
  return () => page.evaluate(() => globalThis.chosen);
}

for (const [name, script] of [
  ["paper-search", "papersift.js"],
  ["paper-explorer", "explorer.js"],
]) {
  const ALONE = { body: `<${name}></${name}>` };

  test(`<${name}> asks again for a ${script} that hangs, says so within 30 s, and retries on Enter`, async (t) => {
    const hanging = [];
    const intercept = (reply, path) => path.endsWith(script) && new Promise(() => hanging.push(path));
    const page = await visit(t, "", { ...ALONE, served: { intercept }, before: (page) => page.clock.install() });
    await page.locator(name).evaluate((element) => ((element.query = "axolotl"), element.focus()));
    for (let tries = 1; tries <= 3; tries++) {
      await becomes(() => hanging.length >= tries, true);
      await page.clock.fastForward(7500);
    }
    assert.match(await page.getByRole("alert").textContent(), /Could not load \w+\.js/);
    page.server.intercept = null;
    await press(page, "Enter");
    await page.clock.fastForward(7500);
    await becomes(() => best(page), "Axolotl regeneration");
  });

  test(`in <${name}> an error leaves the hits on show, and Enter retries`, async (t) => {
    const page = await visit(t, "", { ...ALONE, ...GATED });
    const chosen = await selections(page);
    await field(page).fill("axolotl");
    await becomes(() => best(page), "Axolotl regeneration");
    await gate(page, { broken: true });
    await field(page).fill("tardigrades");
    await page.getByRole("alert").waitFor();
    assert.ok(await page.getByText("Axolotl regeneration").isVisible());
    await gate(page, { broken: false });
    await press(page, "Enter");
    await becomes(() => best(page), "Tardigrades without a home page");
    assert.deepEqual([await page.getByRole("alert").count(), await chosen()], [0, []]);
  });

  test(`<${name}> shows that it is opening a hit`, async (t) => {
    const page = await visit(t, "", { ...ALONE, ...GATED });
    await gate(page, { held: "unlinked" });
    await field(page).fill("tardigrades");
    await page.getByText("without a home page").click();
    await page.getByText("Opening…").waitFor();
    await isHeld(page);
    await release(page);
    await page.locator("[part=abstract]").waitFor();
    assert.equal(await page.getByText("Opening…").count(), 0);
  });

  for (const [screen, browser] of Object.entries({ desktop: {}, phone: PHONE })) {
    test(`on a ${screen} <${name}> draws previewed titles where they stay, and opens the one clicked`, async (t) => {
      const page = await visit(t, "", { ...ALONE, ...GATED, browser });
      const chosen = await selections(page);
      const tops = () =>
        page
          .locator("[part=title]")
          .evaluateAll((all) => all.slice(0, 6).map((title) => title.getBoundingClientRect().top));
      await gate(page, { held: "orchid", previewed: true });
      await field(page).fill("orchid");
      await isHeld(page);
      assert.equal((await page.locator("[part=snippet]").allTextContents()).join(""), "");
      const [titles, before] = [await shown(page), await tops()];
      assert.equal(titles.length, 10);
      await page.getByText(titles[1]).click();
      await release(page);
      await becomes(chosen, [titles[1]]);
      await field(page).click();
      assert.match(await page.locator("[part=snippet]").first().textContent(), /orchid/);
      assert.deepEqual(await tops(), before);
    });
  }

  test(`<${name}> hands its preload attribute to the client`, async (t) => {
    const page = await visit(t, "", { body: `<${name} preload="none"></${name}>`, ...GATED });
    const preload = () => page.evaluate(() => globalThis.opened?.preload);
    await field(page).fill("axolotl");
    await becomes(preload, "none");
    await page.locator(name).evaluate((element) => (element.preload = "auto"));
    await becomes(preload, "auto");
  });
}

test("Enter opens the hit that the reader sees as active, however late an answer comes", async (t) => {
  const page = await visit(t, "", BOX);
  const chosen = await selections(page);
  await field(page).fill("orchid");
  await options(page).first().waitFor();
  const [, second] = await shown(page);
  await gate(page, { held: "violin" });
  await field(page).fill("violin");
  await press(page, "ArrowDown", "ArrowDown", "Enter");
  assert.deepEqual(await chosen(), [second]);

  await press(page, "ArrowDown");
  await isHeld(page);
  await release(page);
  await becomes(async () => /violin/.test(await best(page)), true);
  await press(page, "Enter");
  assert.deepEqual(await chosen(), [second]);
  await press(page, "Enter");
  assert.deepEqual(await chosen(), [second, await best(page)]);
});

test("Enter on a previewed hit opens it once the answer is in", async (t) => {
  const page = await visit(t, "", BOX);
  const chosen = await selections(page);
  await gate(page, { held: "orchid", previewed: true });
  await field(page).fill("orchid");
  await isHeld(page);
  await press(page, "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await release(page);
  await becomes(chosen, [(await shown(page))[2]]);
});

test("the down arrow waits at the last hit while more are on their way", async (t) => {
  const page = await visit(t, "", BOX);
  await gate(page, { held: 10 });
  await field(page).fill("orchid");
  await options(page).first().waitFor();
  await press(page, ...Array(13).fill("ArrowDown"));
  assert.equal(await field(page).getAttribute("aria-activedescendant"), "hit-9");
});

test("with everything preloaded, the explorer's dialogs and map need no more scripts", async (t) => {
  const page = await visit(t, "", { body: '<paper-explorer preload="all"></paper-explorer>' });
  const scripts = () => page.server.requests.filter(({ path }) => /(map|exchange)\.js$/.test(path)).length;
  await becomes(scripts, 2);
  await button(page, "Help").click();
  assert.match(await page.getByRole("dialog").textContent(), /AND, OR and NOT.*rating:1\.\.9/);
  assert.equal(scripts(), 2);
});

test("after a failure the box says whose hits it still shows, and keeps the address out of sight", async (t) => {
  const page = await visit(t, "", BOX);
  await field(page).fill("axolotl");
  await options(page).first().waitFor();
  await gate(page, { broken: true });
  await field(page).fill("tardigrades");
  await becomes(() => page.locator("[part=summary]").textContent(), "Still showing results for “axolotl”");

  const intercept = (reply, path) => path.endsWith(".wasm") && (reply.status = 503);
  const cut = await visit(t, "", { body: BOX.body, served: { intercept } });
  await field(cut).fill("axolotl");
  assert.doesNotMatch(await cut.getByRole("alert").innerText(), /http|wasm/);
  await cut.getByText("Details").click();
  assert.match(await cut.getByRole("alert").innerText(), /engine\.wasm.*503/);
});

test("the ready page shows its first papers before any script has come, and then the explorer's rows alone", async (t) => {
  let letThrough;
  const released = new Promise((resolve) => (letThrough = resolve));
  const page = await newPage(t);
  const intercept = (_, path) => path.endsWith(".js") && released;
  const { url } = await host({ folders: { "/": standardSite() }, intercept });
  await page.goto(url, { waitUntil: "commit" });
  const first = page.locator("[slot=first] a").first();
  await first.waitFor();
  const title = await first.textContent();
  letThrough();
  await becomes(async () => [(await titles(page))[0], await first.isVisible()], [title, false]);
});
