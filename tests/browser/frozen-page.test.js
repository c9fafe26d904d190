import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ELEMENTS, ROOT, buildSite, host, newPage, searchIn } from "./support/index.js";

test("a page written against version 0.1 works unchanged", async (t) => {
  const frozen = join(ROOT, "tests/frozen");
  const site = await host({ folders: { "/": frozen, "/search/": buildSite([join(frozen, "page-papers.jsonl")]) } });
  const page = await newPage(t);
  await page.goto(`${site.url}page.html`);
  await page.locator("#checks[data-done]").waitFor();
  const checks = await page.locator("#checks li").allInnerTexts();
  assert.deepEqual(
    checks.filter((check) => !check.startsWith("ok")),
    [],
  );
  assert.equal(checks.length, 13);
  for (const tag of Object.keys(ELEMENTS)) await searchIn(page, tag, "Glacier");
});
