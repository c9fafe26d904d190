// What a reader's library costs: a first visit to the ready page, until For you is ranked by a file. See README.md.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { browser, visit } from "./browser.js";
import { buildPapersift } from "./engines.js";
import { LINK, host } from "./host.js";

const RUNS = 5;

const [papers, library] = process.argv.slice(2);
if (!library) throw new Error("usage: node for-you.js PAPERS LIBRARY");
const root = mkdtempSync(join(tmpdir(), "papersift-library-"));
buildPapersift([papers], root);
const site = await host(root);
const kilobytes = () => site.sent.reduce((a, b) => a + b, 0) / 1e3;

/** @param {import("playwright-core").Page} page */
async function measure(page) {
  await page.goto(site.url + "index.html?view=suggested");
  await page.getByRole("button", { name: "Add your library" }).waitFor();
  const before = { kB: kilobytes(), requests: site.sent.length };
  // Timed inside the page, as the driver polls.
  await page.locator("paper-explorer").evaluate(({ shadowRoot: root }) => {
    let start;
    root.addEventListener("change", () => (start = performance.now()), true);
    globalThis.ranked = new Promise((resolve) => {
      const look = () => root.querySelector("[part=remark]") && resolve(performance.now() - start);
      new MutationObserver(look).observe(root, { childList: true, subtree: true });
    });
  });
  await page.locator("[type=file]").setInputFiles(library);
  const ms = await page.evaluate(() => globalThis.ranked);
  return {
    "page kB": before.kB,
    "library kB": kilobytes() - before.kB,
    "all kB": kilobytes(),
    "library requests": site.sent.length - before.requests,
    "library ms": ms,
  };
}

const runs = [];
// The first visit warms the host.
for (let run = 0; run <= RUNS; run++) runs.push(await visit(site, run ? LINK : null, measure));
const median = (name) => Math.round(runs.slice(1).sort((a, b) => a[name] - b[name])[RUNS >> 1][name]);
console.table([Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(name)]))]);
await browser.close();
rmSync(root, { recursive: true });
