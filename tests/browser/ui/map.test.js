import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSite } from "../support/index.js";
import { PAPERS } from "./papers.js";
import { PHONE, becomes, button, field, headingIs, parameter, press, rows, visit } from "./support.js";

/** Where on the screen the canvas is strongly coloured, which faded points are not. */
const vivid = (page) =>
  page.locator("canvas").evaluate((canvas) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const box = canvas.getBoundingClientRect();
    const found = [];
    for (let i = 0; i < data.length / 4; i++) {
      const colour = data.subarray(4 * i, 4 * i + 3);
      const strong = Math.max(...colour) - Math.min(...colour) > 100;
      if (strong) found.push([box.left + ((i % width) * box.width) / width, box.top + (i / width / width) * box.width]);
    }
    return found;
  });

/** The place of the only lit point. */
async function litPoint(page) {
  let pixels;
  await becomes(async () => (pixels = await vivid(page)).length > 0 && pixels.length < 250, true);
  return [0, 1].map((axis) => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length);
}

const ONE = "?view=map&q=%22measuring+orchid+pollen%22";
const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
const count = async (page) => parseInt(await page.locator("h2[part=summary]").textContent());

test("the map loads when it is opened, and hits light up as the reader types", async (t) => {
  const page = await visit(t);
  await headingIs(page, "123 papers");
  assert.ok(!page.server.requests.some(({ path }) => path.endsWith("map.js")));
  await button(page, "Map").click();
  await becomes(async () => (await vivid(page)).length > 1000, true);
  const all = (await vivid(page)).length;
  await field(page).fill("orchid");
  await becomes(async () => (await vivid(page)).length < 0.7 * all, true);
  assert.ok((await vivid(page)).length > 0);
});

test("the map's place says that it is loading", async (t) => {
  let resolve;
  const promise = new Promise((arrive) => (resolve = arrive));
  const page = await visit(t, "?view=map", { served: { intercept: (_, path) => path.endsWith("map.js") && promise } });
  await page.getByText("Drawing the map…").waitFor();
  resolve();
  await page.locator("canvas").waitFor();
  assert.equal(await page.getByText("Drawing the map…").count(), 0);
});

test("a point names its paper on hover and opens it on click", async (t) => {
  const page = await visit(t, ONE);
  const point = await litPoint(page);
  await page.mouse.move(...point);
  await becomes(() => page.locator(".tip").textContent(), "Measuring orchid pollen");
  await page.mouse.click(...point);
  await page.locator("[part=abstract]").waitFor();
  assert.equal(parameter(page, "paper"), "orchid-0");
});

test("the wheel zooms about the pointer, and the keys pan and reset", async (t) => {
  const page = await visit(t, ONE);
  const near = (expected) =>
    becomes(async () => (await litPoint(page)).every((at, axis) => Math.abs(at - expected[axis]) < 3), true);
  const [x, y] = await litPoint(page);
  const whole = await picture(page);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -400);
  await becomes(async () => (await picture(page)) === whole, false);
  await near([x, y]);
  const { x: left, width } = await page.locator("canvas").boundingBox();
  const towardsMiddle = x < left + width / 2;
  await page.locator("canvas").press(towardsMiddle ? "ArrowLeft" : "ArrowRight");
  await becomes(async () => ((await litPoint(page))[0] - x) * (towardsMiddle ? 1 : -1) > 10, true);
  await press(page, "0");
  await becomes(async () => (await picture(page)) === whole, true);
});

test("dragging out an area narrows the list to it", async (t) => {
  const page = await visit(t, ONE);
  const top = async () => (await page.locator("canvas").boundingBox()).y;
  const [[x, litY], before] = [await litPoint(page), await top()];
  await field(page).fill("");
  await headingIs(page, "123 papers");
  await button(page, "Select an area").click();
  // The page has scrolled meanwhile.
  const y = litY + (await top()) - before;
  await page.mouse.move(x + 12, y + 12);
  await page.mouse.down();
  await page.mouse.move(x - 12, y - 12, { steps: 3 });
  await page.mouse.up();
  await becomes(async () => (await count(page)) < 31, true);
  assert.match(await rows(page).first().textContent(), /orchid/);
  await button(page, "Remove filter: Selected on the map").click();
  await headingIs(page, "123 papers");
});

