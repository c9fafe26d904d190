// The released npm package, installed in a project of its own, with Node as the only program on the PATH.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { marked } from "marked";
import { PAPERS, listNamed } from "../browser/docs/lists.js";
import { PAPERSIFT, ROOT, assertFound, host, madeUpPapers, needsShared, newPage } from "../browser/support/index.js";
import { scratch, searchIn, shared } from "../browser/support/index.js";
import { packaged, run } from "./support.js";

const app = scratch();
writeFileSync(join(app, "package.json"), '{ "type": "module" }');
run(app, "npm", "install", "--offline", "--no-audit", "--no-fund", packaged(".tgz"));
writeFileSync(join(app, "entry.js"), 'export * from "papersift"; export * from "papersift/build";');
const { build, open } = await import(pathToFileURL(join(app, "entry.js")));

const env = { PATH: scratch(), TMPDIR: scratch() };
// Where Node looks on Windows.
env.TEMP = env.TMPDIR;
symlinkSync(process.execPath, join(env.PATH, "node"));
const NPX = join(app, "node_modules/.bin/papersift");

function outcome(program, cwd, args, options) {
  const words = typeof args === "string" ? args.match(/\S+/g) : args;
  const { status, stdout, stderr } = spawnSync(program, words, { cwd, env, encoding: "utf8", ...options });
  return { status, stdout, stderr };
}

function folderWith(files, folder = scratch()) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const treeOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true }).map((name) => {
      const path = join(folder, name);
      return [name, statSync(path).isFile() ? readFileSync(path, "latin1") : null];
    }),
  );

/** Runs both commands, each in its own copy of `files`, and requires the same output and the same files. */
function assertAsNative(files, statuses, options) {
  const [native, npm] = [folderWith(files), folderWith(files)];
  for (const [args, status] of Object.entries(statuses)) {
    const got = outcome(NPX, npm, args, options);
    assert.deepEqual(got, outcome(PAPERSIFT, native, args, options), args);
    assert.equal(got.status, status, `${args}: ${got.stderr}`);
  }
  const [got, expected] = [treeOf(npm), treeOf(native)];
  assert.deepEqual(Object.keys(got).sort(), Object.keys(expected).sort());
  for (const name in got) assert.ok(got[name] === expected[name], `${name} differs`);
  return npm;
}

const LISTS = { "old.json": JSON.stringify(madeUpPapers()), "new.json": JSON.stringify(madeUpPapers("second")) };
const REVIEWS = "Title,Abstract,Reviewer,Pile\nTides in estuaries,We model salt water.,Quill Marsh,B12\n";

async function assertSearchable(t, files, word) {
  const folder = scratch();
  assert.equal(outcome(NPX, folder, ["build", ...files, "--out", "search"]).status, 0);
  const page = await newPage(t);
  await page.goto((await host({ folders: { "/": join(folder, "search") } })).url);
  await searchIn(page, "paper-explorer", word);
  assert.deepEqual(page.errors, []);
  const script = `import { open } from "papersift";
    console.log(JSON.stringify(await (await open(process.argv[1])).search("${word}")))`;
  // It never closes the index, and must end all the same.
  const node = outcome("node", app, ["--input-type=module", "-e", script, join(folder, "search")], { timeout: 60_000 });
  assert.deepEqual([node.status, node.stderr], [0, ""]);
  assert.ok(JSON.parse(node.stdout).total > 0);
  assert.deepEqual(JSON.parse(node.stdout), JSON.parse(run(folder, PAPERSIFT, "search", "search", "--json", word)));
}

test("it builds lists into a site that Chromium and Node can search", (t) => {
  const folder = folderWith({ "a.txt": listNamed("a.txt"), "b.json": LISTS["old.json"] });
  return assertSearchable(t, [join(folder, "a.txt"), join(folder, "b.json")], "protein");
});

test("it does so with real lists of abstracts", needsShared, (t) =>
  assertSearchable(t, [shared("corpus/iclr2026-list-*.txt")], "diffusion"),
);

test("it builds, searches and inspects as the native command does, to the byte", () => {
  const files = { "lists/a.csv": listNamed("a.csv"), "lists/rejected.csv": REVIEWS, "b.bib": listNamed("b.bib") };
  const settings = 'name = "Gezeiten"\n[search]\nlanguage = "de"\nsynonyms = "same.txt"';
  assertAsNative(
    { ...files, "lists/papersift.toml": settings, "lists/same.txt": "protein, eiweiss" },
    {
      "build lists --out split --layout split --json": 0,
      "build *.bib --out one --single-file": 0,
      "build - --out piped --pages --base-url https://example.org/p/": 0,
      "search split eiweiss --filter year=2024.. --sort rating --limit 3": 0,
      "search one --json protien": 0,
      "inspect split": 0,
    },
    { input: listNamed("a.ris") },
  );
});

