// One page, written for tinysearch, run against the output of both tools.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { host, html, newPage, papersift, scratch } from "./support/index.js";

/** Where scripts/install-tools puts tinysearch, and the compiler that it needs. */
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "papersift");

const SCHEMA = `[schema]
indexed_fields = ["heading", "text", "tags"]
metadata_fields = ["writer", "minutes"]
url_field = "link"`;
const POSTS = [
  {
    heading: "Baking *rye* & <b>spelt</b>",
    text: "A **sourdough** loaf.",
    tags: ["bread"],
    writer: "Placeholder",
    minutes: 4,
    link: "/rye",
  },
  {
    heading: "Mending socks",
    text: "Darning wool by lamplight.",
    tags: ["repair"],
    minutes: 12,
    link: "socks.html#top",
  },
  { heading: "Wool dyes", text: "Onion skins turn it gold.", tags: [], link: "app://dyes" },
  { text: "A note about kites, with no heading.", link: "/kites" },
  { heading: "Unlinked draft" },
];

const PAGE = html(`<input disabled><output></output><script type="module">
  import { init_tinysearch } from "./tinysearch_engine.js";
  const [input, output] = document.querySelectorAll("input, output");
  globalThis.engine = await init_tinysearch();
  input.oninput = () => (output.value = JSON.stringify(engine.search(input.value, 5)));
  input.disabled = false;
</script>`);

const source = scratch();
writeFileSync(join(source, "tinysearch.toml"), SCHEMA);
writeFileSync(join(source, "posts.json"), JSON.stringify(POSTS));

function tinysearch(...args) {
  const PATH = [join(CACHE, "peers/bin"), join(CACHE, "toolchain/bin"), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH, CARGO_TARGET_DIR: undefined };
  return execFileSync("tinysearch", args, { env, encoding: "utf8", stdio: "pipe" });
}
const dropIn = (...args) => papersift("tinysearch", ...args);

function output(tool, ...flags) {
  const out = scratch();
  tool(...flags, "-p", out, join(source, "posts.json"));
  return out;
}
const [theirs, ours] = [output(tinysearch, "-m", "wasm"), output(dropIn, "-m", "wasm")];

async function visit(t, options, path = "") {
  const page = await newPage(t);
  await page.goto((await host({ folders: { "/": ours }, pages: { "/": PAGE }, ...options })).url + path);
  return page;
}

async function search(page, query) {
  await page.locator("input").fill(query);
  return JSON.parse(await page.locator("output").textContent());
}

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

test("the wasm is found beside the script, or else beside the page as tinysearch has it", async (t) => {
  const pages = { "/": PAGE.replace("./", "./js/") };
  for (const absent of ["/js/tinysearch_engine.wasm", "/tinysearch_engine.wasm"]) {
    const intercept = (reply, path) => path === absent && (reply.status = 404);
    assert.equal(
      (await search(await visit(t, { pages, folders: { "/": ours, "/js/": ours }, intercept }), "wool")).length,
      2,
    );
  }
});

test("the demo page searches, and shows titles as text", async (t) => {
  const page = await visit(t, {}, "demo.html");
  await page.locator("input").fill("spelt");
  assert.match(await page.locator("li").innerText(), /<b>spelt<\/b>/);
});

test("tinysearch's own loader, which calls the raw exports, is told what to change", async (t) => {
  const folders = { "/": theirs };
  const wasm = await fetch(`${(await host({ folders: { "/": ours } })).url}tinysearch_engine.wasm`);
  const pages = { "/": PAGE, "/tinysearch_engine.wasm": await wasm.arrayBuffer() };
  const [advice] = await search(await visit(t, { folders, pages }), "wool");
  assert.match(advice.title, /raw wasm exports.*init_tinysearch/);
});

test("the API from before 0.9, and the loader's raw fields, are told what to change", async (t) => {
  const messages = await (
    await visit(t)
  ).evaluate(async () => {
    const { default: init, search, init_tinysearch } = await import("/tinysearch_engine.js");
    const engine = await init_tinysearch();
    const tries = [() => init("tinysearch_engine_bg.wasm"), () => search("wool", 5), () => engine.wasm];
    return Promise.all(
      tries.map((attempt) =>
        Promise.resolve()
          .then(attempt)
          .catch((error) => error.message),
      ),
    );
  });
  [/0\.9/, /0\.9/, /raw wasm/].forEach((reason, at) => assert.match(messages[at], reason));
  messages.forEach((message) => assert.match(message, /init_tinysearch\(\)/));
});