test("regions and colours can be chosen by name, without seeing the map", async (t) => {
  const page = await visit(t, "?view=map");
  await page.getByLabel("Region", { exact: true }).selectOption({ index: 1 });
  await becomes(async () => (await count(page)) < 123, true);
  await button(page, "Clear filters").click();
  await page.getByLabel("Colour by").selectOption("decision");
  await button(page.locator(".legend"), "Oral").click();
  await headingIs(page, "24 papers");
});

test("a tap opens a paper and a pinch zooms", async (t) => {
  const page = await visit(t, ONE, { browser: PHONE });
  const [x, y] = await litPoint(page);
  const whole = await picture(page);
  const touch = await page.context().newCDPSession(page);
  const { x: left, y: top, width, height } = await page.locator("canvas").boundingBox();
  const fingers = (gap) => [-gap, gap].map((dx) => ({ x: left + width / 2 + dx, y: top + height / 2 }));
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(20) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(60) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await becomes(async () => (await picture(page)) === whole, false);
  await button(page, "Show the whole map").tap();
  await becomes(async () => (await picture(page)) === whole, true);
  await page.touchscreen.tap(x, y);
  await becomes(() => parameter(page, "paper"), "orchid-0");
});

test("a click on a label lists papers that it describes, moves the map, and is a step of history", async (t) => {
  const page = await visit(t, "?view=map");
  await becomes(async () => (await vivid(page)).length > 1000, true);
  const label = page.locator(".labels span:visible").first();
  const name = await label.textContent();
  const named = page.locator(".labels span").getByText(name, { exact: true });
  const [before, whole] = [await named.boundingBox(), await picture(page)];
  await label.click();
  await button(page, `Remove filter: ${name}`).waitFor();
  assert.equal(parameter(page, "paper"), null);
  const listed = await count(page);
  assert.ok(listed > 1);
  await becomes(async () => JSON.stringify(await named.boundingBox()) === JSON.stringify(before), false);
  await field(page).fill(`-"${name}"`);
  await headingIs(page, "No papers found");
  await page.goBack();
  await becomes(() => count(page), listed);
  await page.goBack();
  await headingIs(page, "123 papers");
  await becomes(async () => (await picture(page)) === whole, true);
  await page.goForward();
  await page.reload();
  await becomes(() => count(page), listed);
});

test("a picked paper leaves with the next results, and with Back", async (t) => {
  const page = await visit(t, ONE);
  const point = await litPoint(page);
  await field(page).fill("violin");
  await headingIs(page, "30 papers");
  await page.locator(".labels").evaluate((labels) => labels.remove());
  const picked = page.locator("article, .tip:visible").filter({ hasText: "Measuring orchid pollen" });
  for (const leave of [() => page.goBack(), () => field(page).fill("violin timbre")]) {
    await page.mouse.click(...point);
    await page.locator("[part=abstract]").waitFor();
    await leave();
    await becomes(() => picked.count(), 0);
  }
});

test("a number's legend is a ramp, and long names are shown whole", async (t) => {
  const area = (name) => `applications of many different methods to the study of ${name}`;
  const papers = PAPERS.slice(0, 120).map((paper) => ({
    ...paper,
    area: area(paper.area),
    rating: +paper.id.split("-")[1],
  }));
  const site = buildSite(papers, { flags: ["--map"], config: '[search]\nfacets = ["area", "rating"]' });
  const page = await visit(t, "?view=map", { site });
  const name = page.locator(".legend span", { hasText: area("botany") });
  assert.ok(await name.evaluate((span) => span.scrollWidth <= span.clientWidth));
  await page.getByLabel("Colour by").selectOption("rating");
  await becomes(() => page.locator(".legend span").allTextContents(), ["0", "29"]);
});

test("on a phone the list begins on the map's screen, and the buttons have labels", async (t) => {
  const page = await visit(t, "?view=map", { browser: PHONE });
  for (const label of ["Zoom in", "Show the whole map", "Select an area"]) await page.getByText(label).waitFor();
  const { y, height } = await rows(page).first().locator("h3").boundingBox();
  assert.ok(y + height < PHONE.viewport.height);
});