test("it refuses as the native command does", () => {
  assertAsNative(
    { "cut.json": '[{"title": "Cut', "a.csv": REVIEWS, "taken/widget.js": "mine", "bad.toml": "nmae = 1" },
    {
      "build cut.json --out site": 1,
      "build absent.csv --out site": 1,
      "build *.ris --out site": 1,
      "build a.csv --out taken": 1,
      "build a.csv --out a.csv": 1,
      "build a.csv --out site --config bad.toml": 1,
      "build a.csv --out . --strict --json": 1,
      "build a.csv --out site --layout wide": 2,
      "search taken tides": 1,
    },
  );
});

test("a rebuild removes the old build, and leaves other people's files", () => {
  const folder = assertAsNative(
    { "a.csv": REVIEWS, "b.txt": listNamed("b.txt"), "site/CNAME": "mine", "site/index.html": "mine" },
    { "build a.csv --out site --layout split": 0, "build b.txt --out site": 0 },
  );
  assert.equal(readdirSync(join(folder, "site")).filter((name) => !name.includes(".")).length, 2);
  assert.equal(readFileSync(join(folder, "site/index.html"), "utf8"), "mine");
});

test("what needs the native command says how to get it", () => {
  const folder = folderWith({ "a.csv": REVIEWS });
  for (const args of ["build a.csv --out site --model some/model", "openreview Venue --out a.jsonl", "serve"]) {
    const { status, stderr } = outcome(NPX, folder, args);
    assert.equal(status, 1);
    assert.match(stderr, /needs the native command.*cargo install --path.*makes a wheel/);
  }
  assert.deepEqual(readdirSync(folder), ["a.csv"]);
});

/** Runs the command after `script` has changed what `fs` does in its process. */
function startWith(folder, script, args) {
  const preload = join(scratch(), "preload.cjs");
  writeFileSync(preload, `const fs = require("fs"); ${script}; require("module").syncBuiltinESMExports();`);
  const child = spawn(process.execPath, ["--require", preload, NPX, ...args.split(" ")], { cwd: folder, env });
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text));
  return { child, ended: once(child, "close").then(([status]) => ({ status, stderr })) };
}

test("a build waits for another, but not for one that was killed, and leaves no lock", async (t) => {
  const folder = folderWith(LISTS);
  const hang =
    'fs.renameSync = () => { fs.writeSync(1, "writing"); for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); }';
  const first = startWith(folder, hang, "build old.json --out site");
  t.after(() => first.child.kill("SIGKILL"));
  await once(first.child.stdout, "data");
  const second = startWith(folder, "", "build new.json --out site --json");
  assert.match(String(await once(second.child.stderr, "data")), /^Waiting for another build/);
  first.child.kill("SIGKILL");
  assert.equal((await second.ended).status, 0);
  assertFound(await (await open(join(folder, "site"))).search("glacier"), "glacier", "second");
  assert.deepEqual(
    [...readdirSync(join(folder, "site")).filter((name) => name[0] === "."), ...readdirSync(env.TMPDIR)],
    [],
  );
});

test("as on Windows, it takes backslashes and patterns in any case, and gets past a file that is open", async () => {
  const folder = folderWith({ "old.json": LISTS["old.json"], "lists/NEW.JSON": LISTS["new.json"] });
  outcome(NPX, folder, "build old.json --out www/site");
  const windows = `Object.defineProperty(process, "platform", { value: "win32" });
    const { renameSync } = fs;
    fs.renameSync = (from, to) => {
      if (to.endsWith("papersift.json")) throw Object.assign(new Error(), { errno: -require("os").constants.errno.EPERM });
      renameSync(from, to);
    }`;
  const { status, stderr } = await startWith(folder, windows, "build lists\\*.json --out www\\site").ended;
  assert.equal(status, 0, stderr);
  assertFound(await (await open(join(folder, "www/site"))).search("glacier"), "glacier", "second");
});

test("running out of memory is explained, and writes nothing", () => {
  const folder = folderWith({ "large.json": JSON.stringify(madeUpPapers("first", 20_000)) });
  const args = ["--wasm-max-mem-pages=400", NPX, "build", "large.json", "--out", "site"];
  const { status, stderr } = outcome("node", folder, args);
  assert.equal(status, 1);
  assert.match(stderr, /^error: out of memory.*native command/m);
  assert.ok(!existsSync(join(folder, "site")));
});

test("build() gives the site that the command makes from its settings", async () => {
  const stages = [];
  const config = { name: 'Our "best"', input: { drop: ["rating"] } };
  const { files, toml, name } = await build({ records: PAPERS, config, onProgress: ({ stage }) => stages.push(stage) });
  const folder = folderWith({ "a.json": listNamed("a.json"), "papersift.toml": toml });
  outcome(PAPERSIFT, folder, "build a.json --out site");
  const written = readdirSync(join(folder, "site"), { recursive: true }).filter((name) => name.includes("."));
  assert.deepEqual([name, stages, files.length], [config.name, ["reading", "indexing"], written.length]);
  for (const { name, bytes } of files) assert.ok(readFileSync(join(folder, "site", name)).equals(bytes), name);
});

