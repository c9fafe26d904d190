// The builder page: from a list to a site.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSite, host, madeUpPapers, needsShared, newPage, papersift } from "../browser/support/index.js";
import { scratch, searchIn, shared } from "../browser/support/index.js";
import { assertAccessible } from "../browser/ui/support.js";
import { CMT, HTML, TALKS, TOML, ZIP, button, download, downloaded, drop, filesOf, nameField } from "./builder-page.js";
import { papersOf, published, roleOf, saved, shown, tickOf, unzipped, visit, visitFromDisk } from "./builder-page.js";

test("a dropped list is searched at once, and so are the zip and the single file, all made offline", async (t) => {
  const page = await visit(t);
  await shown(page, "never leaves your browser");
  await page.context().setOffline(true);
  await drop(page, saved("papers.json", JSON.stringify(madeUpPapers())));
  await shown(page, "JSON, 120 papers");
  await searchIn(page, "paper-explorer", "glacier");
  await nameField(page).fill('Ice <b>& "fire"');
  const [zip, html] = [await download(page, ZIP), await download(page, HTML)];
  assert.match(zip, /ice-b-fire\.zip$/);

  for (const url of [(await host({ folders: { "/": unzipped(zip) } })).url, pathToFileURL(html).href]) {
    const visitor = await newPage(t);
    await visitor.goto(url);
    await searchIn(visitor, "paper-explorer", "volcano");
    assert.equal(await visitor.locator("h1").innerText(), 'Ice <b>& "fire"');
  }
});

test("the page works from the disk, on pasted abstracts, which replace the sample", async (t) => {
  const page = await visitFromDisk(t);
  await button(page, "Try a sample").click();
  await searchIn(page, "paper-explorer", "protein");
  await page.getByLabel("Add a map").check();
  await button(page, "Map").click();
  await page.locator("canvas").first().waitFor();
  await page
    .getByLabel("Or paste abstracts")
    .fill("Tides shape every estuary. We measure them.\n\nSoft chairs halve the echo. Guests stay.");
  await shown(page, "Built 2 papers");
  await searchIn(page, "paper-explorer", "estuary");
});

test("roles, ticks, the name and the map go into a papersift.toml from which the command builds the same files", async (t) => {
  const page = await visit(t);
  await drop(page, TALKS);
  await tickOf(page, "Room").uncheck();
  await nameField(page).fill("Coast \\ 海岸");
  await page.getByLabel("Add a map").check();
  await page.getByLabel("What readers call the entries").fill("talks");
  await roleOf(page, "Abstract").selectOption("title");
  const site = unzipped(await download(page, ZIP));
  assert.equal(papersOf(site)[0].title, "A camera on a kite counts wading birds.");
  assert.doesNotMatch(JSON.stringify(papersOf(site)), /Fenhall|example\.org/);
  const config = readFileSync(await download(page, TOML), "utf8");
  const files = filesOf(site);
  delete files["README.txt"];
  assert.deepEqual(files, filesOf(buildSite([TALKS], { config, flags: ["--max-files", "799"] })));

  await tickOf(page, "Room").check();
  assert.match(await published(page), /Fenhall/);
});

test("private columns and rejected papers are shown as left out, and a tick needs a second yes", async (t) => {
  const page = await visit(t);
  await drop(page, CMT);
  await shown(page, /skipped line \d+: rejected/);
  const box = tickOf(page, "Reviewers");
  assert.match(await page.locator("li", { has: box }).innerText(), /reviewing data/);

  await box.press("Space");
  await page.getByRole("dialog", { name: "Publish “Reviewers”?" }).waitFor();
  await page.keyboard.press("Enter");
  assert.doesNotMatch(await published(page), /Rex Hill|example\.org|Soft chairs/);
  assert.equal(await box.isChecked(), false);

  await box.click();
  await button(page, "Publish anyway").click();
  await shown(page, "Will be public: reviewing data");
  assert.match(await published(page), /Rex Hill/);
  await box.uncheck();
  assert.doesNotMatch(await published(page), /Rex Hill/);
  await box.click();
  await page.getByRole("dialog").waitFor();
});

for (const toml of ['[input]\nkeep = ["email"]', '[search]\nfacets = ["Email"]', '[input.columns]\narea = "Email"']) {
  test(`no site is downloaded unasked when dropped settings publish a private column: ${toml.replace("\n", " ")}`, async (t) => {
    const page = await visit(t);
    await drop(page, TALKS, saved("papersift.toml", toml));
    await shown(page, "Your settings publish what looks private: “Email”");
    await button(page, HTML).click();
    await page.getByRole("dialog", { name: "Publish “Email”?" }).waitFor();
    const html = await downloaded(page, () => button(page, "Publish anyway").click());
    assert.match(JSON.stringify(papersOf(html)), /ann@example/);

    await drop(page, saved("more.csv", "Title,Email\nDowsing with spreadsheets,cy@example.org"));
    await shown(page, "Built 3 papers");
    await button(page, ZIP).click();
    await page.getByRole("dialog").waitFor();
  });
}

test("a role that would publish values that were held back is pointed out", async (t) => {
  const page = await visit(t);
  const rows = ["Tides,North", "Fog,South", "Kites,East", "Echo,ask ann@example.org"];
  await drop(page, saved("talks.csv", ["Title,Track", ...rows].join("\n")));
  await roleOf(page, "Track").selectOption("area");
  await shown(page, "Your settings publish what looks private: “Track”");
});

