// The elements say why an answer is what it is, and offer the next step.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSite } from "../support/index.js";
import { PAPERS } from "./papers.js";
import { assertAccessible, becomes, button, field, headingIs, press, rows, visit } from "./support.js";

const causes = (page) => page.locator("[part=cause]").allTextContents();
const counted = (page, text) => becomes(() => page.locator("[part=summary]").textContent(), text);

test("the filter that leaves no papers is named, and can be lifted", async (t) => {
  const page = await visit(t, "?q=orchid&f.area=acoustics&f.decision=Oral");
  await becomes(
    () => causes(page),
    ["Nothing matches with the filter “Area: acoustics”. Remove this filter (6 papers)"],
  );
  await button(page, /^Remove this filter/).click();
  await headingIs(page, "6 papers");
});

test("a range says how many papers have no value", async (t) => {
  const page = await visit(t, "?min.rating=2");
  await page.getByText("3 papers in the collection have no value for Rating").waitFor();
});

test("filters apply to similar papers", async (t) => {
  const page = await visit(t, "?similar=orchid-0&f.decision=Oral");
  await button(page, "Remove filter: Decision: Oral").waitFor();
  const decisions = await rows(page).locator("[title=Decision]").allTextContents();
  assert.deepEqual([...new Set(decisions)], ["Oral"]);
});

const PEOPLE = [
  { title: "Tides of the north", authors: ["Yu Tan"], abstract: "We train a model of the tides." },
  { title: "Tides of the south", authors: ["Yu Tan", "Ann Lee"], abstract: "We train a model of the waves." },
  { title: "Tides of the east", authors: ["Mei-Yu Tan"], abstract: "We train a model of the surf." },
];
let people;
const peopleSite = () => (people ??= buildSite(PEOPLE));

for (const name of ["paper-search", "paper-explorer"]) {
  const body = `<main><h1>A lab</h1><${name}></${name}></main>`;

  test(`<${name}> names the phrase, exclusion or unknown field that leaves no papers`, async (t) => {
    const page = await visit(t, "", { body });
    for (const [query, cause, lifted, count] of [
      ['"moraine glacier" -orchid', /phrase "moraine glacier"/, "moraine glacier -orchid", "12 papers"],
      ["axolotl -limbs", /exclusion -limbs/, "axolotl", "1 paper"],
      ["axolotl area:botany", /area:botany/, "axolotl", "1 paper"],
      ["species:axolotl", /no field called “species”/, "axolotl", "1 paper"],
    ]) {
      await field(page).fill(query);
      await page.locator("[part=cause]", { hasText: cause }).waitFor();
      assert.equal((await causes(page)).length, 1);
      await page.locator("[part=cause] button").click();
      await counted(page, count);
      assert.equal(await field(page).inputValue(), lifted);
    }
  });

  test(`<${name}> suggests an author with a count, and lists exactly that person`, async (t) => {
    const page = await visit(t, "", { body, site: peopleSite() });
    await field(page).fill("tides yu ta");
    await button(page.getByRole("group", { name: "Suggestions" }), "Authors Yu Tan 2").waitFor();
    await assertAccessible(page, "suggestions");
    await press(page, "Tab", "Enter");
    await counted(page, "2 papers");
    assert.equal(await page.getByText("of the east").count(), 0);
  });

  test(`<${name}> offers a guess without applying it, and says when it ranks prose`, async (t) => {
    const page = await visit(t, "", { body, site: peopleSite() });
    await field(page).fill("brain ");
    await counted(page, "No papers found");
    await button(page, "Did you mean “train”?").click();
    await counted(page, "3 papers");
    await field(page).fill("I am looking for work that trains a model of the tides, and of how they shape the waves.");
    await page.getByText("ranked by relevance alone").waitFor();
  });

  test(`on a short list <${name}> shows neither related hits nor searches to try`, async (t) => {
    const page = await visit(t, "", { body, site: buildSite(PAPERS.slice(0, 38)) });
    if (name === "paper-explorer") await headingIs(page, "38 papers");
    assert.equal(await page.locator("[part=welcome] button").count(), 0);
    await field(page).fill("petal");
    await counted(page, "3 papers");
    assert.equal(await page.locator("[part=result]").count(), 3);
  });
}

