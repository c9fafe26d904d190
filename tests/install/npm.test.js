// The npm package, installed in a project of its own.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, buildSite, host, madeUpPapers, newPage, scratch, searchIn } from "../browser/support/index.js";
import { freshCheckout, run } from "./support.js";

const app = scratch();
cpSync(new URL("app", import.meta.url), app, { recursive: true });
const packed = run(freshCheckout(), "npm", "pack", "--silent", "--pack-destination", app).trim();
run(app, "npm", "install", "--offline", "--no-audit", "--no-fund", `./${packed}`);
const tool = (name, ...args) => run(app, join(ROOT, "node_modules/.bin", name), ...args);

test("the package has the crate's version", () => {
  const [, version] = readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/^version = "(.*)"/m);
  assert.equal(packed, `papersift-${version}.tgz`);
});

test("the client and the elements can be imported in Node, which has no DOM", () => {
  const script = 'import "papersift/widget"; import * as client from "papersift"; console.log(typeof client.open)';
  assert.equal(run(app, process.execPath, "--input-type=module", "--eval", script), "function\n");
});

test("packed from the repository, it opens a folder in Node, and says where the builder is", () => {
  buildSite(madeUpPapers(), { out: join(app, "site") });
  const script = 'import { open } from "papersift"; console.log((await (await open("site")).search("glacier")).total)';
  assert.equal(run(app, process.execPath, "--input-type=module", "--eval", script), "20\n");
  assert.throws(
    () => run(app, "node_modules/.bin/papersift", "--version"),
    /Install the package that `scripts\/package DIR` makes/,
  );
});

for (const resolution of ["--module esnext --moduleResolution bundler", "--module nodenext"]) {
  test(`its types accept right use and refuse wrong use, with ${resolution}`, () => {
    assert.equal(tool("tsc", "--noEmit", "--strict", "--target", "es2022", ...resolution.split(" "), "main.ts"), "");
  });
}

test("open(url) and both elements work in a Vite build", async (t) => {
  buildSite(madeUpPapers(), { flags: ["--layout", "split", "--map"], out: join(app, "public/search") });
  tool("vite", "build");
  const site = await host({ folders: { "/": join(app, "dist") } });
  const page = await newPage(t);
  await page.goto(site.url);
  await page.locator("body > output", { hasText: "20: The first glacier survey" }).waitFor();
  await searchIn(page, "paper-explorer", "volcano");
  await searchIn(page, "paper-search", "protein");
  assert.deepEqual(page.errors, []);
  assert.deepEqual(
    site.requests.filter(({ status }) => status !== 200),
    [],
  );
});
