// The main job, on real abstracts.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ELEMENTS, buildSite, call, host, html, needsShared, newPage, papersift } from "./support/index.js";
import { searchIn, shared, widgetPage } from "./support/index.js";

const count = (site) => JSON.parse(papersift("inspect", site, "--json")).papers;
const sum = (values) => values.reduce((a, b) => a + b, 0);

test(
  "two text lists give 38 papers, and a word finds those that hold it first, highlighted",
  needsShared,
  async (t) => {
    const site = buildSite(["en", "zh"].map((language) => shared(`corpus/iclr2026-list-${language}.txt`)));
    assert.equal(count(site), 38);
    const page = await newPage(t);
    await page.goto((await host({ folders: { "/search/": site }, pages: { "/": widgetPage() } })).url);
    const everyId = (await call(page, "search", ["", { limit: 38 }])).hits.map((hit) => hit.id);
    const papers = await call(page, "get", [everyId]);

    for (const query of ["permafrost", "microgravity", "protein language model", "methyl"]) {
      const right = papers.filter((paper) => paper.abstract.toLowerCase().includes(query)).map((paper) => paper.id);
      const firsts = (await call(page, "search", [query])).hits.slice(0, right.length);
      assert.ok(right.length > 0, query);
      assert.deepEqual(firsts.map((hit) => hit.id).sort(), right.sort(), query);
      for (const hit of firsts) assert.ok(hit.snippet.marks.length + hit.titleMarks.length > 0, query);
    }
    for (const tag of Object.keys(ELEMENTS)) await searchIn(page, tag, "permafrost");
  },
);

test(
  "a conference gives 5,352 papers, and a first search fetches under a tenth of the site",
  needsShared,
  async (t) => {
    const folder = buildSite([shared("corpus/iclr2026.jsonl.gz")]);
    assert.equal(count(folder), 5352);
    const files = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
    const size = sum(files.filter((file) => file.isFile()).map((file) => file.size));

    const site = await host({ folders: { "/search/": folder }, pages: { "/": html("") } });
    const page = await newPage(t);
    await page.goto(site.url);
    assert.equal((await call(page, "search", ["protein folding"])).hits.length, 10);
    const fetched = sum(site.requests.map((request) => request.bytes));
    t.diagnostic(`${fetched} of ${size} bytes`);
    assert.ok(fetched < size / 10);

    for (const query of ["protein folding", "difusion mod", '"graph neural" -survey', "LLM"]) {
      assert.deepEqual(
        await call(page, "search", [query]),
        JSON.parse(papersift("search", folder, "--json", query)),
        query,
      );
    }
  },
);
