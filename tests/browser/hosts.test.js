// A site works on any static host, with no configuration.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { extname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { ELEMENTS, assertFound, buildSite, call, host, html, madeUpPapers, newPage } from "./support/index.js";
import { searchIn, shownError, shownHit, typeInto, widgetPage } from "./support/index.js";

const split = buildSite(madeUpPapers(), { flags: ["--layout", "split"] });
const embedded = buildSite(madeUpPapers(), { flags: ["--layout", "embedded"] });
const single = buildSite(madeUpPapers(), { flags: ["--single-file"] });

const STRICT =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; img-src data:; " +
  "require-trusted-types-for 'script'";
const policy = (text) => ({ "content-security-policy": text });

const serve = (options) => host({ folders: { "/search/": split }, pages: { "/": widgetPage() }, ...options });

async function visit(t, url, prepare) {
  const page = await newPage(t);
  if (prepare) await page.addInitScript(prepare);
  await page.goto(url);
  return page;
}

/** The API and both elements answer, and nothing is thrown. */
async function assertWorks(page, where) {
  assertFound(await call(page, "search", ["glacier"], where), "glacier");
  await searchIn(page, "paper-explorer", "volcano");
  await searchIn(page, "paper-search", "protein");
  assert.deepEqual(page.errors, []);
}

for (const [layout, folder] of Object.entries({ split, embedded })) {
  test(`a site that is ${layout} works under a sub-path, in workers, and asks for its own files alone`, async (t) => {
    const prefix = "/~lab/caf%C3%A9%202026/";
    const site = await host({ folders: { [`${prefix}search/`]: folder }, pages: { [prefix]: widgetPage() } });
    const page = await newPage(t);
    const asked = [];
    page.context().on("request", (request) => asked.push(request.url()));
    await page.goto(new URL(prefix, site.url).href);
    await assertWorks(page);
    assert.ok(page.workers().length > 0);
    assert.deepEqual(
      asked.filter((url) => !url.includes(site.url)),
      [],
    );
    assert.deepEqual(
      site.requests.filter(({ status }) => status !== 200),
      [],
    );
  });

  test(`a site that is ${layout}, opened from the disk, says what to do`, async (t) => {
    const page = await visit(t, pathToFileURL(join(folder, "index.html")).href);
    await page.getByText("--single-file").waitFor();
  });
}

test("the files may be on another origin that allows CORS", async (t) => {
  const assets = await serve({ headers: { "access-control-allow-origin": "*" } });
  const page = await visit(t, (await host({ pages: { "/": widgetPage(`${assets.url}search/`) } })).url);
  await assertWorks(page, { script: `${assets.url}search/papersift.js` });
  assert.ok(page.workers().length > 0);
});

test("open(url) and src read another site, whatever its layout and origin", async (t) => {
  const folders = { "/": buildSite(madeUpPapers("second")) };
  const other = await host({ folders, headers: { "access-control-allow-origin": "*" } });
  const body = `<script type="module" src="search/widget.js"></script><paper-search src="${other.url}"></paper-search>`;
  const page = await visit(t, (await serve({ pages: { "/": html(body) } })).url);
  assertFound(await call(page, "search", ["glacier"], { url: other.url }), "glacier", "second");
  assert.match(await (await searchIn(page, "paper-search", "orchard")).innerText(), /second orchard/);
});

test("another origin without CORS gets a message that mentions it", async (t) => {
  const page = await visit(t, (await serve()).url);
  const { error } = await call(page, "search", ["glacier"], { url: `${(await serve()).url}search/` });
  assert.equal(error.code, "network");
  assert.match(error.message, /CORS/);
});

test("the wasm and the parts may have any media type", async (t) => {
  const intercept = (reply, path) => {
    if (path !== "/" && extname(path) !== ".js") reply.headers["content-type"] = "text/plain; charset=utf-8";
  };
  await assertWorks(await visit(t, (await serve({ intercept, headers: { "x-content-type-options": "nosniff" } })).url));
});

test("the host may compress every file", async (t) => {
  const intercept = (reply) => {
    reply.body = gzipSync(reply.body);
    reply.headers["content-encoding"] = "gzip";
  };
  await assertWorks(await visit(t, (await serve({ intercept })).url));
});

test("a page that is isolated from other origins works", async (t) => {
  const headers = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
  await assertWorks(await visit(t, (await serve({ headers })).url));
});

test("a strict policy with Trusted Types is never violated, and keeps the workers and the styles", async (t) => {
  const handler = "'unsafe-hashes' 'sha256-OISDlgN97DmWP+qnCnrEvV6ddizFoRQMzrJdGsSr+lw='";
  const site = await serve({ headers: policy(STRICT.replace("script-src", `script-src ${handler}`)) });
  for (const [path, tags] of [
    ["", Object.keys(ELEMENTS)],
    ["search/", ["paper-explorer"]],
  ]) {
    const page = await visit(t, site.url + path, () => {
      globalThis.violations = [];
      addEventListener("securitypolicyviolation", (event) => globalThis.violations.push(event.violatedDirective));
    });
    for (const tag of tags) {
      await searchIn(page, tag, "glacier");
      const size = await page
        .locator(`${tag} input[type=search]`)
        .evaluate((input) => getComputedStyle(input).fontSize);
      assert.ok(parseFloat(size) >= 16);
    }
    assert.deepEqual(await page.evaluate(() => globalThis.violations), []);
    assert.ok(page.workers().length > 0);
  }
});

test("a policy that allows no Trusted Types policy at all still works", async (t) => {
  await assertWorks(await visit(t, (await serve({ headers: policy(`${STRICT}; trusted-types 'none'`) })).url));
});

