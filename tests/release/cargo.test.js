// Installing the command away from the checkout, by compiling it.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { TARGET, host, madeUpPapers, newPage, scratch, searchIn } from "../browser/support/index.js";
import { freshCheckout, run } from "../install/support.js";

const checkout = freshCheckout();

/** It starts from the checkout's compiled dependencies, but is a folder apart: other tests run the checkout's command. */
const SHARED_TARGET = join(TARGET, "install");
if (!existsSync(SHARED_TARGET)) {
  mkdirSync(join(SHARED_TARGET, "debug"), { recursive: true });
  run(join(TARGET, "debug"), "cp", "-pR", ".fingerprint", "build", "deps", join(SHARED_TARGET, "debug"));
}

/** Installs from `source`, builds a site with the result, and searches it in a browser. */
function installAndSearch(t, ...source) {
  const home = scratch();
  run(home, "cargo", "install", "--locked", "--debug", "--root", home, "--target-dir", SHARED_TARGET, ...source);
  return buildAndSearch(t, home);
}

async function buildAndSearch(t, home) {
  writeFileSync(join(home, "papers.json"), JSON.stringify(madeUpPapers()));
  run(home, join(home, "bin/papersift"), "build", "papers.json", "--out", "site");
  const page = await newPage(t);
  await page.goto((await host({ folders: { "/": join(home, "site") } })).url);
  await searchIn(page, "paper-explorer", "glacier");
}

test("a bare `cargo install --git` gives a command whose site answers", (t) =>
  installAndSearch(t, "--git", pathToFileURL(checkout).href));

test("so does `pip install git+URL`", (t) => {
  const home = scratch();
  const variables = ["MATURIN_PEP517_ARGS=--profile dev", `CARGO_TARGET_DIR=${SHARED_TARGET}`];
  run(home, "env", ...variables, "python3", "-m", "pip", "install", "--target", home, `git+${pathToFileURL(checkout)}`);
  return buildAndSearch(t, home);
});

test("the unpacked crate gives a command whose site answers", (t) => {
  const [target, unpacked] = [scratch(), join(scratch(), "crate")];
  run(checkout, "cargo", "package", "--locked", "--no-verify", "--target-dir", target);
  const crate = readdirSync(join(target, "package")).find((name) => name.endsWith(".crate"));
  mkdirSync(unpacked);
  run(unpacked, "tar", "-xzf", join(target, "package", crate), "--strip-components=1", "--touch");
  return installAndSearch(t, "--path", unpacked);
});
