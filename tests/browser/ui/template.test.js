// Results in the page's own markup.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSite } from "../support/index.js";
import { HOSTILE } from "./papers.js";
import { GATED, PHONE, assertAccessible, becomes, field, gate, isHeld, marks } from "./support.js";
import { options, press, release, visit } from "./support.js";

const POST = '<a class="post" href="{{url}}"><b>{{title}}</b> <i>{{fields.decision}}</i> <p>{{snippet}}</p></a>';
const STYLE = "<style>:root { --accent: rgb(0, 80, 0) } .post { display: block; color: var(--accent) }</style>";
const ARRIVED = { pages: { "/axolotl.html": "" } };

const own = (name, markup, more) => ({
  body: `<main><h1>A lab</h1><${name}><template>${markup}</template></${name}></main>`,
  head: STYLE,
  ...more,
});
const titles = (page) => page.locator(".post b").allTextContents();

for (const name of ["paper-search", "paper-explorer"]) {
  test(`<${name}> draws its template in the page's DOM, with the page's styles and properties`, async (t) => {
    const page = await visit(t, "", own(name, POST, { served: ARRIVED }));
    await field(page).fill('"measuring orchid pollen"');
    await becomes(() => titles(page), ["Measuring orchid pollen"]);
    const seen = await page.evaluate(() => {
      const post = document.querySelector(".post");
      return [getComputedStyle(post).color, post.querySelector("i").textContent, !!post.querySelector("b mark")];
    });
    assert.deepEqual(seen, ["rgb(0, 80, 0)", "Oral", true]);
    await assertAccessible(page, name);
    await field(page).fill("axolotl");
    await page.locator(".post", { hasText: "Axolotl" }).click();
    await page.waitForURL("**/axolotl.html");
  });

  for (const [screen, browser] of Object.entries({ desktop: {}, phone: PHONE })) {
    test(`on a ${screen} the previewed rows of a template in <${name}> stay where they are`, async (t) => {
      const page = await visit(t, "", own(name, POST, { ...GATED, browser }));
      const tops = () =>
        page.locator(".post").evaluateAll((all) => all.slice(0, 5).map((post) => post.getBoundingClientRect().top));
      await gate(page, { held: "orchid", previewed: true });
      await field(page).fill("orchid");
      await isHeld(page);
      await becomes(() => page.locator(".post b mark").count(), 10);
      const before = await tops();
      await release(page);
      await page.locator(".post p mark").first().waitFor();
      assert.deepEqual(await tops(), before);
    });
  }

  test(`<${name}> takes a render function, also later, and tells it when a row goes`, async (t) => {
    const page = await visit(t, "", { body: `<${name}></${name}>` });
    await page.locator(name).evaluate((element) => {
      globalThis.alive = 0;
      element.render = (hit, { title, signal }) => {
        globalThis.alive++;
        signal.onabort = () => globalThis.alive--;
        const post = Object.assign(document.createElement("p"), { className: "post" });
        post.appendChild(document.createElement("b")).append(title, ` (${hit.id})`);
        return post;
      };
    });
    await field(page).fill("orchid");
    await page.locator(".post mark").first().waitFor();
    await field(page).fill("tardigrades");
    await becomes(() => titles(page), ["Tardigrades without a home page (unlinked)"]);
    assert.equal(await page.evaluate(() => globalThis.alive), 1);
    await page.locator(".post").click();
    assert.match(await page.locator("[part=abstract]").textContent(), /endure being unlinked/);
  });
}

