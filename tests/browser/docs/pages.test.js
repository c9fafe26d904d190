// Runs the pages of examples/, as they are, under the documented Content Security Policy.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { ROOT, buildSite, host, newPage } from "../support/index.js";
import { POLICY } from "../ui/blog.js";
import { assertAccessible, becomes, button, field, options, press } from "../ui/support.js";

const EXAMPLES = join(ROOT, "examples");
const site = buildSite([join(EXAMPLES, "posts.json")], {
  config: readFileSync(join(EXAMPLES, "papersift.toml"), "utf8"),
});
const style = (locator, name) => locator.evaluate((element, name) => getComputedStyle(element)[name], name);

async function visit(t, path, { pages, browser } = {}) {
  const headers = { "content-security-policy": POLICY };
  const intercept = (reply, path) => path.endsWith(".svg") && (reply.headers["content-type"] = "image/svg+xml");
  const server = await host({ folders: { "/": EXAMPLES, "/search/": site }, pages: pages ?? {}, headers, intercept });
  const page = await newPage(t, browser);
  page.on("console", (message) => message.type() === "error" && page.errors.push(message.text()));
  t.after(() => assert.deepEqual(page.errors, []));
  await page.goto(server.url + path);
  return page;
}

for (const [colorScheme, paper] of Object.entries({ light: "rgb(253, 249, 240)", dark: "rgb(22, 34, 42)" })) {
  test(`the dialog has the page's ${colorScheme} theme and its word for the things`, async (t) => {
    const page = await visit(t, "dialog.html", { browser: { colorScheme } });
    await button(page, "Search posts").waitFor();
    await press(page, "ControlOrMeta+k");
    await page.keyboard.type("tide");
    await page.getByText("4 posts").first().waitFor();
    assert.equal(await style(page.getByRole("dialog"), "backgroundColor"), paper);
    await assertAccessible(page, "dialog");
  });
}

test("the template shows thumbnails and badges where a post has them, in both elements", async (t) => {
  const page = await visit(t, "thumbnails.html");
  const widths = (tag) => page.locator(`${tag} img`).evaluateAll((all) => all.map((image) => image.naturalWidth > 0));
  await becomes(() => widths("paper-explorer"), [true, true, true, true]);
  assert.equal(await page.locator("paper-explorer .badge:visible").count(), 5);
  await assertAccessible(page, "explorer");
  await press(page, "ControlOrMeta+k");
  await page.keyboard.type("harbour");
  await becomes(() => options(page).locator("b mark").allTextContents(), ["harbour"]);
  assert.deepEqual(await widths("paper-search"), []);
  await assertAccessible(page, "dialog");
  await press(page, "Enter");
  await page.waitForURL("**#the-night-the-harbour-flooded");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
});

test("React draws the results and hears of the choice", async (t) => {
  const entryPoints = [join(EXAMPLES, "react/search.jsx")];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", jsx: "automatic", write: false });
  const page = await visit(t, "react/", { pages: { "/react/search.js": outputFiles[0].text } });
  await field(page).fill("fishing");
  await becomes(() => options(page).locator("b mark").allTextContents(), ["fishing"]);
  await assertAccessible(page, "React");
  await press(page, "ArrowDown", "Enter");
  await page.getByText("“Mending a fishing net” was result 1 for “fishing”.").waitFor();
  await field(page).fill("curlews");
  await becomes(() => options(page).locator("small mark").allTextContents(), ["Curlews"]);
});
