// The main path in Safari's engine. Neither Playwright nor Puppeteer drives a stock WebKit, so this speaks WebDriver.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, before, test } from "node:test";
import { ELEMENTS, buildSite, findProgram, host, madeUpPapers, scratch, widgetPage } from "./support/index.js";
import { searchBlog } from "./ui/blog.js";
import { becomes } from "./ui/support.js";

const [WEBDRIVER, XVFB] = [findProgram("WebKitWebDriver"), findProgram("Xvfb")];
assert.ok(WEBDRIVER && XVFB, "WebKitWebDriver and Xvfb must be on the PATH. Install webkit2gtk-driver and xvfb.");
const KEYS = { Enter: "\uE007", Escape: "\uE00C", ArrowDown: "\uE015", "mod+k": "\uE009k" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const screen = spawn(XVFB, ["-displayfd", "1", "-screen", "0", "1280x900x24"], { stdio: ["ignore", "pipe", "ignore"] });
const [[display], port, home] = [await once(screen.stdout, "data"), await freePort(), scratch()];
const env = {
  ...process.env,
  DISPLAY: ":" + String(display).trim(),
  HOME: home,
  WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  NO_AT_BRIDGE: "1",
  no_proxy: "127.0.0.1",
};
// In a group of its own, so that the browser's processes end with it.
const driver = spawn(WEBDRIVER, [`--port=${port}`], { env, stdio: "ignore", detached: true });
after(() => {
  process.kill(-driver.pid);
  screen.kill();
});

async function post(path, body) {
  const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method: "POST", body: JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, `${path}: ${JSON.stringify(value)}`);
  return value;
}

let session;
const send = (command, body = {}) => post(`session/${session}/${command}`, body);
const run = (script, ...args) => send("execute/sync", { script: `return (${script})(...arguments)`, args });
/** Calls `read` with the first match of `selector` in an element's shadow tree. */
const inside = (tag, selector, read) =>
  run(`(tag, selector) => (${read})(document.querySelector(tag)?.shadowRoot?.querySelector(selector))`, tag, selector);

async function type(text) {
  const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
  await send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
}

async function press(name) {
  const keys = [...KEYS[name]];
  const actions = [
    ...keys.map((value) => ({ type: "keyDown", value })),
    ...keys.reverse().map((value) => ({ type: "keyUp", value })),
  ];
  await send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
}

async function searchIn(tag, word) {
  await becomes(() => inside(tag, "input[type=search]", (input) => (input?.focus(), !!input)), true);
  await type(word);
  await becomes(() => inside(tag, `${ELEMENTS[tag]} [part=snippet] mark`, (mark) => mark?.textContent), word);
}

before(async () => {
  await becomes(
    () =>
      fetch(`http://127.0.0.1:${port}/status`).then(
        ({ ok }) => ok,
        () => false,
      ),
    true,
  );
  session = (await post("session", { capabilities: {} })).sessionId;
});

test("in WebKit, both elements search, a star is kept, Back finds its place and the map is drawn", async () => {
  const folders = { "/search/": buildSite(madeUpPapers(), { flags: ["--map"] }) };
  const { url } = await host({ folders, pages: { "/": widgetPage() } });
  const explorer = (selector, read) => inside("paper-explorer", selector, read);

  await send("url", { url: url + "search/" });
  await searchIn("paper-explorer", "volcano");
  await explorer("article:nth-of-type(7)", (row) => (row.scrollIntoView({ block: "center" }), row.focus()));
  const top = () => explorer("article:nth-of-type(7)", (row) => row && Math.round(row.getBoundingClientRect().top));
  const before = await top();
  await type("sm");
  await becomes(() => explorer("h2", (heading) => heading.textContent), "Papers similar to");
  await send("back");
  await becomes(
    async () => (await explorer("[data-mark=star]", (row) => !!row)) && Math.abs((await top()) - before) < 3,
    true,
  );

  await send("url", { url: url + "search/?view=map" });
  await becomes(() => explorer(".badge", (badge) => badge?.textContent), "1");
  await becomes(() => explorer("canvas", (canvas) => canvas?.getContext("2d").getImageData(0, 0, 1, 1).data[3]), 255);

  await send("url", { url });
  await searchIn("paper-search", "protein");
  await press("Enter");
  await becomes(async () => /papers\/\d+\.html$/.test(await run(() => location.href)), true);
});

test("in WebKit, a site's own pages get a Cmd-K search in their own design", () =>
  searchBlog({ visit: (url) => send("url", { url }), run, type, press }));
