import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSite, html, madeUpPapers, searchIn } from "../support/index.js";
import { PHONE, assertAccessible, becomes, button, headingIs, titles, visit } from "../ui/support.js";
import { TALKS, listIs, openSchedule, revised, star } from "./conference.js";

const FLAGS = ["--offline", "--layout", "split"];
const sites = {};
const edition = (name) => (sites[name] ??= buildSite(madeUpPapers(name, 240), { flags: FLAGS }));
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; img-src data:; " +
  "require-trusted-types-for 'script'";

const part = (page, name) => page.locator(`[part=${name}]`);
const message = (page, text) => page.getByRole("alert").filter({ hasText: text }).waitFor();
const kept = (page) =>
  page.evaluate(async () => [(await navigator.serviceWorker.getRegistrations()).length, (await caches.keys()).length]);

async function save(page) {
  await part(page, "save-offline").click();
  await becomes(() => page.locator("[part=saved-offline], [part=save-offline]").count(), 1);
  await part(page, "saved-offline").waitFor();
}

async function saved(t, options) {
  const page = await visit(t, "", { site: edition("first"), ...options });
  await save(page);
  return page;
}

/** No request is answered, and the browser's own cache is empty. */
async function cutOff(page, intercept = (reply) => (reply.drop = true)) {
  page.server.intercept = intercept;
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
}

/** Searches, and opens an abstract, of the edition `name`. */
async function read(page, name, word = "volcano") {
  const hit = await searchIn(page, "paper-explorer", word);
  await hit.locator("h3 button").click();
  await part(page, "abstract").filter({ hasText: word }).waitFor();
  assert.ok((await titles(page)).every((title) => title.includes(name)));
}

function deploy(page, site) {
  page.server.folders["/search/"] = site;
  page.server.intercept = null;
}

test("a saved site takes under 100 requests, and searches and shows abstracts with no network", async (t) => {
  const served = { headers: { "content-security-policy": POLICY } };
  const page = await visit(t, "", { site: edition("first"), served, browser: PHONE });
  assert.match(await part(page, "save-offline").textContent(), /^Save for offline [\d.]+ MB$/);
  assert.deepEqual(await kept(page), [0, 0]);
  await assertAccessible(page, "unsaved");
  const saving = [];
  page.server.intercept = (_, path, request) => request.url.endsWith("?live") && saving.push(path);
  await save(page);
  assert.ok(saving.length < 100 && saving.some((path) => path.endsWith("all0.bin")), `${saving.length}`);
  await assertAccessible(page, "saved");

  await cutOff(page);
  await read(page, "first", "lantern");
  for (const path of ["?q=glacier", "index.html"]) {
    const response = await page.goto(page.server.url + "search/" + path);
    assert.equal(response.headers()["content-security-policy"], POLICY);
    await read(page, "first");
    await part(page, "saved-offline").waitFor();
  }
  await button(page, "Export").click();
  await page.getByRole("dialog").waitFor();
});

test("the saved copy stands in for a host that hangs, or answers with errors", async (t) => {
  const page = await saved(t);
  for (const intercept of [() => new Promise(() => {}), (reply) => (reply.status = 503)]) {
    await cutOff(page, intercept);
    await page.reload();
    await read(page, "first", intercept.length ? "orchard" : "harbour");
  }
});

test("a newer build is shown and told of, and the old copy stays whole until the new one is", async (t) => {
  const page = await saved(t);
  deploy(page, edition("second"));
  await page.reload();
  await read(page, "second");
  await part(page, "outdated-offline").waitFor();

  page.server.intercept = (reply, path) => (reply.drop = path.endsWith("all0.bin"));
  await part(page, "save-offline").click();
  await message(page, "the connection failed");
  await cutOff(page);
  await page.goto(page.server.url + "search/");
  await read(page, "first");
  await part(page, "outdated-offline").waitFor();

  deploy(page, edition("second"));
  page.server.requests.length = 0;
  await save(page);
  assert.ok(page.server.requests.length < 10, "it goes on where it stopped");
  assert.deepEqual(await kept(page), [1, 1]);
  await cutOff(page);
  await page.goto(page.server.url + "search/");
  await read(page, "second");
});

