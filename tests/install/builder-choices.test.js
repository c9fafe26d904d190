// The builder page: what goes out, and how the owner corrects it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes } from "../browser/ui/support.js";
import { CMT, HTML, TALKS, ZIP, button, download, downloaded, drop, nameField, papersOf } from "./builder-page.js";
import { published, question, roleOf, saved, settingsOf, shown, tickOf, visit } from "./builder-page.js";

const AT_FIRST = '[input]\npublish = "known"';
const titlesOf = (site) => papersOf(site).map(({ title }) => title);
const valueTick = (page, value) => page.getByRole("group", { name: "Rows" }).getByRole("checkbox", { name: value });

test("a column under an unknown name shows a value, and goes out only once it is ticked", async (t) => {
  const page = await visit(t);
  await drop(page, saved("talks.csv", "Title,Flurb\nCounting herons,<b>owes us</b>\nForecasting fog,paid"));
  const box = tickOf(page, "Flurb");
  assert.match(await page.locator("li", { has: box }).innerText(), /<b>owes us<\/b>/);
  assert.doesNotMatch(await published(page), /owes us/);
  await box.check();
  assert.match(await published(page), /owes us/);
});

test("rows are chosen by the values of a column, and those held back are named", async (t) => {
  const page = await visit(t);
  await drop(page, TALKS);
  await page.getByLabel("Publish rows by").selectOption("Room");
  await valueTick(page, "Larchroom").uncheck();
  await page.locator("#held-back").getByText("Forecasting fog in valleys").waitFor();
  assert.deepEqual(titlesOf(await download(page, HTML)), ["Counting herons from kites"]);
  await valueTick(page, "Larchroom").check();
  assert.equal((await settingsOf(page)).trim(), AT_FIRST);
});

test("the ticks of a decision start from what is built, and one that was refused needs a second yes", async (t) => {
  const page = await visit(t);
  const rows = ["Tides,Accept", "Fog,Reject", "Kites,Flurbed", "Echo,Poster"];
  await drop(page, saved("decided.csv", ["Title,Decision", ...rows].join("\n")));
  const ticks = () => Promise.all(rows.map((row) => valueTick(page, row.split(",")[1]).isChecked()));
  await becomes(ticks, [true, false, false, true]);
  await valueTick(page, "Reject").click();
  await question(page, /1 paper/)
    .getByText("“Fog”")
    .waitFor();
  await button(page, "Cancel").click();
  await valueTick(page, "Poster").uncheck();
  await valueTick(page, "Flurbed").click();
  await button(page, "Publish anyway").click();
  await becomes(ticks, [true, false, true, false]);
  assert.deepEqual(titlesOf(await download(page, HTML)), ["Tides", "Kites"]);
});

test("dropped settings that publish rejected papers are asked about before the download", async (t) => {
  const page = await visit(t);
  const list = saved("decided.csv", "Title,Decision\nTides,Accept\nFog,Reject");
  await drop(page, list, saved("papersift.toml", '[input.rows]\nDecision = "*"'));
  await button(page, ZIP).click();
  await question(page, /1 paper/)
    .getByText("“Fog”")
    .waitFor();
});

test("a review system's export with no decisions needs a second yes", async (t) => {
  const page = await visit(t);
  await drop(
    page,
    saved("export.csv", "Paper ID,Paper Title,Primary Contact Author Name,Reviewers\n1,Tides,Ann Lee,Rex Hill"),
  );
  await button(page, HTML).click();
  await question(page, /no decision/).waitFor();
  assert.deepEqual(titlesOf(await downloaded(page, () => button(page, "Publish anyway").click())), ["Tides"]);
});

test("dropped settings and a second file of a name replace nothing unasked", async (t) => {
  const page = await visit(t);
  await drop(page, TALKS);
  await tickOf(page, "Room").uncheck();
  const settings = saved("papersift.toml", 'name = "Coast"');
  await drop(page, settings);
  await question(page, "Replace your settings?")
    .getByText(/They publish .*“Room”/)
    .waitFor();
  await page.keyboard.press("Escape");
  await drop(page, saved("talks.csv", "Title\nDowsing with spreadsheets"));
  await question(page, "Replace talks.csv?").waitFor();
  await page.keyboard.press("Enter");
  assert.doesNotMatch(await published(page), /Fenhall|Dowsing/);

  await drop(page, settings);
  await button(page, "Replace").click();
  await page.getByRole("heading", { name: "Coast" }).waitFor();
  assert.match(await published(page), /Fenhall/);
});

