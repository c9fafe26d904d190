// Words that no paper has. The index is a frozen one, which was built with a model; the engine is today's.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { ELEMENTS, ROOT, host, html, newPage, shownHit, typeInto } from "../support/index.js";
import { SCRIPT, assertAccessible, standardSite } from "./support.js";

const pkg = (name) => readFileSync(join(process.env.PAPERSIFT_PKG ?? join(ROOT, "www/pkg"), name));

function withTodaysEngine(wasm) {
  const [index] = WebAssembly.Module.customSections(new WebAssembly.Module(wasm), "papersift");
  const section = Buffer.concat([Buffer.from("\x09papersift"), new Uint8Array(index)]);
  const size = [(section.length & 127) | 128, section.length >> 7];
  return Buffer.concat([pkg("engine.wasm"), Uint8Array.of(0, ...size), section]);
}

async function visit(t, tag) {
  const server = await host({
    folders: { "/search/": standardSite(), "/model/": join(ROOT, "tests/frozen/format-2-model") },
    pages: { "/": html(`${SCRIPT}<main><h1>Papers</h1><${tag} src="/model/"></${tag}></main>`) },
    intercept(reply, path) {
      if (path.endsWith("/engine.wasm")) reply.body = withTodaysEngine(reply.body);
      else if (/\/worker\.js$|\.wasm$/.test(path)) Object.assign(reply, { status: 200, body: pkg(basename(path)) });
    },
  });
  t.after(() => server.close());
  const page = await newPage(t);
  await page.goto(server.url);
  return { page, server };
}

for (const tag of Object.keys(ELEMENTS)) {
  test(`<${tag}> says what a word was taken for, and fetches the vocabulary only then`, async (t) => {
    const { page, server } = await visit(t, tag);
    const hasFetchedVocabulary = () => server.requests.some(({ path }) => /\/v\d+\.bin$/.test(path));
    await typeInto(page, tag, "glacier");
    await shownHit(page, tag, "Glacier");
    assert.ok(!hasFetchedVocabulary());

    for (const [typed, taken, marked] of [
      ["woodland", "forest", "Forest"],
      ["心電圖", "electrocardiogram", "electrocardiogram"],
    ]) {
      await typeInto(page, tag, typed);
      await shownHit(page, tag, marked);
      await page.getByText(`No paper says “${typed}”. Showing “${taken}”`).first().waitFor();
    }
    assert.ok(hasFetchedVocabulary());
    await assertAccessible(page, "an expansion");

    await typeInto(page, tag, "banana");
    await page.getByText("No papers found").first().waitFor();
  });
}
