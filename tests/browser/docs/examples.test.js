// Runs the examples in README.md and docs/, and follows their links.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { marked } from "marked";
import { ELEMENTS, PAPERSIFT, ROOT, buildSite, host, html, newPage, papersift, scratch } from "../support/index.js";
import { searchIn, widgetPage } from "../support/index.js";
import { PAPERS, listNamed } from "./lists.js";

const site = buildSite(PAPERS, { flags: ["--map"] });

/** A block's lines that run papersift, however they spell it. */
const commandsIn = (code) =>
  code
    .replaceAll("\\\n", "")
    .replaceAll("cargo run --release --", "papersift")
    .split("\n")
    .filter((line) => /(^|\| |=\S+ )papersift /.test(line));

/** A page of the manual's host: the site is wherever an example looks for it, and `folder` is the root. */
async function visit(t, folder, body) {
  const places = [...body.matchAll(/(?:src=|open\()"\.?\/?([\w/-]+\/)(?:widget\.js)?"/g)].map(([, path]) => `/${path}`);
  const folders = { "/": folder, ...Object.fromEntries(["/search/", ...places].map((path) => [path, site])) };
  const { url } = await host({ folders, pages: { "/": body } });
  const page = await newPage(t);
  await page.goto(url);
  return page;
}

/** The npm package has tests of its own; here, the page already holds what it would give. */
const withoutPackage = (code) => code.replace(/^import .* from "papersift";$|^import "papersift\/widget";.*$/gm, "");

/** How each language is run. `folder` is the working folder that all of a page's examples share. */
const RUNNERS = {
  sh(t, folder, code) {
    const PATH = dirname(fileURLToPath(import.meta.url)) + delimiter + process.env.PATH;
    for (const command of commandsIn(code)) {
      for (const name of command.split(/\s+/).filter((word) => listNamed(word) && !existsSync(join(folder, word)))) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), listNamed(name));
      }
      const [, searched] = command.match(/^papersift (?:search|inspect) (\S+)/) ?? [];
      if (searched && !existsSync(join(folder, searched))) buildSite(PAPERS, { out: join(folder, searched) });
      const env = { ...process.env, PATH, PAPERSIFT };
      execFileSync("bash", ["-o", "pipefail", "-c", command], { cwd: folder, env, stdio: "pipe" });
    }
  },

  toml(t, _, code) {
    if (!code.includes("[schema]")) return void buildSite(PAPERS, { config: code });
    const folder = scratch();
    writeFileSync(join(folder, "tinysearch.toml"), code);
    writeFileSync(join(folder, "posts.json"), listNamed("posts.json"));
    papersift("tinysearch", "-p", folder, join(folder, "posts.json"));
  },

  json: (t, _, code) => void JSON.parse(code),

  async js(t, folder, code) {
    const page = await visit(t, folder, `${widgetPage()}<!-- ${code.match(/open\(".*"/g)} -->`);
    await page.evaluate(async (source) => {
      const { open } = await import("/search/papersift.js");
      Object.assign(globalThis, { open, index: await open() });
      const module = source.replaceAll(/(from |import )"\.\//g, `$1"${location.href}`);
      await import(URL.createObjectURL(new Blob([module], { type: "text/javascript" })));
    }, withoutPackage(code));
    assert.deepEqual(page.errors, []);
  },

  async html(t, folder, code) {
    const elsewhere = await host({ folders: { "/search/": site }, headers: { "access-control-allow-origin": "*" } });
    const script = /widget\.js|<iframe/.test(code) ? "" : '<script type="module" src="search/widget.js"></script>';
    const page = await visit(t, folder, html(script + code.replaceAll("https://example.org/", elsewhere.url)));
    const frame = page.frames().at(-1);
    let elements = 0;
    for (const tag of Object.keys(ELEMENTS)) {
      if (!(await frame.locator(tag).count())) continue;
      await frame
        .locator(tag)
        .first()
        .evaluate((element) => element.hasAttribute("dialog") && element.focus());
      await searchIn(frame, tag, "protein");
      elements++;
    }
    assert.ok(elements > 0);
    assert.deepEqual(page.errors, []);
  },
};

const pages = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];

for (const name of pages.filter((name) => name.endsWith(".md"))) {
  const tokens = [];
  marked.walkTokens(marked.lexer(readFileSync(join(ROOT, name), "utf8")), (token) => void tokens.push(token));

  const folder = scratch();
  for (const { type, lang, text } of tokens) {
    if (type !== "code" || !RUNNERS[lang] || (lang === "sh" && !commandsIn(text).length)) continue;
    test(`${name}: this example runs: ${text.split("\n")[0]}`, (t) => RUNNERS[lang](t, folder, text));
  }

  const links = tokens.map((token) => token.href?.split("#")[0]).filter((href) => href && !href.includes(":"));
  test(`${name} links to no missing file`, () => {
    assert.deepEqual(
      links.filter((href) => !existsSync(join(ROOT, dirname(name), href))),
      [],
    );
  });
}

test("the sample page that the README opens with is searched, served or from the disk", async (t) => {
  const demo = join(ROOT, "docs/demo");
  for (const url of [(await host({ folders: { "/": demo } })).url, pathToFileURL(join(demo, "index.html")).href]) {
    const page = await newPage(t);
    await page.goto(url);
    await searchIn(page, "paper-explorer", "protein");
  }
});
