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

for (const format of [1, 2, 3]) {
  test(`today's client opens a site of format ${format}, with that site's own engine`, async (t) => {
    const frozen = join(ROOT, "tests/frozen");
    const site = await host({ folders: { "/": frozen, "/search/": buildSite([join(frozen, "page-papers.jsonl")]) } });
    const page = await newPage(t);
    await page.goto(`${site.url}page.html`);
    const found = await page.evaluate(async (format) => {
      const index = await (await import("/search/papersift.js")).open(`/format-${format}/`);
      const [{ hits }, [paper], similar] = [
        await index.search("glacer", { onPreview() {} }),
        await index.get(["e"]),
        await index.similar("a"),
      ];
      return [index.info.name, hits[0].id, paper.abstract, similar.total, await index.suggest("zz")];
    }, format);
    assert.deepEqual(found, ["Frozen papers", "e", "Ice moves.", 3, []]);
  });
}
