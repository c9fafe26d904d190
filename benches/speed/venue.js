// The ready page on a venue's Wi-Fi, for a new visitor who types a query as soon as there is a field. See README.md.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { browser, visit } from "./browser.js";
import { buildPapersift } from "./engines.js";
import { LINK, host } from "./host.js";

const WIFI = { ...LINK, rttMs: 600 };

const [papers, ...queries] = process.argv.slice(2);
if (!queries.length) throw new Error("usage: node venue.js PAPERS QUERY...");
const root = mkdtempSync(join(tmpdir(), "papersift-venue-"));
buildPapersift([papers], root);
const site = await host(root, { isHttp1: true });

/** Runs in the page. Notes when each thing is first on show, and the longest task. */
function watch(query) {
  const times = (globalThis.times = { "longest task ms": 0 });
  const note = (name, isThere) => isThere && (times[name] ??= performance.now());
  new PerformanceObserver((tasks) => {
    times["longest task ms"] = Math.max(times["longest task ms"], ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  (function look() {
    const shadow = document.querySelector("paper-explorer")?.shadowRoot;
    const field = shadow?.querySelector("[part~=input]");
    note("rows ms", document.querySelector("[slot=first] a")?.checkVisibility() || shadow?.querySelector("article"));
    if (field && !times["field ms"]) {
      field.value = query;
      field.dispatchEvent(new InputEvent("input", { bubbles: true }));
    }
    note("field ms", field);
    if (!note("hits ms", shadow?.querySelector("article mark"))) requestAnimationFrame(look);
  })();
}

const measure = (query) => async (page) => {
  await page.addInitScript(watch, query);
  await page.goto(site.url + "index.html", { waitUntil: "commit" });
  await page.waitForFunction(() => globalThis.times["hits ms"]);
  const sent = { requests: site.sent.length, kB: site.sent.reduce((a, b) => a + b, 0) / 1e3 };
  const figures = Object.entries({ ...(await page.evaluate(() => globalThis.times)), ...sent });
  return Object.fromEntries(figures.map(([name, value]) => [name, Math.round(value)]));
};

// The first visit warms the host.
await visit(site, null, measure(queries[0]));
const rows = {};
for (const query of queries) rows[query] = await visit(site, WIFI, measure(query));
console.table(rows);
await browser.close();
rmSync(root, { recursive: true });