test("an outdated copy does not move a starred paper back to its old room", async (t) => {
  const page = await saved(t, { site: buildSite(TALKS, { flags: ["--offline"] }) });
  await star(page, "Glacier");
  await openSchedule(page);
  deploy(
    page,
    buildSite(revised({ ice: { slots: [{ ...TALKS[2].slots[0], room: "Hall D" }] } }), { flags: ["--offline"] }),
  );
  await page.reload();
  await listIs(page, [["Glacier", "10:30–11:00 Hall D Water", "Moved from Hall A"]]);
  await cutOff(page);
  await page.reload();
  await part(page, "outdated-offline").waitFor();
  await listIs(page, [["Glacier", "10:30–11:00 Hall D Water"]]);
});

test("a copy can be removed, and a save cancelled, and neither touches what is another's", async (t) => {
  const pages = { "/about.html": html("<h1>About</h1>"), "/search/own.html": html("<h1>Own</h1>") };
  const page = await saved(t, { served: { pages } });
  await page.evaluate(() => caches.open("papersift:/search/2025/ 0123456789abcdef").then(() => {}));
  for (const path of Object.keys(pages))
    assert.ok(!(await page.goto(page.server.url + path.slice(1))).fromServiceWorker());
  await page.goto(page.server.url + "search/");
  await part(page, "remove-offline").click();
  await part(page, "save-offline").waitFor();
  assert.deepEqual(await kept(page), [0, 1]);

  page.server.intercept = (_, path) => path.endsWith("all0.bin") && new Promise(() => {});
  await part(page, "save-offline").click();
  await becomes(() => page.getByRole("progressbar").evaluate(({ value }) => value > 0 && value < 1), true);
  await button(page, "Cancel").click();
  await part(page, "save-offline").waitFor();
  assert.deepEqual([await kept(page), await page.getByRole("alert").count()], [[0, 1], 0]);
});

for (const flags of [[], ["--single-file"]]) {
  test(`the worker removes itself and the copy when the site is rebuilt with ${flags[0] ?? "no flag"}`, async (t) => {
    const page = await saved(t);
    deploy(page, buildSite(madeUpPapers("third", 6), { flags }));
    await page.reload();
    await headingIs(page, "6 papers");
    await becomes(() => kept(page), [0, 0]);
    assert.equal(await page.locator("[part$=offline]").count(), 0);
  });
}

test("full storage, refused storage, a damaged file and the owner's own worker each get a message", async (t) => {
  const pages = { "/search/theirs.js": "" };
  const page = await visit(t, "", { site: edition("first"), served: { pages } });
  async function fails(text, left = [0, 0]) {
    await part(page, "save-offline").click();
    await message(page, text);
    assert.deepEqual([await kept(page), await part(page, "saved-offline").count()], [left, 0]);
  }
  page.server.intercept = (reply, path) => path.endsWith("all0.bin") && (reply.body[99] ^= 1);
  await fails("missing or damaged");
  page.server.intercept = null;

  const session = await page.context().newCDPSession(page);
  const origin = new URL(page.url()).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 150_000 });
  await fails("storage is full");
  await session.send("Storage.overrideQuotaForOrigin", { origin });

  await page.evaluate(() => {
    caches.open = () => Promise.reject(new DOMException("No", "SecurityError"));
  });
  await fails("refuses the storage");
  await page.evaluate(() =>
    navigator.serviceWorker
      .register("theirs.js")
      .then(() => navigator.serviceWorker.ready)
      .then(() => {}),
  );
  await fails("service of its own", [1, 0]);
});

test("a page outside the site's folder saves it, and leads to the page that works offline", async (t) => {
  const page = await saved(t, { body: "<paper-explorer></paper-explorer>" });
  await cutOff(page);
  await page.getByRole("link", { name: "Open the saved page" }).click();
  await page.waitForURL("**/search/");
  await read(page, "first");
});
