// The wheel, installed away from the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { assertFound, findProgram, host, madeUpPapers, newPage } from "../browser/support/index.js";
import { scratch, searchIn } from "../browser/support/index.js";
import { packaged, run } from "./support.js";

const UVX = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "papersift/uv/bin/uvx");
const PYTHON = run(".", findProgram("python3"), "-c", "import sys; print(sys.executable)").trim();
const WITHOUT_RUST = process.env.PATH.split(delimiter)
  .filter((folder) => !existsSync(join(folder, "cargo")))
  .join(delimiter);
const BUILD = ["build", "papers.json", "--out", "site", "--layout", "split"];

/** A folder with a list in it, and a way to run programs there with no Rust. */
function project() {
  const env = { ...process.env, PATH: WITHOUT_RUST, UV_CACHE_DIR: scratch() };
  const cwd = scratch();
  writeFileSync(join(cwd, "papers.json"), JSON.stringify(madeUpPapers()));
  const exec = (program, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
  return { cwd, exec };
}

async function assertAnswers(t, cwd) {
  const page = await newPage(t);
  await page.goto((await host({ folders: { "/": join(cwd, "site") } })).url);
  await searchIn(page, "paper-explorer", "glacier");
}

test("on Linux it is a manylinux wheel, for any Python 3", { skip: process.platform !== "linux" }, () => {
  assert.match(packaged(".whl"), /papersift-[\d.]+-py3-none-manylinux_/);
});

test("with no Rust, pip installs the whole command, and Chromium and Node search its site", async (t) => {
  const { cwd, exec } = project();
  exec(PYTHON, "-m", "pip", "install", "--no-index", "--target", "installed", packaged(".whl"));
  const command = join(cwd, "installed/bin/papersift");
  assert.match(exec(command, "openreview", "--help"), /venue/i);
  exec(command, ...BUILD);
  await assertAnswers(t, cwd);

  writeFileSync(join(cwd, "package.json"), "{}");
  run(cwd, "npm", "install", "--offline", "--no-audit", "--no-fund", packaged(".tgz"));
  const script = `import { open } from "papersift";
    const index = await open("site");
    console.log(JSON.stringify(await index.search("glaceir")));
    index.close();`;
  assertFound(JSON.parse(exec(process.execPath, "--input-type=module", "--eval", script)), "glacier");
});

test("with no Rust, uvx runs it", async (t) => {
  const { cwd, exec } = project();
  exec(UVX, "--offline", "--python", PYTHON, "--from", packaged(".whl"), "papersift", ...BUILD);
  await assertAnswers(t, cwd);
});
