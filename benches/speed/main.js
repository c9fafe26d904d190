// Measures papersift beside other static search engines, in Chromium. README.md explains each figure.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ask, browser, residentBytes, visit } from "./browser.js";
import { buildPapersift, engines } from "./engines.js";
import { LINK, host, wire } from "./host.js";
import { drawQueries, papersOf, readQueries } from "./workload.js";

const USAGE = `usage: node main.js FILE... [--queries FILE] [--engines ${Object.keys(engines)}] [--slow] [--json FILE]`;
const SLOW_PHONE = { mbits: 1.6, rttMs: 150 };
const [FOCUS_TO_KEY_MS, KEY_GAP_MS, READING_MS] = [500, 120, 2000];
/** Where, in the list of queries, those for first visits, for typing and for warming up end. */
const [FIRST_END, TYPED_END, WARMING_END] = [5, 15, 215];

const quantile = (values, q) => values.toSorted((a, b) => a - b)[Math.floor(q * (values.length - 1))];
const sum = (values) => values.reduce((a, b) => a + b, 0);

/** Runs `build(folder)`, and hosts what it wrote. */
async function deploy(root, build) {
  mkdirSync(root);
  const start = performance.now();
  await build(root);
  const seconds = (performance.now() - start) / 1000;
  const names = readdirSync(root, { recursive: true }).map((name) => join(root, name));
  const files = names.filter((file) => statSync(file).isFile());
  const megabytes = sum(files.map((file) => wire(file).body.length)) / 1e6;
  return { site: await host(root), "build s": seconds, files: files.length, "site MB": megabytes };
}

/** The median cost of a new visitor's first query. `first(page, text)` makes it, and gives its milliseconds. */
async function firstVisits(site, queries, link, first) {
  await visit(site, null, (page) => first(page, queries[0]));
  const [bytes, times] = [[], []];
  for (const text of queries.slice(0, FIRST_END)) {
    await visit(site, link, async (page) => {
      times.push(await first(page, text));
      bytes.push(sum(site.sent));
    });
  }
  return { "first kB": quantile(bytes, 0.5) / 1e3, "first ms": quantile(times, 0.5) };
}

const prefixes = (text) => [...text].map((_, at, letters) => letters.slice(0, at + 1).join("")).slice(1);
const mean = (values) => sum(values) / values.length;

/** Ten new visitors each focus the field, type one query and read its hits. */
async function visits(site, queries, link) {
  const [keys, bytes] = [[], []];
  for (const text of queries.slice(FIRST_END, TYPED_END)) {
    await visit(site, link, async (page) => {
      await Promise.all([page.evaluate(() => void import("./client.js")), page.waitForTimeout(FOCUS_TO_KEY_MS)]);
      keys.push(...(await ask(page, prefixes(text), KEY_GAP_MS)).slice(1));
      await page.waitForTimeout(READING_MS);
      bytes.push(sum(site.sent));
    });
  }
  const titles = keys.map((key) => key.titlesMs);
  return {
    "titles mean": mean(titles),
    "titles p95": quantile(titles, 0.95),
    "answer mean": mean(keys.map((key) => key.ms)),
    "visit kB": quantile(bytes, 0.5) / 1e3,
  };
}

/** One visitor types ten queries key by key; and again, after many others, with no delay on the link. */
function typing(site, queries) {
  const keys = queries.slice(FIRST_END, TYPED_END).flatMap(prefixes);
  return visit(site, LINK, async (page) => {
    const blank = await residentBytes(page);
    const typed = (await ask(page, keys, KEY_GAP_MS)).slice(1).map((key) => key.ms);
    const bytes = sum(site.sent);
    // Other words first, so that no engine answers the timed pass from a small cache of results.
    site.reset(null);
    await ask(page, queries.slice(TYPED_END, WARMING_END));
    const warm = (await ask(page, keys)).map((key) => key.ms);
    return {
      "typing p95": quantile(typed, 0.95),
      "session kB": bytes / 1e3,
      "warm p50": quantile(warm, 0.5),
      "warm p99": quantile(warm, 0.99),
      "memory MB": ((await residentBytes(page)) - blank) / 1e6,
    };
  });
}

/** Opens the ready page on a query, and waits for its first results, which arrive with their facet counts. */
async function openReadyPage(page, text) {
  await page.goto(new URL(`index.html?${new URLSearchParams({ q: text })}`, page.url()).href, { waitUntil: "commit" });
  const shown = () =>
    document.querySelector("paper-explorer")?.shadowRoot?.querySelector("article") && performance.now();
  return (await page.waitForFunction(shown)).jsonValue();
}

async function main(scratch) {
  const options = {
    queries: { type: "string" },
    engines: { type: "string" },
    json: { type: "string" },
    slow: { type: "boolean" },
  };
  const { values: flags, positionals: files } = parseArgs({ allowPositionals: true, options });
  const names = flags.engines?.split(",") ?? Object.keys(engines);
  if (!files.length || !names.every((name) => Object.hasOwn(engines, name))) throw new Error(USAGE);

  const { site: whole, ...wholeBuild } = await deploy(join(scratch, "whole"), (out) => buildPapersift(files, out));
  const papers = await papersOf(whole);
  const queries = flags.queries ? readQueries(flags.queries) : drawQueries(papers);
  if (queries.length < TYPED_END) throw new Error(`It takes ${TYPED_END} queries, and there are ${queries.length}.`);
  console.error(`${papers.length} papers; queries such as "${queries[0]}"`);

  const link = flags.slow ? SLOW_PHONE : LINK;
  const results = {};
  async function record(name, measure) {
    try {
      const round = ([figure, value]) => [figure, figure === "files" ? value : Number(value.toPrecision(3))];
      results[name] = Object.fromEntries(Object.entries(await measure()).map(round));
      console.error(name, JSON.stringify(results[name]));
    } catch (error) {
      console.error(`${name} failed: ${error.message}`);
      process.exitCode = 1;
    }
  }
  for (const name of names) {
    await record(name, async () => {
      const { site, ...build } = await deploy(join(scratch, name), (out) => engines[name](papers, out));
      const first = await firstVisits(site, queries, link, async (page, text) => (await ask(page, [text]))[0].ms);
      return {
        ...build,
        ...first,
        ...(await visits(site, queries, link)),
        ...(flags.slow ? {} : await typing(site, queries)),
      };
    });
  }
  if (names.includes("papersift")) {
    await record("index.html", async () => ({
      ...wholeBuild,
      ...(await firstVisits(whole, queries, link, openReadyPage)),
    }));
  }
  console.table(results);
  if (flags.json) writeFileSync(flags.json, JSON.stringify(results));
}

const scratch = mkdtempSync(join(tmpdir(), "papersift-speed-"));
await main(scratch).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
await browser.close();
rmSync(scratch, { recursive: true });
// A peer may leave a helper process waiting.
process.exit();
