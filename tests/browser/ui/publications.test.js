// A lab's bibliography, from the file to the reader's clipboard.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Cite } from "@citation-js/core";
import "@citation-js/plugin-bibtex";
import "@citation-js/plugin-ris";
import { buildSite, needsShared, scratch, shared } from "../support/index.js";
import { assertAccessible, becomes, button, exported, field, headingIs, options, rows, visit } from "./support.js";

const BIB = String.raw`
@article{lemarr2019,
  author = {Le Marr, Yvon and Van der Weyde, Jan and Stone, Jr., Abel and {The Estuary Consortium} and others},
  title = {Salt in the {Rhine} Delta}, journal = {Journal of Brackish Water},
  volume = {12}, number = {3}, pages = {101--119}, year = {2019}, month = mar, doi = {10.5555/jbw.2019.12}
}
@article{Okoro:Silt/2020, author = {Okoro, Adaeze}, title = {Silt}, journal = {Mud}, volume = 2, number = 1, year = 2020}
@book{okoro2015, editor = {Okoro, Adaeze}, title = {Sluices}, publisher = {Tarn Press}, address = {Leeds}, year = 2015}
@phdthesis{lindqvist2021, author = {Lindqvist, Åsa}, title = {Ice}, school = {University of the North}, year = 2021}
@inproceedings{okoro2022, author = {Okoro, Adaeze and Le Marr, Yvon}, title = {Counting Eels by Sonar},
  booktitle = {Proceedings of the Weir Workshop}, pages = {7--15}, year = {2022}, pdf = {eels.pdf}}
`;
const CONFIG = `[display]
base_url = "https://lab.example/files/"
bold = ["Adaeze Okoro"]
[display.labels]
pdf = "Preprint"`;
const file = join(scratch(), "lab.bib");
writeFileSync(file, BIB);
const site = buildSite([file], { config: CONFIG, flags: ["--pages", "--base-url", "https://lab.example/search/"] });
const body = '<main><h1>Lab</h1><paper-explorer src="/search" triage="off"></paper-explorer></main>';
const row = (page, title) => rows(page).filter({ has: button(page, title) });

const VARIABLES = ["type", "title", "container-title", "volume", "issue", "page", "issued", "DOI"];
const BIBTEX_VARIABLES = [...VARIABLES, "citation-key", "publisher", "publisher-place", "edition", "ISBN", "ISSN"];
/** Without the differences of markup, dashes and spaces that say nothing. */
const plain = (value) =>
  JSON.stringify(value)
    ?.replace(/<\/?[a-z]+\b[^>]*>/g, "")
    .normalize("NFKC")
    .replace(/[-–—]+/g, "-")
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, " ");
const spelt = (name) =>
  [name.literal, name.given, name["dropping-particle"], name["non-dropping-particle"], name.family, name.suffix]
    .filter(Boolean)
    .join(" ")
    .replace(/^et al\.$/, "others");

/** What a text says of its works, as an independent parser reads it. */
const said = (text, variables) =>
  new Cite(text).data
    .map((work) => ({ ...work, ISSN: work.ISSN?.split(",")[0] }))
    .map((work) => ({
      ...Object.fromEntries(variables.flatMap((name) => (work[name] ? [[name, plain(work[name])]] : []))),
      people: plain([work.author, work.editor].map((names) => names?.map(spelt))),
    }))
    .sort((a, b) => a.title.localeCompare(b.title));

/** An export may say more than the parser finds in the input, such as an article's number as its page. */
async function assertRoundTrip(t, site, input, variables) {
  const page = await visit(t, "", { site });
  for (const format of ["BibTeX", "RIS", "CSL-JSON"]) {
    const compared = variables.filter((name) => format !== "RIS" || VARIABLES.includes(name));
    const expected = said(input, compared);
    const found = said(await exported(page, format), compared);
    assert.equal(found.length, expected.length);
    found.forEach((work, i) => assert.deepEqual(work, { ...work, ...expected[i] }));
  }
}

