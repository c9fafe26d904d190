// The drop-in command's output in a page. tests/release compares it with tinysearch's own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PAGE, ours, search, visit } from "./support/tinysearch.js";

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
