// What a bad network, a bad upload or a new upload does to a page that is open.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ELEMENTS, assertFound, buildSite, call, host, html, madeUpPapers, newPage } from "./support/index.js";
import { TOPICS, searchIn, shownError, shownHit, typeInto } from "./support/index.js";

const build = (edition, layout = "split") => buildSite(madeUpPapers(edition), { flags: ["--layout", layout] });
const [first, second] = [build("first"), build("second")];

const isPart = (path) => path.endsWith(".bin");
const isWasm = (path) => path.endsWith(".wasm");
const isWorker = (path) => path.endsWith("/worker.js");
/** Hosts let browsers keep even a bad reply. */
const CACHED = { "cache-control": "max-age=600" };

async function visit(t, { page: body = html(""), ...options } = {}, query = "") {
  const site = await host({ folders: { "/search/": first }, pages: { "/": body }, headers: CACHED, ...options });
  const page = await newPage(t);
  await page.goto(site.url + query);
  return { site, page };
}

/** A page with one element, so that no other fetches what it needs. */
const alone = (tag) => html(`<script type="module" src="search/widget.js"></script><${tag}></${tag}>`);

const asPage = (reply) =>
  Object.assign(reply, { status: 200, body: html("Welcome"), headers: { ...CACHED, "content-type": "text/html" } });

/** Each way in which a reply goes wrong, with the code of the error that it ends in. */
const FAULTS = {
  "a dropped connection": ["network", (reply) => (reply.drop = true)],
  "status 503": ["network", (reply) => Object.assign(reply, { status: 503, body: "" })],
  "status 404": ["network", (reply) => Object.assign(reply, { status: 404, body: "" })],
  "an empty body": ["damaged", (reply) => (reply.body = "")],
  "half a body": ["damaged", (reply) => (reply.body = reply.body.subarray(0, reply.body.length / 2))],
  "a changed byte": ["damaged", (reply) => (reply.body[reply.body.length - 9] ^= 4)],
  "a web page with status 200": ["damaged", asPage],
};

for (const [fault, [code, spoil]] of Object.entries(FAULTS)) {
  for (const [file, matches] of Object.entries({ "a part": isPart, "the wasm": isWasm })) {
    test(`${fault} for ${file} is an error while it lasts, and is forgotten afterwards`, async (t) => {
      const { site, page } = await visit(t, { intercept: (reply, path) => matches(path) && spoil(reply) });
      const { error } = await call(page, "search", ["glacier"]);
      assert.equal(error?.code, code);
      assert.match(error.message, /again/i);
      site.intercept = null;
      assertFound(await call(page, "search", ["glacier"]), "glacier");
      assert.deepEqual(page.errors, []);
    });
  }

  test(`${fault} on the first try of each file goes unnoticed`, async (t) => {
    const tried = new Set();
    const intercept = (reply, path) => {
      if ((isPart(path) || isWasm(path)) && !tried.has(path)) spoil(reply);
      tried.add(path);
    };
    const { page } = await visit(t, { intercept });
    assertFound(await call(page, "search", ["glacier"]), "glacier");
  });
}

for (const fault of ["status 503", "half a body", "a web page with status 200", "an empty body"]) {
  test(`${fault} for the worker's script is an error while it lasts, and is forgotten afterwards`, async (t) => {
    const { site, page } = await visit(t, { intercept: (reply, path) => isWorker(path) && FAULTS[fault][1](reply) });
    assert.match((await call(page, "search", ["glacier"])).error.message, /again/i);
    site.intercept = null;
    assertFound(await call(page, "search", ["glacier"]), "glacier");
  });
}

// An embedded part follows its name, which follows the name's length.
for (const [place, offset] of Object.entries({ "a part's name": 1, "a part's bytes": 20 })) {
  test(`damage to ${place} in an embedded index is detected, and a good copy is fetched afterwards`, async (t) => {
    const intercept = ({ body }, path) => {
      if (!isWasm(path)) return;
      const part = body.lastIndexOf("\x06r1.bin");
      assert.ok(part > 0);
      body[part + offset] ^= 0x40;
    };
    const { site, page } = await visit(t, { folders: { "/search/": build("first", "embedded") }, intercept });
    const everything = () => call(page, "search", ["survey", { limit: 120 }]);
    assert.equal((await everything()).error?.code, "damaged");
    site.intercept = null;
    assert.equal((await everything()).hits?.length, 120);
  });
}

test("a part of another build is not accepted in place of this build's", async (t) => {
  const other = await host({ folders: { "/": second } });
  const { build } = await (await fetch(`${other.url}papersift.json`)).json();
  const intercept = async (reply, path) => {
    if (!isPart(path)) return;
    reply.body = Buffer.from(await (await fetch(`${other.url}${build}/${path.split("/").pop()}`)).arrayBuffer());
  };
  const { page } = await visit(t, { intercept });
  assert.equal((await call(page, "search", ["glacier"])).error?.code, "damaged");
});

test("a site in a newer format gets a message that says what to do", async (t) => {
  const pages = { "/": html(""), "/future/papersift.json": '{"format":4}' };
  const { page } = await visit(t, { pages });
  const { error } = await call(page, "search", ["glacier"], { url: "future/" });
  assert.equal(error.code, "format");
  assert.match(error.message, /update/i);
});