test("each export says what the bibliography said", (t) => assertRoundTrip(t, site, BIB, BIBTEX_VARIABLES));

for (const [name, variables] of Object.entries({
  "exports/polaritons.bib": BIBTEX_VARIABLES,
  "exports/scopus.ris": VARIABLES,
  "exports/pubmed_zotero.ris": VARIABLES,
  // The parser takes EndNote's "Mar 1" for the whole date.
  "exports/pubmed_endnote.txt": VARIABLES.filter((name) => name !== "issued"),
  "inputs/citations.bib": BIBTEX_VARIABLES,
})) {
  test(`each export says what ${name} said`, needsShared, (t) =>
    assertRoundTrip(t, buildSite([shared(name)]), readFileSync(shared(name), "utf8"), variables),
  );
}

test("Cite copies a line or BibTeX, and nothing of it is loaded before", async (t) => {
  const page = await visit(t, "", { site, body, browser: { permissions: ["clipboard-read", "clipboard-write"] } });
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await headingIs(page, "5 papers");
  assert.ok(!page.server.requests.some(({ path }) => path.endsWith("exchange.js")));
  await button(row(page, "Counting Eels by Sonar"), "Cite").click();
  await button(page, "Copy the reference").click();
  await becomes(
    clipboard,
    "Okoro, A., & Le Marr, Y. (2022). Counting Eels by Sonar. In Proceedings of the Weir Workshop (pp. 7–15). " +
      "https://lab.example/files/eels.pdf",
  );
  await button(page, "Copy BibTeX").click();
  await becomes(async () => (await clipboard()).split("\n")[0], "@inproceedings{okoro2022,");
  await assertAccessible(page, "citation");
});

test("a result has a reference line, the owner's links and marks, and no sorting by issue", async (t) => {
  const page = await visit(t, "", { site, body });
  const reference = row(page, "Salt in the Rhine Delta").locator("[part=reference]");
  assert.equal(await reference.textContent(), "Journal of Brackish Water 12(3), 101–119, 2019");
  const eels = row(page, "Counting Eels by Sonar");
  const link = eels.getByRole("link", { name: "Preprint" });
  assert.equal(await link.getAttribute("href"), "https://lab.example/files/eels.pdf");
  assert.deepEqual(await eels.locator("[part=authors] b").allTextContents(), ["Adaeze Okoro"]);
  const sorts = await page.locator("select").first().locator("option").allTextContents();
  assert.deepEqual(sorts, ["Relevance", "Year ↓", "Year ↑", "Title, A–Z"]);
});

const crowd = Array.from({ length: 20 }, (_, n) =>
  n === 14 ? "Adaeze Okoro" : `Ann Reed${"abcdefghijklmnopqrst"[n]}`,
);
const WORKS = String.raw`
@article{soon, author = {Nguyễn, Đức Hải and Trương*, Hương and others}, title = {The {$\ell_p$} Tide in $\mathbb{R}^n$},
  journal = {Mud}, year = {in press}}
@article{crowd, author = {${crowd.join(" and ")}}, title = {Crowds ≠ 50\% \input{x}}, journal = {Mud},
  volume = 2, number = 1, pages = {iv - xii}, date = {2020-03-04}, pubstate = {forthcoming}, doi = {10.5555/a_b}}
@book{edited, editor = {Okoro, Adaeze and {Salt and Silt Trust}}, title = {Sluices}, publisher = {Tarn}, year = 2019}
@techreport{memo, author = {Stone, Jr., Abel}, title = {Locks}, institution = {Canal Office}, number = 44, year = 2018}
@mastersthesis{thesis, author = {van der Weyde, Åsa}, title = {Ice}, school = {Fen College}, year = 2017, pdf = {a b.pdf}}
@misc{early, title = {Eels}, eprint = {1603.01234}, archiveprefix = {arXiv}, year = 2016}
`;
const works = join(scratch(), "works.bib");
writeFileSync(works, WORKS);
const lab = buildSite([works], { config: CONFIG, flags: ["--pages", "--base-url", "https://lab.example/search/"] });
const LINES = [
  "Mud, in press",
  "Mud 2(1), iv–xii, 2020, forthcoming",
  "Tarn, 2019",
  "Technical report 44, Canal Office, 2018",
  "Master's thesis, Fen College, 2017",
  "Preprint, arXiv:1603.01234, 2016",
];
const bylines = (shown) => [
  "Đức Hải Nguyễn, Hương Trương* et al.",
  `${crowd.slice(0, shown).join(", ")}, …, Adaeze Okoro, …`,
  "Adaeze Okoro, Salt and Silt Trust (eds.)",
];