test("values stay text, only web addresses are kept, and a missing one leaves nothing broken", async (t) => {
  const odd = { ...HOSTILE, image: "javascript:alert(1)", tag: "a&b c/d#e", label: '{{title}}" onclick="alert(1)' };
  const site = buildSite([odd, { title: "A bare wombat", abstract: "Nothing more.", image: "/lost.png" }], {
    config: '[input]\nmarkup = false\nkeep = ["image", "tag", "label"]',
  });
  const markup = `<div class="post" title="{{fields.label}}" onclick="{{title}}" style="{{title}}"><a href="{{url}}"><b>{{title}}</b></a>
    <img src="{{fields.image}}" alt=""><img srcset="{{fields.image}} 2x" alt=""><iframe srcdoc="{{title}}"></iframe><script>{{title}}</script>
    <a class="tag" href="/tags/{{fields.tag}}?q={{fields.tag}}">tag</a><u>{{fields.label}}</u>{{fields.constructor}}</div>`;
  const page = await visit(t, "", own("paper-search", markup, { site }));
  await field(page).fill("wombat");
  await becomes(() => page.locator(".post").count(), 2);
  const [hostile, bare] = ["HYPERLINK", "bare"].map((hasText) => page.locator(".post", { hasText }));
  assert.equal(await hostile.locator("b").textContent(), HOSTILE.title);
  assert.deepEqual(
    [await hostile.getAttribute("title"), await hostile.locator("u").textContent()],
    [odd.label, odd.label],
  );
  assert.equal(
    await hostile.locator(".tag").getAttribute("href"),
    page.server.url + "tags/a&b%20c/d%23e?q=a%26b%20c%2Fd%23e",
  );
  assert.equal(await hostile.locator("img, iframe, script, a[href]:not(.tag)").count(), 0);
  assert.equal(await page.locator(".post[onclick], .post[style]").count(), 0);
  await becomes(() => bare.locator("img:visible, u:visible, a[href]").count(), 0);
  assert.doesNotMatch(await bare.textContent(), /function|undefined/);
  assert.ok(!page.server.requests.some(({ path }) => /%7B/i.test(path)));
});

const SHAPES = {
  "a card with two links":
    '<article class="post"><h2><a href="{{url}}"><b>{{title}}</b></a></h2><a href="{{fields.pdf}}">PDF</a><p>{{snippet}}</p></article>',
  "markup with no link": '<div class="post"><b>{{title}}</b><p>{{snippet}}</p></div>',
  "markup with another link alone":
    '<div class="post"><b>{{title}}</b><p>{{snippet}}</p><a href="{{fields.pdf}}">PDF</a></div>',
};
for (const [shape, markup] of Object.entries(SHAPES)) {
  test(`${shape} is one option for each hit, which the keys and a click follow`, async (t) => {
    const page = await visit(t, "", own("paper-search", markup, { served: ARRIVED }));
    await field(page).fill("orchid");
    await page.locator(".post p mark").first().waitFor();
    await press(page, "ArrowDown", "ArrowDown");
    const second = (await titles(page))[1];
    assert.equal(await options(page).count(), 10);
    assert.equal(await page.getByRole("option", { name: second, selected: true }).count(), 1);
    assert.ok(await field(page).evaluate((input) => input.ariaActiveDescendantElement.ariaSelected === "true"));
    assert.equal(await page.locator("[part~=active]").count(), 1);
    await assertAccessible(page, shape);
    await field(page).fill("axolotl");
    await page.getByText("Limbs grow back").click();
    await page.waitForURL("**/axolotl.html");
  });
}

test("the explorer's keys act on a templated row, also from its link", async (t) => {
  const page = await visit(t, "?q=axolotl", own("paper-explorer", POST, { served: ARRIVED }));
  await page.locator(".post").focus();
  await press(page, "s", "o");
  assert.equal(await page.locator("[part=abstract]").textContent(), "Limbs grow back.");
  assert.deepEqual(await marks(page), ["star"]);
  await press(page, "v");
  await page.waitForURL("**/axolotl.html");
});

test("a page with no template and no dialog loads neither's script", async (t) => {
  const page = await visit(t, "", { body: "<paper-search></paper-search>" });
  await field(page).fill("orchid");
  await options(page).first().waitFor();
  const scripts = page.server.requests.flatMap(({ path }) => path.match(/\w+\.js$/) ?? []);
  assert.deepEqual([...new Set(scripts)].sort(), ["papersift.js", "widget.js", "worker.js"]);
});
