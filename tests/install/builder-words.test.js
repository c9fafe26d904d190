// What the builder page tells the owner, in both of its languages.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CHINESE } from "../../www/builder/chinese.js";
import { ROOT, host, html, newPage, searchIn } from "../browser/support/index.js";
import { assertAccessible } from "../browser/ui/support.js";
import { CMT, TALKS, ZIP, button, download, drop, saved, shown, unzipped, visit } from "./builder-page.js";

test("after a download, the two lines are copied, are in the zip, and work with the folder where they say", async (t) => {
  const page = await visit(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await drop(page, TALKS);
  const site = unzipped(await download(page, ZIP));
  await button(page, "Copy the two lines").click();
  await shown(page, "Copied.");
  const lines = await page.evaluate(() => navigator.clipboard.readText());
  const readme = readFileSync(join(site, "README.txt"), "utf8");
  assert.ok(readme.includes(lines));

  const [, folder] = readme.match(/a folder named “(.+)”/);
  const visitor = await newPage(t);
  await visitor.goto((await host({ folders: { [`/${folder}/`]: site }, pages: { "/": html(lines) } })).url);
  await searchIn(visitor, "paper-search", "herons");
});

test("an error of the settings stands beside them, and one of a file does not", async (t) => {
  const page = await visit(t);
  const [settings, beside] = [
    page.getByRole("textbox", { name: "papersift.toml" }),
    page.locator("#more [role=alert]"),
  ];
  await drop(page, TALKS, saved("papersift.toml", 'nmae = "Coast"'));
  await beside.getByText("nmae").waitFor();
  assert.equal(await settings.getAttribute("aria-invalid"), "true");
  await settings.fill('[search]\nlanguage = "klingon"');
  await beside.getByText("klingon").waitFor();
  await settings.fill("[display]\nmap = true");
  await button(page, "Map").waitFor();
  assert.ok(await page.getByLabel("Add a map").isChecked());
  await drop(page, saved("broken.json", "[{"));
  await page.getByRole("alert").getByText("broken.json").waitFor();
  assert.equal(await beside.isVisible(), false);
});

test("a doubt points to the column's menu, and no text in sight names a flag", async (t) => {
  const page = await visit(t);
  const rows = ["Tides of the weir", "Fog in the valley", "Kites over the fen"].map(
    (title, n) => `${title},1${n}:00 to 1${n}:30 in room 4`,
  );
  await drop(page, saved("talks.csv", ["Title,Authors", ...rows].join("\n")));
  await shown(page, "choose the right role in the menu beside the column");
  assert.doesNotMatch(await page.locator("main").innerText(), /--[a-z]|\[input/);
});

test("a Chinese browser gets the page and its site in Chinese, and a link leads to English", async (t) => {
  const page = await visit(t, { locale: "zh-CN" });
  assert.equal(await page.getByRole("link", { name: "English" }).getAttribute("href"), "?lang=en");
  await drop(page, CMT);
  await shown(page, "已生成，共 1 篇论文");
  await shown(page, "评审资料");
  await page.getByPlaceholder("搜索论文").waitFor();
  const readme = readFileSync(join(unzipped(await download(page, "下载网站（zip）")), "README.txt"), "utf8");
  assert.match(readme, /解压到名为“search”的文件夹/);
  const english = await page.locator(".steps").evaluate((steps) => {
    const own = steps.cloneNode(true);
    for (const other of own.querySelectorAll("[lang=en], noscript, pre, code, .sample, dl, #held-back li, #row-values"))
      other.remove();
    const texts = [...own.querySelectorAll("*")].flatMap((element) => [...element.childNodes]);
    return texts.flatMap((node) => (node.nodeName === "#text" && node.data.match(/[a-z]+ [a-z]+ [a-z]+/)) || []);
  });
  const ours = english.filter((words) => !readFileSync(CMT, "utf8").includes(words));
  assert.deepEqual(ours, []);
  await assertAccessible(page, "Chinese");
});

test("every text of the page's scripts has a Chinese form with the same placeholders", () => {
  const folder = join(ROOT, "www/builder");
  const source = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  const texts = [...source.join("").matchAll(/\bt\(\s*"([^"]+)"|"(\{percent\}% [a-z][^"]+)"/g)].map(
    ([, one, other]) => one ?? other,
  );
  const placeholders = (text) => text && (text.match(/\{\w+\}/g) ?? []).sort();
  assert.ok(texts.length > 50);
  for (const text of texts) assert.deepEqual(placeholders(CHINESE[text]), placeholders(text), text);
});