test("the explorer begins with what is in press, and its bylines show gaps, marks and editors", async (t) => {
  const page = await visit(t, "", { site: lab });
  await becomes(() => page.locator("[part=reference]").allTextContents(), LINES);
  assert.equal(await page.locator("[part=group]").first().textContent(), "In press");
  const names = await page.locator("[part=authors] > :first-child").allTextContents();
  assert.deepEqual(names.slice(0, 3), bylines(6));
  assert.deepEqual(await page.locator("[part=authors] b").allTextContents(), ["Adaeze Okoro", "Adaeze Okoro"]);
});

test("so do the box's", async (t) => {
  const page = await visit(t, "", { site: lab, body: "<paper-search></paper-search>" });
  for (const [n, word] of ["tide", "crowds", "sluices"].entries()) {
    await field(page).fill(word);
    await becomes(() => options(page).locator(".byline > *").allTextContents(), [bylines(3)[n], LINES[n]]);
  }
});

test("with scripts off, the published address is the same list, and leads to each paper's page", async (t) => {
  const page = await visit(t, "", { site: lab, browser: { javaScriptEnabled: false } });
  assert.deepEqual(await page.locator(".meta span").allTextContents(), LINES);
  assert.deepEqual((await page.locator(".authors").allTextContents()).slice(0, 3), bylines(12));
  assert.ok(page.server.requests.some(({ path, status }) => path.endsWith("/papers/style.css") && status === 200));
  await page.getByRole("link", { name: "Locks" }).click();
  assert.equal(await page.locator("p.citation").textContent(), `Abel Stone Jr. Locks. ${LINES[3]}. `);
});

test("a paper's page gives the BibTeX that the explorer does, which is all ASCII and keeps the owner's TeX", async (t) => {
  const page = await visit(t, "", { site: lab });
  await headingIs(page, "6 papers");
  const entries = [];
  for (const own of await rows(page).all()) {
    await button(own, "Cite").click();
    entries.push([
      await own.getByRole("link", { name: "Details" }).getAttribute("href"),
      await page.locator("dialog[open] pre").textContent(),
    ]);
    await page.keyboard.press("Escape");
    await page.locator("dialog pre").waitFor({ state: "hidden" });
  }
  for (const [address, entry] of entries) {
    await page.goto(address);
    assert.equal(await page.locator("pre").textContent(), entry);
    assert.match(entry, /^[ -~\n]+$/);
  }
  await assertAccessible(page, "a paper's page");
  assert.ok(entries[0][1].includes(String.raw`title = {The {$\ell_p$} Tide in $\mathbb{R}^n$}`));
  assert.ok(!entries[1][1].includes("\\input"));
});

test("the box sets the same authors in bold", async (t) => {
  const page = await visit(t, "", { site, body: "<paper-search></paper-search>" });
  await field(page).fill("eels");
  await becomes(() => options(page).locator("b").allTextContents(), ["Adaeze Okoro"]);
});

test("the explorer links to the plain list, and to each paper's own page", async (t) => {
  const page = await visit(t, "", { site, body });
  const follow = async (link) => (await fetch(await link.getAttribute("href"))).text();
  assert.match(await follow(page.getByRole("link", { name: "Plain list" })), /Sluices/);
  for (const title of ["Silt", "Ice"]) {
    const own = await follow(row(page, title).getByRole("link", { name: "Details" }));
    assert.ok(own.includes(`"citation_title" content="${title}"`));
  }
});
