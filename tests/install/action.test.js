// The GitHub Action's own shell steps, run as a runner runs them. The caches are GitHub's, and are not tested.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { PAPERSIFT, ROOT, papersift, scratch } from "../browser/support/index.js";
import { run } from "./support.js";

const action = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));

/** Runs a step in a workspace with one paper in each of `lists`. */
function runStep(name, inputs, lists = [], variables = {}) {
  const [workspace, temp] = [scratch(), scratch()];
  for (const [n, list] of lists.entries()) {
    mkdirSync(dirname(join(workspace, list)), { recursive: true });
    writeFileSync(join(workspace, list), `@misc{p${n}, title = {Glacier number ${n}}}`);
  }
  mkdirSync(join(temp, "papersift/command/bin"), { recursive: true });
  symlinkSync(PAPERSIFT, join(temp, "papersift/command/bin/papersift"));
  const step = action.runs.steps.find((step) => step.name === name);
  const output = join(temp, "output");
  const env = { PATH: process.env.PATH, RUNNER_TEMP: temp, GITHUB_ACTION_PATH: ROOT, GITHUB_OUTPUT: output };
  for (const [variable, expression] of Object.entries(step.env ?? {})) {
    const [, input] = expression.match(/^\${{ inputs\.(\w+) }}$/);
    env[variable] = inputs[input] ?? action.inputs[input].default ?? "";
  }
  Object.assign(env, variables);
  const ran = spawnSync("bash", ["-eo", "pipefail", "-c", step.run], { cwd: workspace, env, encoding: "utf8" });
  return { ...ran, workspace, outputs: existsSync(output) && readFileSync(output, "utf8") };
}

test("no expression is written into a script", () => {
  assert.deepEqual(
    action.runs.steps.filter(({ run }) => run?.includes("${{")),
    [],
  );
});

test("it builds files and patterns, one to a line, with the flags", () => {
  const lists = ["my talks.bib", "a [1].bib", "a 1.bib", "old papers/2020/x.bib", "old papers/y.bib"];
  const files = "my talks.bib\n\n  a [1].bib\nold papers/**/*.bib\n";
  const { status, stdout, workspace } = runStep("Build the site", { files, flags: "--layout\nsplit --map" }, lists);
  assert.equal(status, 0, stdout);
  const { papers, layout, map } = JSON.parse(papersift("inspect", join(workspace, "search"), "--json"));
  assert.deepEqual({ papers, layout, map }, { papers: 4, layout: "split", map: true });
  assert.match(stdout, /^::stop-commands::(\d+)\n.*\n::\1::\n$/s);
});

test("names that mean something to a shell are only names", () => {
  const [files, out] = ["--$(touch one); 'x'.bib", '-`touch two` "y"'];
  const { status, stdout, workspace } = runStep("Build the site", { files, out }, [files]);
  assert.equal(status, 0, stdout);
  assert.deepEqual(readdirSync(workspace).sort(), [files, out].sort());
});

test("a pattern that matches nothing fails the step, and is named", () => {
  const { status, stdout } = runStep("Build the site", { files: "a.bib\n*.ris" }, ["a.bib"]);
  assert.equal(status, 1);
  assert.match(stdout, /\*\.ris: /);
});

test("each model has a cache of its own, and all share the command's", () => {
  const [one, other] = ["a/b", "a/c"].map((model) => runStep("Name the caches", { model }).outputs.split("\n"));
  assert.match(one[0], /^command=.*[0-9a-f]{40}$/);
  assert.equal(one[0], other[0]);
  assert.notEqual(one[1], other[1]);
});

test("it works from a subfolder of a repository that is a Cargo workspace", () => {
  const repository = scratch();
  const GITHUB_ACTION_PATH = join(repository, "tools/papersift");
  const isShipped = (path) => !/(^|\/)(\.git|target|node_modules)$/.test(path.slice(ROOT.length));
  cpSync(ROOT, GITHUB_ACTION_PATH, { recursive: true, filter: isShipped });
  run(repository, "git", "init");
  writeFileSync(join(repository, "Cargo.toml"), "[workspace]");
  const named = runStep("Name the caches", {}, [], { GITHUB_ACTION_PATH });
  assert.equal(named.outputs, runStep("Name the caches", {}).outputs, named.stderr);

  // In place of minutes of compiling, Cargo only reads the manifest.
  const cargo = run(ROOT, "sh", "-c", "command -v cargo").trim();
  writeFileSync(join(repository, "cargo"), `#!/bin/sh\nexec "${cargo}" metadata --no-deps`, { mode: 0o755 });
  const PATH = repository + delimiter + process.env.PATH;
  const compiled = runStep("Compile the command", {}, [], {
    ...process.env,
    GITHUB_ACTION_PATH,
    PATH,
    RUNNER_TEMP: scratch(),
  });
  assert.equal(compiled.status, 0, compiled.stderr);
});
