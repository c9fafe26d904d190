// <paper-search dialog>, and the shortcut that opens it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage } from "../support/index.js";
import { searchBlog } from "./blog.js";
import { PHONE, assertAccessible, becomes, button, field, isFocused, options, press, visit } from "./support.js";

const BODY =
  '<main><h1>A lab</h1><paper-search dialog shortcut="mod+k"></paper-search><textarea aria-label="Note"></textarea></main>';
const opener = (page) => page.locator("[part=button]");
const dialog = (page) => page.getByRole("dialog");

test("a site's own pages get a Cmd-K search in their own design", async (t) => {
  const page = await newPage(t);
  await searchBlog({
    visit: (url) => page.goto(url),
    run: (script) => page.evaluate(script),
    type: (text) => page.keyboard.type(text),
    press: (key) => press(page, key.replace("mod", "Control")),
  });
  assert.deepEqual(page.errors, []);
});

test("the dialog holds its hits, and every way out gives the focus back", async (t) => {
  const page = await visit(t, "", { body: BODY });
  await opener(page).click();
  await page.keyboard.type("orchid");
  await options(page).first().waitFor();
  const [outer, inner] = [await dialog(page).boundingBox(), await page.getByRole("listbox").boundingBox()];
  assert.ok(inner.y > outer.y && inner.y + inner.height < outer.y + outer.height && outer.y + outer.height < 720);
  await assertAccessible(page, "dialog");
  await press(page, "Escape");
  assert.ok(await isFocused(opener(page)));

  const ways = [() => press(page, "Control+k"), () => button(page, "Close").click(), () => page.mouse.click(5, 5)];
  for (const leave of ways) {
    await page.locator("textarea").press("Control+k");
    assert.ok(await isFocused(field(page)));
    await leave();
    await becomes(async () => [await dialog(page).count(), await isFocused(page.locator("textarea"))], [0, true]);
  }
});

test("on a phone the dialog fills the screen, and Back closes it", async (t) => {
  const page = await visit(t, "", { body: BODY, browser: PHONE });
  await opener(page).tap();
  assert.deepEqual(await dialog(page).boundingBox(), { x: 0, y: 0, ...PHONE.viewport });
  await page.goBack();
  await becomes(() => dialog(page).count(), 0);
  assert.equal(page.url(), page.server.url);
});

test("the button names the platform's key, and on a Mac Ctrl-K is left to a field", async (t) => {
  const names = async (page) => [
    await opener(page).locator("kbd").textContent(),
    await opener(page).getAttribute("aria-keyshortcuts"),
  ];
  const on = (platform, userAgent) => ({
    body: BODY,
    browser: { userAgent },
    before: (page) => page.addInitScript((value) => Object.defineProperty(navigator, "platform", { value }), platform),
  });
  assert.deepEqual(await names(await visit(t, "", on("Win32", "Windows"))), ["Ctrl K", "Control+K"]);
  const mac = await visit(t, "", on("MacIntel", "Macintosh"));
  assert.deepEqual(await names(mac), ["⌘K", "Meta+K"]);
  await mac.locator("textarea").press("Control+k");
  assert.equal(await dialog(mac).count(), 0);
  await press(mac, "Meta+k");
  assert.equal(await dialog(mac).count(), 1);
});

test("without a dialog the chord focuses the field, in any alphabet, and the slash is the page's", async (t) => {
  const page = await visit(t, "", { body: '<paper-search shortcut="mod+k"></paper-search>' });
  await press(page, "/", "Control+Shift+k");
  assert.equal(await isFocused(field(page)), false);
  await page.dispatchEvent("body", "keydown", { key: "л", code: "KeyK", ctrlKey: true });
  assert.ok(await isFocused(field(page)));
});

test("in the page's own dialog, the hits stay inside it", async (t) => {
  const page = await visit(t, "", { body: "<dialog><paper-search></paper-search></dialog>" });
  await page.locator("dialog").evaluate((dialog) => dialog.showModal());
  await field(page).fill("orchid");
  await options(page).first().waitFor();
  const [outer, inner] = [await dialog(page).boundingBox(), await page.locator("[part=panel]").boundingBox()];
  assert.ok(inner.y + inner.height < outer.y + outer.height && inner.x + inner.width < outer.x + outer.width);
});

test("if the dialog's script cannot be had, the box stands in the page", async (t) => {
  const intercept = (reply, path) => path.endsWith("dialog.js") && (reply.status = 404);
  const page = await visit(t, "", { body: BODY, served: { intercept } });
  await field(page).fill("orchid");
  await becomes(() => options(page).count(), 10);
});
