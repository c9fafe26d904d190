// What the tests of the two elements share.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { buildSite, host, html, newPage } from "../support/index.js";
import { PAPERS } from "./papers.js";

let standard;
/** The invented collection, built once for each test file. */
export const standardSite = () => (standard ??= buildSite(PAPERS, { flags: ["--map"] }));

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const SCRIPT = '<script type="module" src="/search/widget.js"></script>';

/**
 * Opens the ready page at `path`, or with `body` a page of one's own. `served` goes to the host, `browser` to the
 * browser's context, and `before(page)` runs before the visit. The test fails if the page throws.
 */
export async function visit(t, path = "", { site = standardSite(), body, head, lang, served, browser, before } = {}) {
  const pages = { "/": html(SCRIPT + body, { head, lang }), ...served?.pages };
  const server = await host({ folders: { "/search/": site }, ...served, pages });
  const page = Object.assign(await newPage(t, browser), { server });
  t.after(() => {
    server.close();
    assert.deepEqual(page.errors, []);
  });
  await before?.(page);
  await page.goto(server.url + (body ? "" : "search/") + path);
  return page;
}

/** Waits until `read()` gives `expected`. */
export async function becomes(read, expected) {
  const patience = AbortSignal.timeout(30_000);
  for (;;) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (patience.aborted || !(error instanceof assert.AssertionError)) throw error;
      await sleep(25);
    }
  }
}

export const field = (page) => page.locator("input[type=search]");
export const rows = (page) => page.locator("article:visible");
export const titles = (page) => rows(page).locator("h3").allTextContents();
export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
/** Those from a template are the listbox's only by a slot, which a locator does not follow. */
export const options = (page) => page.getByRole("option").and(page.locator("[role=option]"));
export const marks = (page) => rows(page).evaluateAll((all) => all.slice(0, 3).map((row) => row.dataset.mark ?? ""));
export const headingIs = (page, text) => becomes(() => page.locator("h2[part=summary]").textContent(), text);
export const parameter = (page, name) => new URL(page.url()).searchParams.get(name);
export const isFocused = (locator) => locator.evaluate((element) => element.matches(":focus"));

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

const listKey = (page) => `papersift:list:${new URL(page.server.url).host}/search`;
export const stored = (page, suffix = "") => page.evaluate((key) => localStorage.getItem(key), listKey(page) + suffix);
export const listOf = (...entries) => JSON.stringify({ papersiftList: 1, entries });

/** Like `visit`, by a reader whose stored list is `text`. */
export function visitWith(t, text, path, options) {
  const store = ([key, text]) => localStorage.getItem(key) ?? localStorage.setItem(key, text);
  const before = async (page) => {
    await page.addInitScript(store, [listKey(page), text]);
    await options?.before?.(page);
  };
  return visit(t, path, { ...options, before });
}

export const upload = (page, text) =>
  page.locator("[type=file]").setInputFiles({ name: "list.json", mimeType: "text/json", buffer: Buffer.from(text) });

/** Exports the list on show, and returns the file's text. */
export async function exported(page, format) {
  await button(page, "Export").click();
  return downloaded(page, format);
}

export async function downloaded(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  return readFile(await download.path(), "utf8");
}

export async function assertAccessible(page, view) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ rules: { "target-size": { enabled: true } } }));
  const found = violations.map(({ id, nodes }) => `${view}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  assert.deepEqual(found, []);
}

/** Runs in the page, in place of the client's `open`. */
async function gatedOpen(...args) {
  const index = await (await import("./papersift.js?real")).open(...args);
  globalThis.opened = args[1];
  const hold = (answer) => new Promise((resolve) => (globalThis.release = () => resolve(answer)));
  async function search(query, { onPreview, ...options }) {
    if (globalThis.broken) throw new Error("The line is down.");
    if (globalThis.held !== (options.offset || query)) return index.search(query, options);
    const answer = await index.search(query, { ...options, signal: undefined });
    const hits = answer.hits.map(({ title, titleMarks, match }) => ({ title, titleMarks, match }));
    if (globalThis.previewed) onPreview({ ...answer, hits });
    return hold(answer);
  }
  const get = async (ids, options) =>
    (globalThis.held === ids[0] ? hold : (papers) => papers)(await index.get(ids, options));
  return { ...index, search, get };
}

/**
 * Options for `visit` that put a gate before the real client. The call whose query, offset or first id is
 * `globalThis.held` is deaf to its signal and answers only on `globalThis.release()`; with `globalThis.previewed`, it
 * gives a preview first. Every search fails while `globalThis.broken` is set.
 */
export const GATED = {
  served: {
    intercept(reply, path, request) {
      if (request.url.endsWith("/papersift.js")) reply.body = `export const open = ${gatedOpen}`;
    },
  },
};

/** Sets the gate's globals. */
export const gate = (page, globals) => page.evaluate((globals) => void Object.assign(globalThis, globals), globals);
export const isHeld = (page) => page.waitForFunction(() => globalThis.release);
export const release = (page) => page.evaluate(() => globalThis.release());