test("build() keeps private what the command does, in files and folders in memory too", async () => {
  const turnedDown = { name: "rejected.csv", text: "title\nA paper that was turned down" };
  const files = [{ name: "lists", files: [{ name: "a.csv", bytes: Buffer.from(REVIEWS) }, turnedDown] }];
  const { columns, report } = await build({ files });
  assert.deepEqual([report.papers, report.ignored], [1, ["lists/rejected.csv"]]);
  assert.deepEqual(
    columns.map((column) => [column.name, column.role, column.private]),
    [
      ["Title", "title", false],
      ["Abstract", "abstract", false],
      ["Pile", null, true],
      ["Reviewer", null, true],
    ],
  );
});

test("build() rejects with the command's message, and can go on afterwards", async () => {
  const file = (text) => ({ name: "a.csv", text });
  await assert.rejects(build({ files: [file("x,y\n1,2")] }), {
    code: "input",
    message: /^a.csv: no column/,
    columns: ["x", "y"],
  });
  await assert.rejects(build({ records: PAPERS, settings: {} }), { code: "usage", message: /no option "settings"/ });
  await assert.rejects(build({ records: PAPERS, layout: "wide" }), { code: "usage", message: /'wide'/ });
  await assert.rejects(build({ records: PAPERS, config: { input: { drop: ["x"] } }, strict: true }), /--strict/);
  const { report } = await build({ files: [file(REVIEWS), file("title\nAnother paper")] });
  assert.deepEqual(
    report.files.map(({ name }) => name),
    ["a.csv", "a (2).csv"],
  );
});

test("open() takes a path, a file: URL or a web address, in every layout", async () => {
  for (const options of [{ layout: "split" }, { layout: "embedded" }, { singleFile: true }]) {
    const out = join(scratch(), "a #1 100% é");
    await build({ records: madeUpPapers(), out, ...options });
    const places = [out, pathToFileURL(out), pathToFileURL(out).href, (await host({ folders: { "/": out } })).url];
    for (const place of options.singleFile ? [...places, join(out, "index.html")] : places) {
      const index = await open(place);
      assertFound(await index.search("volcano"), "volcano");
      index.close();
      await assert.rejects(index.search("volcano"), { code: "closed" });
    }
  }
});

test("open() reads released sites, and sites in two languages at once", async () => {
  for (const format of ["format-1", "format-2"]) {
    assert.equal((await (await open(join(ROOT, "tests/frozen", format))).search("glacer")).hits[0].id, "e");
  }
  const withModel = await open(join(ROOT, "tests/frozen/format-2-model"));
  assert.equal((await withModel.search("heartbeat")).hits[0].id, "heart");
  assert.equal((await withModel.references(["ice"]))[0]["container-title"], "Journal of Ice");
  const sites = { de: ["Die Häuser am Meer", "haus"], fr: ["Les chevaux sauvages", "cheval"] };
  for (const [language, site] of Object.entries(sites)) {
    const out = scratch();
    await build({ records: [{ title: site[0] }], config: { search: { language } }, out });
    site.push(await open(out));
  }
  for (const [, word, index] of Object.values(sites)) assert.equal((await index.search(`"${word}"`)).total, 1);
});

test("open() follows a rebuild, runs none of a site's scripts, and names what is missing", async () => {
  const out = scratch();
  await build({ records: madeUpPapers(), out, layout: "split" });
  const index = await open(out);
  await build({ records: madeUpPapers("second"), out, layout: "split" });
  const current = JSON.parse(readFileSync(join(out, "papersift.json"))).build;
  writeFileSync(join(out, current, "worker.js"), 'throw new Error("it ran")');
  assertFound(await index.search("orchard"), "orchard", "second");

  const partial = scratch();
  cpSync(out, partial, { recursive: true, filter: (path) => !path.endsWith(".bin") });
  await assert.rejects((await open(partial)).search("orchard"), { code: "network", message: /\.bin \(ENOENT\)/ });
  await assert.rejects(open(join(out, "absent")), { code: "network", message: /absent is not a site/ });
});

test("the manual's examples for Node have the right types, and run", () => {
  const examples = marked.lexer(readFileSync(join(ROOT, "docs/api.md"), "utf8")).filter(({ lang }) => lang === "ts");
  const [opening, building] = examples.map(({ text }) => text);
  const wrong = `${building}\n// @ts-expect-error: no such layout\nawait build({ layout: "wide" });`;
  folderWith({ "papers.csv": listNamed("a.csv"), "open.ts": opening, "build.ts": wrong }, app);
  const flags = "--noEmit --strict --target es2022 --module nodenext open.ts build.ts";
  assert.equal(run(app, join(ROOT, "node_modules/.bin/tsc"), ...flags.split(" ")), "");
  const printed = (code) => outcome("node", app, ["--input-type=module", "-e", code]).stdout;
  assert.match(printed(building), /^24 \[\]\nindex.html \d+/);
  assert.match(printed(opening), /On protein folding/);
});