test("a keyword that is written in several cases is one suggestion, and lists them all", async (t) => {
  const papers = PEOPLE.map((paper, i) => ({ ...paper, keywords: [["Sea Level", "sea level", "Storms"][i]] }));
  const page = await visit(t, "", { site: buildSite(papers) });
  await field(page).fill("sea lev");
  await button(page, /^Keywords sea level 2$/i).click();
  await headingIs(page, "2 papers");
});

test("a phrase is named even when its words are in different papers", async (t) => {
  const page = await visit(t, "?q=%22axolotl+tardigrades%22");
  await button(page, "Remove the quotes").click();
  await headingIs(page, "No exact matches");
});

test("a click on an author lists that person alone", async (t) => {
  const page = await visit(t, "", { site: peopleSite() });
  await button(rows(page).first(), "Yu Tan").click();
  await headingIs(page, "2 papers");
  assert.equal(await rows(page).count(), 2);
});

const KITES = [
  { title: "Spiking kites", abstract: "They fly.", keywords: ["Neural Networks"], year: 2020 },
  {
    title: "Spiking ferns",
    abstract: "They grow.",
    keywords: ["neural-network", "a", "b", "shade plants"],
    year: 2021,
  },
  { title: "Still kites", abstract: "They lie.", keywords: ["Neural Networks"], year: 2021 },
  { title: "Still ferns", abstract: "They wilt.", keywords: ["Graph Neural Networks"], year: 2021 },
];
let kites;
const kiteSite = () => (kites ??= buildSite(KITES));

for (const name of ["paper-search", "paper-explorer"]) {
  const body = `<main><h1>A lab</h1><${name}></${name}></main>`;

  test(`a suggestion in <${name}> gives the count that it shows, under the other words`, async (t) => {
    const page = await visit(t, "", { body, site: kiteSite() });
    await field(page).fill("spiking networks");
    const offers = page.getByRole("group", { name: "Suggestions" }).getByRole("button");
    await becomes(() => offers.allTextContents(), ["Keywords Neural Networks 2"]);
    await offers.click();
    await counted(page, "2 papers");
  });

  test(`<${name}> names a cause for every count of nought`, async (t) => {
    const page = await visit(t, "", { body, site: kiteSite() });
    for (const [query, expected] of [
      ["kites zebra", ["No paper says zebra. Search without it (2 papers)"]],
      ["fly ferns -wilt -kites", ["Nothing matches with fly. Search without it (1 paper)"]],
      ["fly ferns lie", ["No paper has all of the words."]],
    ]) {
      await field(page).fill(query);
      await becomes(() => causes(page), expected);
    }
  });

  test(`<${name}> marks the keyword by which it found a paper, and gives prose no count`, async (t) => {
    const page = await visit(t, "", { body, site: kiteSite() });
    await field(page).fill("shade ");
    await page.locator("[part=result] mark", { hasText: "shade" }).waitFor();
    await field(page).fill("I am looking for kites that fly, and for what they do in the wind.");
    await page.getByText("ranked by relevance alone").first().waitFor();
    assert.doesNotMatch(await page.locator("[part=summary]").textContent(), /\d/);
  });
}

test("an address with another spelling of a keyword lists all its papers", async (t) => {
  const page = await visit(t, "?f.keywords=neural-network", { site: kiteSite() });
  await headingIs(page, "3 papers");
  await page.getByRole("checkbox", { name: "neural-network 3", checked: true }).waitFor();
});

test("a query in a script that no paper uses says so", async (t) => {
  const page = await visit(t, "", { body: "<paper-search></paper-search>" });
  for (const query of ["冰川", "ледник"]) {
    await field(page).fill(query);
    await page.locator("[part=cause]", { hasText: `uses the script that ${query} is written in` }).waitFor();
  }
});
