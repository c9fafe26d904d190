// The writers of citations, without a browser. What they write is read back by an independent parser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Cite } from "@citation-js/core";
import "@citation-js/plugin-bibtex";
import "@citation-js/plugin-ris";
import { bibtex } from "../../../www/exchange/citations/bibtex.js";
import { cslJson, itemOf } from "../../../www/exchange/citations/item.js";
import { referenceLine } from "../../../www/exchange/citations/line.js";
import { ris } from "../../../www/exchange/citations/ris.js";

const on = (...parts) => ({ "date-parts": [parts] });
const OKORO = { family: "Okoro", given: "Adaeze" };
const ARTICLE = {
  id: "1",
  "citation-key": "LeMarr:2019",
  type: "article-journal",
  title: "Salt in the Rhine Delta",
  author: [
    { family: "Le Marr", given: "Jean-Yves" },
    { family: "Weyde", given: "Åsa", "non-dropping-particle": "van der" },
    { family: "Stone", given: "Abel", suffix: "Jr." },
    { literal: "Salt and Silt Consortium" },
    { literal: "others" },
  ],
  "container-title": "Brackish Water & Mud",
  volume: "12",
  issue: "3",
  page: "101-119",
  issued: on(2019, 3),
  DOI: "10.5555/jbw_2019.12",
  ISSN: "1234-5678",
  abstract: "Salt creeps upstream.",
};
const BOOK = {
  id: "2",
  type: "book",
  title: "A Field Guide to Sluices",
  editor: [OKORO],
  edition: "2nd",
  "collection-title": "Waterworks",
  publisher: "Tarn Press",
  "publisher-place": "Leeds",
  issued: on(2015),
  ISBN: "978-0-00-000000-2",
};
const CHAPTER = {
  id: "3",
  type: "chapter",
  title: "Do Gates Rust?",
  author: [{ family: "Öz", given: "Émile" }, OKORO],
  editor: [OKORO],
  "container-title": BOOK.title,
  page: "7-15",
  publisher: "Tarn Press",
  issued: on(2015),
};
const THESIS = { id: "4", type: "thesis", title: "Ice", author: [OKORO], publisher: "North", issued: on(2021, 6, 4) };
const REPORT = { ...THESIS, id: "5", type: "report", number: "TR-7" };
const TALK = { ...CHAPTER, id: "6", type: "paper-conference", "container-title": "Weir Workshop" };
const WORKS = [ARTICLE, BOOK, CHAPTER, THESIS, REPORT, TALK];

const read = (text) => JSON.parse(JSON.stringify(new Cite(text).data).replace(/<\/?span[^>]*>/g, ""));
const pick = (item, names) => Object.fromEntries(names.map((name) => [name, item[name]]));
const variables = (item, ...but) => Object.keys(item).filter((name) => !["id", ...but].includes(name));

test("BibTeX reads back as every variable of every kind of work", () => {
  read(bibtex(WORKS)).forEach((work, i) => {
    // This parser keeps a name in braces as a family name.
    const author = WORKS[i].author?.map(({ literal, ...name }) => (literal ? { family: literal } : name));
    const names = variables(WORKS[i], "number");
    assert.deepEqual(pick(work, names), pick({ ...WORKS[i], author }, names));
  });
  assert.match(bibtex([REPORT]), /^@techreport.*number = \{TR-7\}.*institution = \{North\}/s);
  assert.match(bibtex([{ ...THESIS, genre: "Master's thesis" }]), /^@mastersthesis.*school = \{North\}/s);
});

test("RIS reads back with types, names, places and dates", () => {
  const [article, book, chapter, thesis, report, talk] = read(ris(WORKS));
  for (const [work, written, ...but] of [
    [article, ARTICLE, "author", "citation-key"],
    [book, BOOK],
    [chapter, CHAPTER],
    [thesis, THESIS],
    [report, REPORT, "number"],
    [talk, TALK],
  ]) {
    assert.deepEqual(pick(work, variables(written, ...but)), pick(written, variables(written, ...but)));
  }
  assert.equal(article["citation-label"], "LeMarr:2019");
  assert.deepEqual(article.author.slice(1), [
    { family: "van der Weyde", given: "Åsa" },
    ...ARTICLE.author.slice(2, 4),
    { literal: "et al." },
  ]);
});

