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
export const headingIs = (page, text) => becomes(() => page.locator("h2[part=summary]").textContent(), text);
export const parameter = (page, name) => new URL(page.url()).searchParams.get(name);
export const isFocused = (locator) => locator.evaluate((element) => element.matches(":focus"));

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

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

/**
 * Options for `visit` that put a gate before the real client. A search for `globalThis.held` is deaf to its signal
 * and answers only on `globalThis.release()`; every search fails while `globalThis.broken` is set.
 */
export const GATED = {
  served: {
    intercept(reply, path, request) {
      if (!request.url.endsWith("/papersift.js")) return;
      reply.body = `import * as real from "./papersift.js?real";
        export async function open(...args) {
          const index = await real.open(...args);
          const search = async (query, options) => {
            if (globalThis.broken) throw new Error("The line is down.");
            if (query !== globalThis.held) return index.search(query, options);
            const answer = await index.search(query, { ...options, signal: undefined });
            return new Promise((resolve) => (globalThis.release = () => resolve(answer)));
          };
          return { info: index.info, search, get: (...args) => index.get(...args), close: () => index.close() };
        }`;
    },
  },
};
