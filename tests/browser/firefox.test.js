// The main path in a second browser engine. Puppeteer drives a stock Firefox, which Playwright cannot.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import {
  ELEMENTS,
  assertFound,
  buildSite,
  call,
  findProgram,
  host,
  madeUpPapers,
  widgetPage,
} from "./support/index.js";
import { searchBlog } from "./ui/blog.js";
import { becomes } from "./ui/support.js";

const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
assert.ok(executablePath, "Firefox is not on the PATH. Install it, or set $FIREFOX to its path.");
const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
after(() => browser.close());

async function visit(t, url) {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(url);
  return page;
}

/** Types `word` with real keys, and waits for a hit that highlights all of it. */
async function searchIn(page, tag, word) {
  await (await page.waitForSelector(`${tag} >>> input[type=search]`)).type(word);
  const isShown = (tag, marks, word) =>
    document.querySelector(tag).shadowRoot.querySelector(marks)?.textContent === word;
  await page.waitForFunction(isShown, {}, tag, `${ELEMENTS[tag]} mark`, word);
}

for (const layout of ["split", "embedded"]) {
  test(`in Firefox, the API and both elements search a site that is ${layout}`, async (t) => {
    const folders = { "/search/": buildSite(madeUpPapers(), { flags: ["--layout", layout] }) };
    const page = await visit(t, (await host({ folders, pages: { "/": widgetPage(), "/papers/": "" } })).url);
    assertFound(await call(page, "search", ["glaceir"]), "glacier");
    assert.equal((await call(page, "get", [["first-3"]]))[0].title, "The first orchard survey, part 3");
    await searchIn(page, "paper-explorer", "volcano");
    await searchIn(page, "paper-search", "protein");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await becomes(() => /papers\/\d+\.html$/.test(page.url()), true);
  });
}

test("in Firefox, a single file works from the disk", async (t) => {
  const site = buildSite(madeUpPapers(), { flags: ["--single-file"] });
  await searchIn(await visit(t, pathToFileURL(join(site, "index.html")).href), "paper-explorer", "glacier");
});

test("in Firefox, a site's own pages get a Cmd-K search in their own design", async (t) => {
  const page = await visit(t, "about:blank");
  const { keyboard } = page;
  async function press(key) {
    if (key !== "mod+k") return keyboard.press(key);
    await keyboard.down("Control");
    await keyboard.press("k");
    await keyboard.up("Control");
  }
  const type = (text) => keyboard.type(text);
  await searchBlog({ visit: (url) => page.goto(url), run: (script) => page.evaluate(script), type, press });
});
