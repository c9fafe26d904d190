// What a row says of its paper, under the title.

import { authorList, referenceFields, referenceText } from "../../common/byline.js";
import { button, h, marked } from "../../common/dom.js";
import { fittedSnippet } from "../../common/hits.js";
import { isWebAddress, paperLinks } from "../../common/links.js";
import { distinctive, isCitable } from "../../common/things.js";
import { plainLink } from "../plain-pages.js";
import { usefulFields } from "./sources.js";

/** @import { Child } from "../../common/dom.js" */
/** @import { Info, Shown } from "../../common/types.js" */
/** @import { App } from "../types.js" */
/** @import { Row } from "./row.js" */

/** How much a closed row shows. */
const BRIEF = { authors: 6, keywords: 3, fields: 4, characters: 260 };
/** Characters that a snippet's lines hold on a phone. */
const ROOM = 140;

/**
 * @param {App} app
 * @param {Info} info
 * @param {Row} row
 * @param {Shown} whole
 * @param {number[][]} [abstractMarks]
 * @returns {Child[]}
 */
export function rowBody(app, info, row, whole, abstractMarks) {
  const { t, nav } = app;
  const { open } = row;
  const paper = open ? whole : distinctive(whole, info);
  /** @param {string} label @param {() => unknown} act @param {string} [part] */
  const link = (label, act, part) => button(t(label), act, { class: "link", part });
  const slots = app.programme?.slots(whole);
  const remarks = paper.remarks ?? [];
  if (paper.missing) return [slots, ...(paper.remarks ? remarks : [h("p", "abstract muted", t("missing"))])];

  const authors = byline(app, info, paper, open);
  const links = paperLinks(paper, info, t.field);
  if (paper.stored) return [slots, authors, h("div", "meta", ...links)];
  const abstract = paper.abstract ?? "";
  const opening = abstract.slice(0, BRIEF.characters).replace(/\s+\S*$|[\ud800-\udbff]$/, "") + " …";
  const snippet = paper.snippet ?? { text: abstract.length > BRIEF.characters ? opening : abstract, marks: [] };
  const reference = referenceText(paper, info);
  const unlessSelecting = () => String(getSelection()) || app.opener.toggle(row);
  const said = [...(reference ? referenceFields(paper) : []), "_byline", ...(app.programme ? ["slots", "day"] : [])];
  return [
    slots,
    authors,
    reference && h("p", { class: "reference", part: "reference" }, reference),
    open
      ? h("p", { class: "abstract", part: "abstract" }, marked(abstract, abstractMarks))
      : h("p", { class: "snippet", part: "snippet", onclick: unlessSelecting }, fittedSnippet(snippet, ROOM)),
    !!paper.shared?.length && h("p", "shared", t("shared", { terms: paper.shared.join(", ") })),
    ...remarks,
    keywordList(app, paper, open),
    h(
      "div",
      { class: "meta", part: "fields" },
      ...fieldList(app, info, paper, open, said),
      paper.titleDerived && h("span", {}, t("derived")),
      ...links,
      plainLink(app, info, paper.id),
      isCitable(whole, info) && link("cite", () => app.opener.cite(row), "cite"),
      link("similar", () => nav.go({ similar: paper.id })),
    ),
  ];
}

/** A name that searches for itself. @param {App} app @param {string} prefix @param {Child} label @param {string} name */
const searchable = (app, prefix, label, name) =>
  button(label, () => app.nav.searchFor(`${prefix}:"${name.replace(/["“”]/g, " ")}"`));

/** @param {"authors" | "keywords"} kind @param {Child[]} names @param {number} rest how many are left out */
const nameList = (kind, names, rest) =>
  h("div", { class: kind, part: kind }, ...names, rest > 0 && h("span", "muted", "+" + rest));

/** @param {App} app @param {Info} info @param {Shown} paper @param {boolean} open */
function byline(app, info, paper, open) {
  let rest = paper.authors.length;
  const names = authorList(paper, info, open ? Infinity : BRIEF.authors, (label, name) => {
    rest--;
    return searchable(app, "author", label, name);
  });
  return names.length > 0 && nameList("authors", [h("span", {}, ...names)], rest);
}

/** Those by which the paper was found come first. @param {App} app @param {Shown} paper @param {boolean} open */
function keywordList(app, { keywords, keywordMarks = [] }, open) {
  const shown = keywords
    .map((name, i) => ({ name, marks: keywordMarks[i] ?? [] }))
    .sort((one, other) => other.marks.length - one.marks.length)
    .slice(0, open ? Infinity : BRIEF.keywords)
    .map(({ name, marks }) => searchable(app, "keyword", marked(name, marks), name));
  return shown.length > 0 && nameList("keywords", shown, keywords.length - shown.length);
}

/** @param {unknown} value */
function valueText(value) {
  const items = [value ?? []].flat();
  return items.map((item) => (typeof item === "object" ? JSON.stringify(item) : String(item))).join(", ");
}

/**
 * `[display] fields`; else the facets and numbers, and all the rest once the row is open.
 * @param {App} app
 * @param {Info} info
 * @param {Shown} paper
 * @param {boolean} open
 * @param {string[]} said those that the row shows elsewhere
 */
function fieldList({ t }, info, { fields }, open, said) {
  const { display } = info;
  const telling = usefulFields(info).filter(({ facet, kind }) => facet || kind === "number");
  const brief = telling
    .filter(({ name, metric }) => metric !== false && !said.includes(name))
    .slice(0, BRIEF.fields)
    .map(({ name }) => name);
  const others = Object.keys(fields).filter((name) => !isWebAddress(fields[name]) && !display.links?.includes(name));
  const names = display.fields ?? new Set([...brief, ...(open ? others : [])]);
  return [...names].map((name) => {
    const text = Object.hasOwn(fields, name) && !said.includes(name) && valueText(fields[name]);
    const label = t.field(name);
    // "Oral" and "2026" speak for themselves; "4.5" and "B12" do not.
    const plain = name === "year" || (telling.some((field) => field.name === name) && !/^\S*\d\S*$/.test(text || ""));
    return text && h("span", { title: label }, plain ? text : `${label}: ${text}`);
  });
}