test("bad input gets the command's message, no download, and the choices stay", async (t) => {
  const page = await visit(t);
  await drop(page, TALKS);
  await tickOf(page, "Room").uncheck();
  await nameField(page).fill("Coast");
  const broken = saved("broken.json", '[{"title": "Tides"},\n{"title": }]');
  await drop(page, broken);
  const message = await page.getByRole("alert").getByText("broken.json").innerText();
  assert.throws(
    () => buildSite([broken]),
    ({ stderr }) => stderr.trim().endsWith(`/${message}`),
  );
  assert.ok(await button(page, ZIP).isDisabled());

  await drop(page, saved("broken.json", '[{"title": "Tides"}]'));
  await button(page, "Replace").click();
  await shown(page, "Built 3 papers");
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.doesNotMatch(await published(page), /Fenhall/);
  await button(page, "Remove broken.json").click();
  await shown(page, "Built 2 papers");
  await page.getByRole("heading", { name: "Coast" }).waitFor();

  await page.getByText("All settings (").click();
  await page.getByRole("textbox", { name: "papersift.toml" }).fill("name = ");
  await page.getByRole("alert").getByText("papersift.toml").waitFor();
  assert.ok(await tickOf(page, "Room").isDisabled());
});

test("where no titles are recognised, the owner picks their column", async (t) => {
  const page = await visit(t);
  await drop(page, saved("odd.csv", "Wat,Waar\nTides,North\nFog,South"));
  assert.match(await page.getByRole("alert").innerText(), /No column of .* Choose them here\.$/);
  await page.getByLabel("The column of titles").selectOption("Wat");
  await button(page, "Use these columns").click();
  await searchIn(page, "paper-explorer", "Tides");
  assert.equal(await roleOf(page, "Wat").inputValue(), "title");
});

test("a dropped folder is read as the command reads it, with its settings", async (t) => {
  // Chromium's older way to read a folder fails on a page from the disk.
  const page = await visitFromDisk(t);
  const folder = join(scratch(), "lists");
  saved("2026/talks.csv", readFileSync(TALKS), folder);
  saved("rejected.csv", "Title\nA perpetual waterwheel", folder);
  saved("papersift.toml", 'name = "Coast"', folder);
  await drop(page, folder);
  await shown(page, "Built 2 papers");
  await shown(page, "lists/rejected.csv");
  assert.equal(await nameField(page).inputValue(), "Coast");
});

test("a site is made with the keyboard alone, and passing over roles leaves no trace", async (t) => {
  const page = await visit(t);
  const hasFocus = (control) => control.evaluate((element) => element === document.activeElement);
  async function tabTo(control) {
    for (let tabs = 0; !(await hasFocus(control)); tabs++) {
      assert.ok(tabs < 20);
      await page.keyboard.press("Tab");
    }
  }
  const choosing = page.waitForEvent("filechooser");
  await tabTo(button(page, "Choose files"));
  await page.keyboard.press("Enter");
  await (await choosing).setFiles(TALKS);
  await tabTo(roleOf(page, "Room"));
  for (let role = 0; role < 4; role++) {
    await page.keyboard.press("ArrowDown");
    await downloaded(page, () => button(page, HTML).dispatchEvent("click"));
  }
  assert.ok(await hasFocus(roleOf(page, "Room")));
  await tabTo(button(page, TOML));
  const toml = await downloaded(page, () => page.keyboard.press("Enter"));
  assert.equal(readFileSync(toml, "utf8").trim(), '[input]\npublish = "known"\n\n[input.columns]\nkeywords = "Room"');
});

const SCREENS = {
  "a light desktop": { colorScheme: "light" },
  "a dark, narrow phone": { colorScheme: "dark", viewport: { width: 320, height: 700 } },
};
for (const [screen, browser] of Object.entries(SCREENS)) {
  test(`on ${screen} every state passes axe and fits the width`, async (t) => {
    const page = await visit(t, browser);
    async function check(state) {
      await page.evaluate(() => scrollTo(0, 0));
      await assertAccessible(page, state);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), state);
    }
    await check("empty");
    await drop(page, CMT);
    await page.locator("article").waitFor();
    await tickOf(page, "Reviewers").click();
    await check("asking");
    await button(page, "Publish anyway").click();
    await shown(page, "Will be public");
    await shown(page, "Built 1 paper");
    await page.locator("article").waitFor();
    for (const summary of await page.locator(".steps summary:visible").all()) await summary.click();
    await download(page, ZIP);
    await check("built");
    await page.getByLabel("Or paste abstracts").fill("Tides shape every estuary. We measure them.");
    await page.getByText("Misread?").click();
    await page.getByLabel("Text to mark").selectText();
    await button(page, "Mark as authors").click();
    await check("marking");
    await drop(page, saved(`${"long".repeat(20)}.csv`, "Wat,Waar\nTides,North"));
    await page.getByRole("alert").waitFor();
    await check("failed");
  });
}

test("a long list is built off the page's thread, into a zip of at most 800 files", async (t) => {
  const page = await visit(t);
  const list = saved("papers.json", JSON.stringify(madeUpPapers("first", 2500)));
  await drop(page, list);
  await shown(page, "Indexing 2,500 papers");
  assert.ok(await page.getByRole("progressbar").isVisible());
  await nameField(page).fill("Changed meanwhile");
  const site = unzipped(await download(page, ZIP));
  const count = Object.keys(filesOf(site)).length;
  assert.ok(count > 100 && count <= 800, `${count} files`);
  assert.equal(JSON.parse(papersift("inspect", site, "--json")).name, "Changed meanwhile");
});

test("the two seed lists are built", needsShared, async (t) => {
  for (const language of ["en", "zh"]) {
    const page = await visit(t);
    await drop(page, shared(`corpus/iclr2026-list-${language}.txt`));
    await shown(page, "Built 19 papers");
    await searchIn(page, "paper-explorer", "protein");
  }
});
