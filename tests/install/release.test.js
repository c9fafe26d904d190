// The release workflow's upload to npm, with a stand-in for npm.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { ROOT, scratch } from "../browser/support/index.js";

const { jobs } = parse(readFileSync(join(ROOT, ".github/workflows/release.yml"), "utf8"));

/** Runs the step where `npm view` prints `answer` and exits with `status`. */
function upload(answer, status) {
  const cwd = scratch();
  const npm = `#!/bin/sh\nif [ "$1" = view ]; then echo '${answer}'; exit ${status}; fi\necho "npm $1"`;
  writeFileSync(join(cwd, "npm"), npm, { mode: 0o755 });
  const env = { PATH: cwd + delimiter + process.env.PATH, GITHUB_REF_NAME: "v0.2.0" };
  return spawnSync("bash", ["-eo", "pipefail", "-c", jobs.npm.steps.at(-1).run], { cwd, env, encoding: "utf8" });
}

test("a package that npm does not have yet is a warning, and any other fault fails the job", () => {
  const first = upload('{"error": {"code": "E404"}}', 1);
  assert.equal(first.status, 0);
  assert.match(first.stdout, /^::warning::.*by hand.*\n$/);
  assert.equal(upload('{"error": {"code": "E503"}}', 1).status, 1);
});

test("a version is uploaded unless npm has it", () => {
  assert.equal(upload('["0.1.0", "0.2.0-rc.1"]', 0).stdout, "npm publish\n");
  assert.doesNotMatch(upload('"0.2.0"', 0).stdout, /npm publish/);
});
