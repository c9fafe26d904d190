// The README's first command shows this page, so a release must not leave it behind.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, buildSite } from "../browser/support/index.js";

test("the committed sample page is what this version builds", () => {
  const built = buildSite([join(ROOT, "src/input/sample.jsonl")], {
    flags: ["--config", join(ROOT, "docs/demo/papersift.toml"), "--single-file", "--map"],
  });
  const [fresh, committed] = [built, join(ROOT, "docs/demo")].map((site) => readFileSync(join(site, "index.html")));
  assert.ok(fresh.equals(committed), "docs/demo is out of date; docs/install.md has the command that rebuilds it");
});
