// One page, written for tinysearch, run against the output of both tools.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { host } from "../browser/support/index.js";
import { PAGE, dropIn, ours, output, search, visit } from "../browser/support/tinysearch.js";

/** Where scripts/install-tools puts tinysearch, and the compiler that it needs. */
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "papersift");

function tinysearch(...args) {
  const PATH = [join(CACHE, "peers/bin"), join(CACHE, "toolchain/bin"), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH, CARGO_TARGET_DIR: undefined };
  return execFileSync("tinysearch", args, { env, encoding: "utf8", stdio: "pipe" });
}

const theirs = output(tinysearch, "-m", "wasm");

test("a page gets the same results from both tools", async (t) => {
  const [before, after] = [await visit(t, { folders: { "/": theirs } }), await visit(t)];
  const counts = {
    sourdough: 1,
    bread: 1,
    placeholder: 1,
    wool: 2,
    darn: 1,
    kites: 1,
    draft: 1,
    zebra: 0,
    " ": 0,
    "?": 0,
  };
  for (const [query, count] of Object.entries(counts)) {
    const expected = await search(before, query);
    assert.equal(expected.length, count, query);
    assert.deepEqual(await search(after, query), expected, query);
  }
  for (const page of [before, after]) {
    assert.deepEqual(
      await page.evaluate(() => [1, undefined].map((n) => globalThis.engine.search("wool", n).length)),
      [1, 2],
    );
  }
  assert.deepEqual(await search(before, "sourdoguh"), []);
  assert.equal((await search(after, "sourdoguh"))[0].url, "/rye");
});

test("-m search prints what tinysearch prints, from either tool's storage", () => {
  const [old, fresh] = [tinysearch, dropIn].map((tool) => join(output(tool, "-m", "storage"), "storage"));
  const flags = ["-m", "search", "-S", "wool", "-N", "2"];
  const expected = tinysearch(...flags, old);
  assert.match(expected, /Wool dyes.*\n.*Mending socks/);
  for (const storage of [old, fresh]) assert.equal(dropIn(...flags, storage), expected);
});

test("tinysearch's own loader, which calls the raw exports, is told what to change", async (t) => {
  const folders = { "/": theirs };
  const wasm = await fetch(`${(await host({ folders: { "/": ours } })).url}tinysearch_engine.wasm`);
  const pages = { "/": PAGE, "/tinysearch_engine.wasm": await wasm.arrayBuffer() };
  const [advice] = await search(await visit(t, { folders, pages }), "wool");
  assert.match(advice.title, /raw wasm exports.*init_tinysearch/);
});