for (const [what, spoil] of Object.entries({ "status 404": () => {}, "its own front page": asPage })) {
  test(`open(url) where there is no site, on a host that answers with ${what}, names the address`, async (t) => {
    const { page } = await visit(t, { intercept: (reply) => reply.status === 404 && spoil(reply) });
    assert.match((await call(page, "search", ["glacier"], { url: "nowhere/" })).error.message, /nowhere/);
  });

  test(`an open page follows a redeploy, on a host that answers for old files with ${what}`, async (t) => {
    const { site, page } = await visit(t, { intercept: (reply) => reply.status === 404 && spoil(reply) });
    assertFound(await call(page, "search", ["glacier"], { url: "search/" }), "glacier");
    site.folders["/search/"] = second;
    const answers = await Promise.all(["volcano", "orchard"].map((topic) => call(page, "search", [topic])));
    assertFound(answers[0], "volcano", "second");
    assertFound(answers[1], "orchard", "second");
    assertFound(await call(page, "search", ["glacier"]), "glacier", "second");
    assert.deepEqual(await call(page, "get", [["first-0"]]), [null]);
    await page.evaluate(() => globalThis.index.close());
    await Promise.all(page.workers().map((worker) => worker.waitForEvent("close")));
  });

  test(`a cached papersift.js finds the new build, on a host that answers for old files with ${what}`, async (t) => {
    const { site, page } = await visit(t, { intercept: (reply) => reply.status === 404 && spoil(reply) });
    await page.evaluate(() => import("/search/papersift.js").then(() => {}));
    site.folders["/search/"] = second;
    assertFound(await call(page, "search", ["glacier"]), "glacier", "second");
  });
}

/** Holds back the parts that are asked for from now on. `asked` resolves at the first; `release` lets all through. */
function holdParts(site) {
  const gate = {};
  const released = new Promise((resolve) => (gate.release = resolve));
  gate.asked = new Promise((resolve) => {
    site.intercept = (_, path) => isPart(path) && (resolve(), released);
  });
  return gate;
}

test("a search that waits for the network holds up no other, and ends at once when aborted or closed", async (t) => {
  const { site, page } = await visit(t);
  assertFound(await call(page, "search", ["glacier"]), "glacier");
  const gate = holdParts(site);
  await page.evaluate(() => {
    globalThis.stop = new AbortController();
    const outcome = (options) => globalThis.index.search("volcano", options).catch((error) => error.name + error.code);
    globalThis.outcomes = [outcome({ signal: globalThis.stop.signal }), outcome()];
  });
  await gate.asked;
  assertFound(await call(page, "search", ["glacier"]), "glacier");
  assert.match(await page.evaluate(() => (globalThis.stop.abort(), globalThis.outcomes[0])), /^AbortError/);
  assert.equal(await page.evaluate(() => (globalThis.index.close(), globalThis.outcomes[1])), "Errorclosed");
  gate.release();
});

for (const [tag, hits] of Object.entries(ELEMENTS)) {
  test(`in <${tag}>, a slow older answer never replaces a newer one`, async (t) => {
    const { site, page } = await visit(t, { page: alone(tag) });
    await searchIn(page, tag, "protein");
    await searchIn(page, tag, "glacier");
    const gate = holdParts(site);
    await typeInto(page, tag, "volcano");
    await gate.asked;
    await searchIn(page, tag, "protein");
    await page.locator(tag).evaluate(({ shadowRoot }) => {
      globalThis.shown = "";
      const observer = new MutationObserver(() => (globalThis.shown += shadowRoot.textContent));
      observer.observe(shadowRoot, { subtree: true, childList: true, characterData: true });
    });
    gate.release();
    // The same parts, asked for later, give the old answer all the time it needs.
    assertFound(await call(page, "search", ["volcano"]), "volcano");
    assert.doesNotMatch(await page.evaluate(() => globalThis.shown), /volcano survey/);
    assert.match(await page.locator(`${tag} ${hits}`).first().innerText(), /protein survey/);
  });

  for (const [file, matches] of Object.entries({ "a part": isPart, "the wasm": isWasm })) {
    test(`<${tag}> shows that ${file} did not arrive, and tries again when asked`, async (t) => {
      const intercept = (reply, path) => matches(path) && (reply.status = 503);
      const { site, page } = await visit(t, { page: alone(tag), intercept });
      await typeInto(page, tag, "glacier");
      assert.match(await shownError(page, tag), /503/);
      const retry = await page.getByRole("button", { name: "Try again" }).elementHandle();
      // The network comes back with the click, so that no request of the element's own gets there first.
      site.intercept = async (reply, path) =>
        (await page.evaluate(() => globalThis.clicked).catch(() => true)) || intercept(reply, path);
      await retry.evaluate((button) => ((globalThis.clicked = true), button.click()));
      await shownHit(page, tag, "glacier");
    });
  }

  test(`<${tag}> follows a redeploy, and shows no paper of the old build afterwards`, async (t) => {
    const { site, page } = await visit(t, { page: alone(tag) }, "?q=glacier");
    await searchIn(page, tag, "glacier");
    site.folders["/search/"] = second;
    // The old build may answer for as long as the page holds the parts that it takes, but never with the new one.
    let editions;
    for (const topic of [...TOPICS.slice(1), "glacier"]) {
      await searchIn(page, tag, topic);
      editions = new Set(
        (await page.locator(`${tag} ${hits}`).allInnerTexts()).map((text) => /The (\w+)/.exec(text)[1]),
      );
      assert.equal(editions.size, 1);
    }
    assert.deepEqual([...editions], ["second"]);
  });
}