test("a removed file takes its own choices and consent with it, and Start again takes all", async (t) => {
  const page = await visit(t);
  await drop(page, TALKS, CMT);
  await tickOf(page, "Room").uncheck();
  await tickOf(page, "Reviewers").click();
  await button(page, "Publish anyway").click();
  await nameField(page).fill("Coast");
  await button(page, "Remove priv-cmt.csv").click();
  const settings = await settingsOf(page);
  assert.match(settings, /Coast[^]*Room/);
  assert.doesNotMatch(settings, /Reviewers/);
  await drop(page, CMT);
  await shown(page, "Built 3 papers");
  assert.doesNotMatch(await published(page), /Rex Hill/);

  await button(page, "Start again").click();
  await button(page, "Clear everything").click();
  await page.locator("paper-explorer").waitFor({ state: "detached" });
  await drop(page, TALKS);
  await shown(page, "Built 2 papers");
  assert.equal((await settingsOf(page)).trim(), AT_FIRST);
});

test("the role menu shows what is built, and two roles are swapped with no question", async (t) => {
  const page = await visit(t);
  await drop(page, saved("talks.csv", "Title,Abstract,Authors\nWe count wading birds from a kite.,Herons,Ann Lee"));
  const roles = () => Promise.all(["Title", "Abstract", "Authors"].map((name) => roleOf(page, name).inputValue()));
  await roleOf(page, "Abstract").selectOption("title");
  await becomes(async () => (await roles())[0] === "title", false);
  await roleOf(page, "Title").selectOption("abstract");
  await roleOf(page, "Authors").selectOption("");
  await download(page, HTML);
  await tickOf(page, "Authors").uncheck();
  await becomes(roles, ["abstract", "title", "none"]);
  await tickOf(page, "Authors").check();
  const [paper] = papersOf(await download(page, HTML));
  assert.deepEqual([paper.title, paper.authors, Object.values(paper.fields)], ["Herons", [], ["Ann Lee"]]);
  assert.deepEqual(await roles(), ["abstract", "title", ""]);
});

test("a star in the preview outlives a build, and is in no storage", async (t) => {
  const page = await visit(t);
  await drop(page, TALKS);
  await page.locator("article .star").first().click();
  await tickOf(page, "Room").uncheck();
  await download(page, HTML);
  await page.locator("article[data-mark=star]").waitFor();
  await page.evaluate(() => dispatchEvent(new Event("pagehide")));
  assert.deepEqual(await page.evaluate(() => [localStorage.length, sessionStorage.length]), [0, 0]);
});

test("a doubt stands beside the preview", async (t) => {
  const page = await visit(t);
  await drop(page, saved("decided.csv", "Title,Decision\nTides,Accept\nFog,Reject\nKites,Flurbed"));
  await page
    .getByRole("region", { name: "Preview" })
    .getByRole("group", { name: "Check this" })
    .getByText("Flurbed")
    .waitFor();
});

const ODD_LIST = `𝔸 lab's list
2019 ~ Ann Lée and Bo Chen ~ Tides ~ Mud Letters
2020 ~ Cy Holt ~ Fog and Kites ~ Weir Workshop
2021 ~ Di Marsh ~ Echo ~ Mud Letters`;

test("the marks in one entry become the pattern of all", async (t) => {
  const page = await visit(t);
  await drop(page, saved("list.txt", ODD_LIST.replaceAll("\n", "\r\n")));
  await page.getByText("Misread?").click();
  for (const [name, text] of Object.entries({ year: "2019", authors: "Ann Lée and Bo Chen ", title: "Tides" })) {
    const start = ODD_LIST.indexOf(text);
    await page
      .getByLabel("Text to mark")
      .evaluate((field, range) => field.setSelectionRange(...range), [start, start + text.length]);
    await button(page, `Mark as ${name}`).click();
  }
  await shown(page, "{year} ~ {authors} ~ {title} ~ {_}");
  assert.deepEqual(
    papersOf(await download(page, HTML)).map(({ title, authors, fields }) => [title, authors, fields.year]),
    [
      ["Tides", ["Ann Lée", "Bo Chen"], 2019],
      ["Fog and Kites", ["Cy Holt"], 2020],
      ["Echo", ["Di Marsh"], 2021],
    ],
  );
  await button(page, "Clear the marks and the pattern").click();
  assert.equal((await settingsOf(page)).trim(), AT_FIRST);
});

test("pasted text and a dropped text file are edited in place", async (t) => {
  const page = await visit(t);
  await drop(page, saved("list.txt", "Tides shape every estuary. We measure them."));
  await page.getByLabel("Or paste abstracts").fill("Soft chairs halve the echo. Guests stay.");
  await shown(page, "Built 2 papers");
  await page.getByLabel("Or paste abstracts").pressSequentially(" They dine.");
  await button(page, "Edit list.txt").click();
  await page.getByLabel("Text of list.txt").fill("Kites count herons. We fly them.");
  const text = await published(page);
  assert.match(text, /Kites count herons.*They dine/);
  assert.doesNotMatch(text, /estuary/);
});
