// What a visitor, or a page's own script, does with a site.
import assert from "node:assert/strict";
import { html } from "./host.js";

/** A page with both elements, which loads them from `folder`. */
export const widgetPage = (folder = "search/", options = {}) =>
  html(
    `<script type="module" src="${folder}widget.js"></script>
    <paper-search></paper-search><paper-explorer url-state="off"></paper-explorer>`,
    options,
  );

/** Each element's tag, and the selector of its hits. */
export const ELEMENTS = { "paper-search": "[role=option]", "paper-explorer": "article" };

export const typeInto = (page, tag, text) => page.locator(`${tag} input[type=search]`).first().fill(text);

/** Waits until the element shows a hit with `word` highlighted, and returns that hit. */
export async function shownHit(page, tag, word) {
  const hit = page.locator(`${tag} ${ELEMENTS[tag]}`, { has: page.locator("mark", { hasText: word }) }).first();
  await hit.waitFor();
  return hit;
}

export async function searchIn(page, tag, word) {
  await typeInto(page, tag, word);
  return shownHit(page, tag, word);
}

/** The text of the error that the element shows. */
export const shownError = (page, tag) => page.locator(`${tag} [role=alert]`, { hasText: /\w/ }).first().textContent();

/**
 * Calls the API in the page: `open(url)` from `script`, unless that has succeeded already, and then
 * `index[method](...args)`. Gives the result, or `{ error: { code, message } }`.
 */
export const call = (page, method, args, { script = "./search/papersift.js", url, preload } = {}) =>
  page.evaluate(
    async ({ method, args, script, url, preload }) => {
      try {
        globalThis.index ??= await (await import(new URL(script, location.href))).open(url, { preload });
        return await globalThis.index[method](...args);
      } catch ({ code, message }) {
        return { error: { code, message } };
      }
    },
    { method, args, script, url, preload },
  );

/** Asserts that `answer` is the right one for a topic of `madeUpPapers(edition)`. */
export function assertFound(answer, topic, edition = "first") {
  assert.equal(answer.error, undefined);
  assert.equal(answer.total, 20);
  assert.equal(answer.hits.length, 10);
  for (const { id, title } of answer.hits)
    assert.equal(title, `The ${edition} ${topic} survey, part ${id.split("-")[1]}`);
}
