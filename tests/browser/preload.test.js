// Titles before snippets, parts fetched ahead, and requests that hang.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { TOPICS, assertFound, buildSite, call, host, html, madeUpPapers, newPage } from "./support/index.js";

const folder = buildSite(madeUpPapers(), { flags: ["--layout", "split"] });
const PARTS = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".bin"));
const isKind = (letter) => (path) => new RegExp(`/${letter}\\d+\\.bin$`).test(path);
const never = new Promise(() => {});

async function visit(t, intercept) {
  const site = await host({ folders: { "/search/": folder }, pages: { "/": html("") }, intercept });
  t.after(() => site.close());
  const page = await newPage(t);
  await page.goto(site.url);
  const fetched = (matches) => site.requests.filter(({ path }) => matches(path)).length;
  return { site, page, fetched };
}

async function until(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 600, "it never came to hold");
    await sleep(50);
  }
}

test("the answer's own titles are handed over once, while its records are held back", async (t) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const { page } = await visit(t, (_, path) => isKind("r")(path) && released);
  await call(page, "search", ["", { limit: 0 }]);
  await page.evaluate(() => (globalThis.previews = []));
  // The titles may still be on their way, so it asks until they are there.
  await until(() =>
    page.evaluate(() => {
      if (globalThis.previews.length) return true;
      globalThis.stop?.abort?.();
      const { signal } = (globalThis.stop = new AbortController());
      globalThis.answer = globalThis.index.search("volcano", {
        signal,
        onPreview: (one) => globalThis.previews.push(one),
      });
      globalThis.answer.catch(() => {});
    }),
  );
  release();
  const [answer, previews] = await page.evaluate(async () => [await globalThis.answer, globalThis.previews]);
  assertFound(answer, "volcano");
  const hits = answer.hits.map(({ title, titleDerived, titleMarks, match }) => ({
    title,
    titleDerived,
    titleMarks,
    match,
  }));
  assert.deepEqual(previews, [{ ...answer, hits }]);
});

test('"none", or a wish to save data, fetches only what a search waits for', async (t) => {
  const counts = [];
  for (const [preload, saveData] of [["none"], ["all", true], ["auto"]]) {
    const { page, fetched } = await visit(t);
    await page.evaluate(
      (saveData) => Object.defineProperty(navigator, "connection", { value: { saveData } }),
      saveData,
    );
    assertFound(await call(page, "search", ["glacier"], { preload }), "glacier");
    await (preload === "auto" ? until(() => fetched(isKind("t"))) : sleep(500));
    counts.push(fetched(isKind("t")) > 0);
  }
  assert.deepEqual(counts, [false, false, true]);
});

test('after "all", an open page needs no network', async (t) => {
  const { site, page, fetched } = await visit(t);
  assertFound(await call(page, "search", ["glacier"], { preload: "all" }), "glacier");
  await until(() => fetched((path) => /\.bin$|similar\.wasm$/.test(path)) > PARTS.length);
  site.intercept = (reply) => (reply.drop = true);
  for (const topic of TOPICS)
    assertFound(await call(page, "search", [`"${topic} survey"`, { facets: ["year"] }]), topic);
  assertFound(await call(page, "search", ["lantren"]), "lantern");
  assert.equal((await call(page, "get", [["first-77"]]))[0].id, "first-77");
  assert.equal((await call(page, "similar", ["first-77"])).hits.length, 10);
  assert.equal(
    fetched((path) => path.endsWith(".bin")),
    PARTS.length,
  );
});

test("the requests of an aborted search are cancelled", async (t) => {
  let [open, closed] = [0, 0];
  const { site, page } = await visit(t);
  await call(page, "search", ["", { limit: 0 }], { preload: "none" });
  site.intercept = (_, __, request) => (open++, request.socket.on("close", () => closed++), never);
  await page.evaluate(() => {
    globalThis.index.search("volcano", { signal: (globalThis.stop = new AbortController()).signal }).catch(() => {});
  });
  await until(() => open);
  await page.evaluate(() => globalThis.stop.abort());
  await until(() => closed === open);
  // A request that had merely timed out would be made again.
  const before = open;
  await sleep(500);
  assert.equal(open, before);
});

describe("a request that hangs", { concurrency: true }, () => {
  const files = {
    "a part": isKind("w"),
    "the wasm": (path) => path.endsWith(".wasm"),
    "the worker": (path) => path.endsWith("worker.js"),
  };
  for (const [file, matches] of Object.entries(files)) {
    test(`once for ${file} is made again`, async (t) => {
      let hangs = 1;
      const { page } = await visit(t, (_, path) => matches(path) && hangs-- > 0 && never);
      assertFound(await call(page, "search", ["glacier"]), "glacier");
    });

    test(`always for ${file} ends in a message, and is forgotten afterwards`, async (t) => {
      const { site, page } = await visit(t, (_, path) => matches(path) && never);
      const { error } = await call(page, "search", ["glacier"]);
      assert.equal(error.code, "network");
      assert.match(error.message, /in time/);
      site.intercept = null;
      assertFound(await call(page, "search", ["glacier"]), "glacier");
    });
  }
});
