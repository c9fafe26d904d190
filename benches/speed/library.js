// What it costs a reader to rank a collection by a library, in Chromium. README.md has the method.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { browser, visit } from "./browser.js";
import { buildPapersift } from "./engines.js";
import { LINK, host } from "./host.js";
import { papersOf } from "./workload.js";

const options = { size: { type: "string", default: "200" }, runs: { type: "string", default: "5" } };
const { values: flags, positionals: files } = parseArgs({ options, allowPositionals: true });
if (!files.length) {
  console.error("usage: node library.js FILE... [--size N] [--runs N]");
  process.exit(2);
}
const work = mkdtempSync(join(tmpdir(), "papersift-bench-"));
process.on("exit", () => rmSync(work, { recursive: true, force: true }));
const folder = join(work, "site");
buildPapersift(files, folder);

const site = await host(folder);

// They come shuffled, so they have no topic in common, and share the fewest parts.
const papers = (await papersOf(site)).slice(0, Number(flags.size));
const [ids, size] = [papers.map((paper) => paper.id), papers.length];
const libraries = {
  "one paper": [ids.slice(0, 1), {}],
  [`${size} ids`]: [ids, {}],
  [`${size} titles`]: [[], { texts: papers.map((paper) => paper.title) }],
  [`${size} abstracts`]: [[], { texts: papers.map((paper) => `${paper.title}\n${paper.abstract}`) }],
};

const kilobytes = (sizes) => Math.round(sizes.reduce((sum, bytes) => sum + bytes, 0) / 1e3);
const measure = (library) => async (page) => {
  const openMs = await page.evaluate(async () => {
    const start = performance.now();
    globalThis.index = await (await import("./papersift.js")).open(undefined, { preload: "none" });
    return performance.now() - start;
  });
  const opening = site.sent.length;
  const ms = await page.evaluate(async (library) => {
    const start = performance.now();
    if (!(await globalThis.index.similar(...library)).hits.length) throw new Error("There are no hits.");
    return performance.now() - start;
  }, library);
  return {
    ms: Math.round(ms),
    kB: kilobytes(site.sent.slice(opening)),
    requests: site.sent.length - opening,
    "ms with opening": Math.round(openMs + ms),
    "kB with opening": kilobytes(site.sent),
  };
};

const medians = {};
for (const [name, library] of Object.entries(libraries)) {
  const runs = [];
  while (runs.length < Number(flags.runs)) runs.push(await visit(site, LINK, measure(library)));
  medians[name] = runs.sort((one, other) => one.ms - other.ms)[runs.length >> 1];
}
console.table(medians);
await browser.close();
process.exit();