test("CSL-JSON is the record, under the owner's key", () => {
  assert.deepEqual(JSON.parse(cslJson(WORKS)), WORKS.with(0, { ...ARTICLE, id: "LeMarr:2019" }));
});

test("a formatted line suits the kind of work", () => {
  assert.deepEqual([ARTICLE, BOOK, CHAPTER, THESIS, REPORT].map(referenceLine), [
    "Le Marr, J.-Y., van der Weyde, Å., Stone, A., Jr., Salt and Silt Consortium, et al. (2019). " +
      "Salt in the Rhine Delta. Brackish Water & Mud, 12(3), 101–119. https://doi.org/10.5555/jbw_2019.12",
    "Okoro, A. (Ed.). (2015). A Field Guide to Sluices (2nd ed.). Tarn Press.",
    "Öz, É., & Okoro, A. (2015). Do Gates Rust? In A. Okoro (Ed.), A Field Guide to Sluices (pp. 7–15). Tarn Press.",
    "Okoro, A. (2021). Ice [Thesis, North].",
    "Okoro, A. (2021). Ice (No. TR-7). North.",
  ]);
});

test("TeX's reserved signs are escaped", () => {
  const title = "$5 at 50% & x < a_b #1 {x} ~ \\";
  const text = bibtex([{ ...CHAPTER, title }]);
  assert.equal(read(text)[0].title, title);
  assert.ok(text.includes("title = {{{}\\$5"));
});

test("the build's TeX takes a field's place, and each definition that it needs is given once", () => {
  const custom = { bibtex: { title: "In $\\mathbb{R}$" }, preamble: ["\\providecommand{\\mathbb}{}"] };
  const works = [THESIS, REPORT].map((work) => ({ ...work, custom }));
  assert.match(bibtex(works), /^@preamble\{"\\providecommand\{\\mathbb\}\{\}"\}\n@phdthesis/);
  assert.equal(bibtex(works).split("title = {In $\\mathbb{R}$}").length, 3);
  assert.ok(!cslJson(works).includes("custom"));
});

test("RIS puts each value under the tag that Zotero reads it from, for that type", () => {
  const tags = (item, ...names) => ris([item]).match(new RegExp(`^(${names.join("|")})  - .*`, "gm"));
  const serials = { ISBN: "978-0-00-000000-2", ISSN: "1234-5678" };
  assert.deepEqual(tags(REPORT, "SN", "M1", "AN"), ["SN  - TR-7"]);
  assert.deepEqual(tags({ ...ARTICLE, ...serials }, "SN"), ["SN  - 1234-5678"]);
  assert.deepEqual(tags({ ...CHAPTER, ...serials, number: "9" }, "SN", "SV", "M1", "N1"), [
    "SV  - 9",
    "SN  - 978-0-00-000000-2",
    "N1  - ISSN: 1234-5678",
  ]);
  assert.deepEqual(tags({ ...TALK, "publisher-place": "Leeds" }, "C1", "CY"), ["C1  - Leeds"]);
  assert.deepEqual(tags({ ...THESIS, type: "manuscript" }, "TY"), ["TY  - MANSCPT"]);
  const preprint = { ...THESIS, type: "article", archive: "arXiv", archive_location: "2101.01234" };
  assert.deepEqual(tags(preprint, "DB", "AN"), ["DB  - arXiv", "AN  - 2101.01234"]);
});

test("the owner's keys stay, and no two keys differ only in case", () => {
  const keys = ["", "okoro2021paper", "Okoro2021Paper", "a b,c"];
  const text = bibtex(keys.map((key) => ({ ...THESIS, "citation-key": key })));
  assert.deepEqual(text.match(/(?<=^@\w+\{).*(?=,$)/gm), ["okoro2021paper-3", keys[1], keys[2] + "-2", "abc"]);
});

test("a paper without a record is cited from its fields", () => {
  const authors = ["Jan van der Weyde", "Abel Stone Jr.", "Adaeze N. Okoro", "Salt and Silt", "Tarn"];
  const fields = { Journal: "Mud", volume: 4, pages: "1-9", year: 2020 };
  const item = itemOf({ id: "7", title: "Silt", url: null, keywords: [], authors, fields, record: null });
  assert.equal(
    referenceLine(item),
    "van der Weyde, J., Stone, A., Jr., Okoro, A. N., Salt and Silt, & Tarn. (2020). Silt. Mud, 4, 1–9.",
  );
  assert.match(bibtex([item]), /^@article\{vanderweyde2020silt,/);
});