test("a policy without 'wasm-unsafe-eval' gets a message that names it", async (t) => {
  const page = await visit(t, (await serve({ headers: policy(STRICT.replace(" 'wasm-unsafe-eval'", "")) })).url);
  const { error } = await call(page, "search", ["glacier"]);
  assert.equal(error.code, "csp");
  assert.match(error.message, /'wasm-unsafe-eval'/);
  for (const tag of Object.keys(ELEMENTS)) {
    await typeInto(page, tag, "glacier");
    assert.match(await shownError(page, tag), /'wasm-unsafe-eval'/);
  }
});

test("where a policy forbids workers, the search runs on the main thread", async (t) => {
  const page = await visit(t, (await serve({ headers: policy(`${STRICT}; worker-src 'none'`) })).url);
  await assertWorks(page);
  assert.equal(page.workers().length, 0);
});

test("where there are no workers at all, two sites run on the main thread without mixing", async (t) => {
  const folders = { "/search/": split, "/second/": buildSite(madeUpPapers("second")) };
  const page = await visit(t, (await serve({ folders })).url, () => delete globalThis.Worker);
  await assertWorks(page);
  const second = await page.evaluate(async () =>
    (await (await import("/search/papersift.js")).open("/second")).search("lantern"),
  );
  assertFound(second, "lantern", "second");
  assertFound(await call(page, "search", ["lantern"]), "lantern");
});

test("storage may be denied", async (t) => {
  const page = await visit(t, (await serve()).url, () => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
      Object.defineProperty(globalThis, name, {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    }
  });
  await assertWorks(page);
});

test("the ready page works in a sandboxed frame, which has no origin and no storage", async (t) => {
  const assets = await serve({ headers: { "access-control-allow-origin": "*" } });
  const frame = `<iframe sandbox="allow-scripts" src="${assets.url}search/" width="900" height="600"></iframe>`;
  const page = await visit(t, (await host({ pages: { "/": html(frame) } })).url);
  await searchIn(page.frames()[1], "paper-explorer", "glacier");
});

test("a single file works from the disk, in a worker, and asks for nothing else", async (t) => {
  assert.deepEqual(readdirSync(single), ["index.html"]);
  const url = `${pathToFileURL(join(single, "index.html"))}?q=glacier`;
  const page = await newPage(t);
  const asked = [];
  page.context().on("request", (request) => asked.push(request.url()));
  await page.goto(url);
  await shownHit(page, "paper-explorer", "glacier");
  await searchIn(page, "paper-explorer", "harbour");
  assert.deepEqual(
    asked.filter((url) => !/^(blob|data):/.test(url)),
    [url],
  );
  assert.equal(page.workers().length, 1);
  assert.deepEqual(page.errors, []);
});

test("a single file works without workers too", async (t) => {
  const page = await visit(t, pathToFileURL(join(single, "index.html")).href, () => delete globalThis.Worker);
  await searchIn(page, "paper-explorer", "glacier");
});

test("a page's own CSS does not reach into the elements", async (t) => {
  const head = `<style>
    * { letter-spacing: 1em !important; text-transform: uppercase !important; line-height: 0 !important;
        text-indent: -999px !important; white-space: pre !important; word-spacing: 3em !important; }
    html { font-size: 6px; } body { font: italic 900 5px cursive; }
    input, mark, ul, li, article, a, div, span, button { display: none !important; }
  </style>`;
  const site = await serve({ pages: { "/": widgetPage(), "/hostile.html": widgetPage("search/", { head }) } });
  const looks = async (path) => {
    const page = await visit(t, site.url + path);
    const looks = [];
    for (const tag of ["paper-explorer", "paper-search"]) {
      const mark = (await searchIn(page, tag, "glacier")).locator("mark").first();
      for (const part of [mark, page.locator(`${tag} input[type=search]`)]) {
        const { size, ...look } = await part.evaluate((node) => {
          const { fontSize, fontStyle, letterSpacing, wordSpacing, textTransform, textIndent, whiteSpace } =
            getComputedStyle(node);
          return {
            size: parseFloat(fontSize),
            fontStyle,
            letterSpacing,
            wordSpacing,
            textTransform,
            textIndent,
            whiteSpace,
          };
        });
        assert.ok(size >= (part === mark ? 12 : 16), `${tag} has text of ${size}px`);
        looks.push(look);
      }
    }
    return looks;
  };
  assert.deepEqual(await looks("hostile.html"), await looks(""));
});

test("markup in a paper, a name or a query stays text in the ready page and in the single file", async (t) => {
  const markup = `</script><!--<script>"'><img src=x onerror="globalThis.ran=1">`;
  const papers = [{ id: markup, title: `Glacier ${markup}`, authors: [markup], url: "javascript:globalThis.ran=1" }];
  for (const flags of [[], ["--single-file"]]) {
    const site = await host({ folders: { "/": buildSite(papers, { flags, config: `name = '''${markup}'''` }) } });
    const page = await visit(t, `${site.url}?q=${encodeURIComponent(`glacier ${markup}`)}`);
    await shownHit(page, "paper-explorer", "glacier");
    assert.equal(await page.title(), markup);
    assert.equal(await page.locator("img, a[href^='javascript' i]").count(), 0);
    assert.equal(await page.evaluate(() => globalThis.ran), undefined);
  }
});

test("the ready page works at its folder's address without the final slash", async (t) => {
  const folder = buildSite(madeUpPapers());
  const body = readFileSync(join(folder, "index.html"));
  const intercept = (reply, path) =>
    path === "/search" && Object.assign(reply, { status: 200, body, headers: { "content-type": "text/html" } });
  const page = await newPage(t);
  await page.goto(`${(await host({ folders: { "/search/": folder }, intercept })).url}search?q=glacier`);
  await shownHit(page, "paper-explorer", "glacier");
});
