// The wasm gives the command's answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSite, call, host, html, madeUpPapers, newPage, papersift } from "./support/index.js";

const papers = [
  ...madeUpPapers(),
  {
    id: "wide",
    title: "𝒳-rays of Zürich’s glaciers",
    abstract: "冰川 flow, measured by β decay in Łódź.",
    year: 1999.5,
  },
];

/** A query, its options in the API, and the same as flags. */
const REQUESTS = [
  ...["glacier", "glaci", "protien survey", '"volcano survey" -part', "orchard|lantern", "author:3 harbour"].map(
    (q) => [q],
  ),
  ...[
    "",
    "?!",
    "zurich 冰川",
    "beta lodz",
    "(glacier OR volcan*) NOT 2024",
    "冰川",
    "how closely can one measure a glacier or a volcano today",
  ].map((q) => [q]),
  ["survey", { limit: 7, offset: 30 }, "--limit 7 --offset 30"],
  ["survey", { filters: { decision: ["Oral"], year: { min: 2025 } } }, "--filter decision=Oral --filter year=2025.."],
  [
    "",
    { filters: { year: [2024, 1999.5] }, sort: { by: "year", order: "asc" } },
    "--filter year=2024 --filter year=1999.5 --sort year:asc",
  ],
  ["survey", { filters: { decision: { not: "Oral" } } }, "--filter decision!=Oral"],
  ["", { filters: { year: [{ max: 2024 }, { min: 2026 }] } }, "--filter year=..2024 --filter year=2026.."],
  ["glacier", { sort: { by: "Year" } }, "--sort Year"],
  ["glacier", { sort: { by: "year", order: "desc" } }, "--sort year"],
];

test("the wasm and `search --json` give the same answers, in both layouts", async (t) => {
  const sites = ["embedded", "split"].map((layout) => buildSite(papers, { flags: ["--layout", layout] }));
  const pages = [];
  for (const site of sites) {
    const page = await newPage(t);
    await page.goto((await host({ folders: { "/search/": site }, pages: { "/": html("") } })).url);
    pages.push(page);
  }
  let hits = 0;
  for (const [query, options, flags] of REQUESTS) {
    const native = sites.map((site) =>
      JSON.parse(papersift("search", site, "--json", ...(flags?.split(" ") ?? []), "--", query)),
    );
    const inPage = await Promise.all(pages.map((page) => call(page, "search", [query, options])));
    for (const answer of [native[1], ...inPage]) assert.deepEqual(answer, native[0], query);
    hits += native[0].hits.length;
  }
  assert.ok(hits > 100);
});

test("the code of similar is fetched on first use, once, and ranks as the command does", async (t) => {
  const options = { texts: ["volcano survey"], unlike: ["first-8"], filters: { year: { min: 2025 } }, limit: 20 };
  const flags = "--like first-1 --like first-2 --unlike first-8 --filter year=2025.. --limit 20 volcano survey";
  for (const layout of ["auto", "embedded", "split", "embedded --max-files 13"]) {
    const folder = buildSite(papers, { flags: ["--layout", ...layout.split(" ")] });
    const site = await host({ folders: { "/search/": folder }, pages: { "/": html("") } });
    const page = await newPage(t);
    await page.goto(site.url);
    const fetched = (pattern) => site.requests.map(({ path }) => path).filter((path) => pattern.test(path));
    await call(page, "search", ["glacier"], { preload: "none" });
    assert.deepEqual(fetched(/similar\.wasm|\/[lh]\d/), []);
    const answer = await call(page, "similar", [["first-1", "first-2"], options]);
    assert.equal(answer.hits.length, 20);
    assert.deepEqual(answer, JSON.parse(papersift("search", folder, "--json", ...flags.split(" "))), layout);
    assert.deepEqual(await call(page, "identify", [["X-RAYS OF ZURICH'S GLACIERS", "Rays"]]), ["wide", null]);
    assert.equal((await call(page, "search", ["", { among: ["wide", "gone"] }])).total, 1);
    const files = fetched(/\.(bin|wasm)$/);
    assert.deepEqual(files, [...new Set(files)]);
  }
});

test("each kind of request fetches the modules that it needs, and answers as the command does", async (t) => {
  const folder = buildSite(papers, { flags: ["--layout", "split"] });
  const site = await host({ folders: { "/search/": folder }, pages: { "/": html("") } });
  const cases = [
    ["glacier", {}, [], []],
    ['"glacier survey" -volcano', {}, [], ["extras"]],
    ["glaceir", {}, [], ["extras"]],
    ["glacier", { filters: { year: 2024 } }, ["--filter", "year=2024"], ["fields"]],
  ];
  for (const [query, options, flags, modules] of cases) {
    const page = await newPage(t);
    await page.goto(site.url);
    site.requests.length = 0;
    const answer = await call(page, "search", [query, options], { preload: "none" });
    assert.deepEqual(answer, JSON.parse(papersift("search", folder, "--json", ...flags, query)));
    const fetched = site.requests.flatMap(({ path }) => path.match(/(\w+)\.wasm$/)?.[1] ?? []);
    assert.deepEqual(fetched, ["engine", ...modules], query);
  }
});

test("a module that arrives damaged fails that call alone, and is fetched again", async (t) => {
  const intercept = (reply, path) => void (path.endsWith("similar.wasm") && (reply.body = "<html>"));
  const site = await host({ folders: { "/search/": buildSite(papers) }, pages: { "/": html("") }, intercept });
  const page = await newPage(t);
  await page.goto(site.url);
  const { error } = await call(page, "similar", ["first-1"]);
  assert.deepEqual([error.code, /similar\.wasm/.test(error.message)], ["damaged", true]);
  assert.ok((await call(page, "search", ["glacier"])).total);
  site.intercept = null;
  assert.equal((await call(page, "similar", ["first-1"])).hits.length, 10);
});

test("a site in another language carries its own stemmer, which agrees with the command's", async (t) => {
  const titles = [{ title: "Untersuchungen an alten Häusern" }, { title: "Les journaux nationaux" }];
  const queries = { de: "Untersuchung Hauses ", fr: "journal national " };
  for (const [language, query] of Object.entries(queries)) {
    const site = buildSite(titles, { config: `[search]\nlanguage = "${language}"` });
    const page = await newPage(t);
    await page.goto((await host({ folders: { "/search/": site }, pages: { "/": html("") } })).url);
    const answer = await call(page, "search", [query]);
    assert.deepEqual([answer.total, answer.corrections], [1, []]);
    assert.deepEqual(answer, JSON.parse(papersift("search", site, "--json", query)));
    assert.equal((await call(page, "similar", [[], { texts: [query] }])).hits[0].id, answer.hits[0].id);
  }
});

test("an unknown option is warned of once, and a name is completed", async (t) => {
  const page = await newPage(t);
  const warnings = [];
  page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
  await page.goto((await host({ folders: { "/search/": buildSite(papers) }, pages: { "/": html("") } })).url);
  for (const query of ["a", "b"]) await call(page, "search", [query, { limit: 1, filter: {} }]);
  assert.deepEqual(await call(page, "suggest", ["glacier ora"]), [
    { field: "decision", value: "Oral", count: 4, start: 8, rest: "glacier ", query: 'glacier decision:"Oral" ' },
  ]);
  assert.deepEqual(warnings, ['papersift: search has no option "filter".']);
});
