// One paper in the results.

import { authorName, isBold, referenceFields, referenceText } from "../../common/byline.js";
import { button, fill, h, icon, marked, set } from "../../common/dom.js";
import { fittedSnippet } from "../../common/hits.js";
import { claim, isComposing } from "../../common/keyboard.js";
import { isWebAddress, paperLinks } from "../../common/links.js";
import { CROSS, PENCIL, STAR } from "../icons.js";
import { plainLink } from "../plain-pages.js";
import { markedQuery, usefulFields } from "./sources.js";

/** @import { Info, Paper, Shown } from "../../common/types.js" */
/** @import { App } from "../types.js" */

/** How much a closed row shows. */
const BRIEF = { authors: 6, keywords: 3, fields: 4, characters: 260 };
/** Characters that a snippet's lines hold on a phone. */
const ROOM = 140;

/** @param {unknown} value */
function valueText(value) {
  const items = [value ?? []].flat();
  return items.map((item) => (typeof item === "object" ? JSON.stringify(item) : String(item))).join(", ");
}

export class Row {
  open = false;
  #app;
  #info;
  #title;
  #body = h("div", "body");
  #buttons;
  /** @type {HTMLTextAreaElement | undefined} */
  #note;

  /**
   * Sets the lines that a previewed row keeps free, by what most of these papers have. It then stays that high.
   * @param {HTMLElement} list
   * @param {Shown[]} papers
   * @param {Info} info
   */
  static reserveLike(list, papers, info) {
    /** @param {(paper: Shown) => unknown} has */
    const most = (has) => String(+(2 * papers.filter(has).length > papers.length));
    list.style.setProperty(
      "--authors",
      most(({ authors }) => authors.length),
    );
    list.style.setProperty(
      "--keywords",
      most(({ keywords }) => keywords.length),
    );
    list.style.setProperty(
      "--reference",
      most((paper) => referenceText(paper, info)),
    );
    list.style.setProperty("--snippet", String(+papers.some(({ snippet, abstract }) => snippet?.text || abstract)));
  }

  /** @param {App} app @param {Info} info @param {Shown} paper without an id, a preview */
  constructor(app, info, paper) {
    const { t } = app;
    this.#app = app;
    this.#info = info;
    this.paper = paper;
    this.previewed = !paper.id;
    /** @param {(row: Row) => unknown} act */
    const once = (act) => () => app.results.whenKnown(this, act);
    const title = marked(paper.title, paper.titleMarks);
    this.#title = paper.missing ? h("span", {}, title) : button(title, once(app.opener.toggle));

    /** @param {string} name @param {string} outline @param {(row: Row) => void} act */
    const action = (name, outline, act) =>
      button(icon(outline), once(act), { class: "icon " + name, title: t(name), "aria-label": t(name) });
    this.#buttons = {
      star: action("star", STAR, (row) => app.triage.decide(row, "star")),
      dismiss: action("dismiss", CROSS, (row) => app.triage.decide(row, "dismiss")),
      note: action("note", PENCIL, (row) => row.editNote()),
    };
    this.element = h(
      "article",
      { part: "result", tabindex: -1, "aria-label": paper.title },
      h("h3", { class: "title", part: "title" }, this.#title),
      this.#body,
      app.triaging && h("div", "actions", ...Object.values(this.#buttons)),
    );
    if (this.previewed) this.element.classList.add("held");
    else this.#draw(paper);
  }

  /** Fills a previewed row. @param {Shown} paper */
  complete(paper) {
    this.paper = paper;
    this.previewed = false;
    this.showProgress(false);
    this.#draw(paper);
  }

  /** @param {boolean} busy */
  showProgress(busy) {
    set(this.element, { "aria-busy": busy || null });
    this.element.querySelector(".progress")?.remove();
    if (busy) this.element.append(h("span", "progress", this.#app.t("opening")));
  }

  /** Shows the reading list's entry for this paper. */
  reflect() {
    const { list } = this.#app;
    const { mark, note = "" } = (this.previewed ? list.titled(this.paper.title)[0] : list.find(this.paper)) ?? {};
    this.mark = mark;
    set(this.element, { "data-mark": mark });
    set(this.#buttons.star, { "aria-pressed": mark === "star" });
    set(this.#buttons.dismiss, { "aria-pressed": mark === "dismiss" });
    const field = note ? this.#noteField() : this.#note;
    if (!field) return;
    field.readOnly = this.previewed;
    if (field.value !== note) field.value = note;
  }

  editNote() {
    this.#noteField().focus();
  }

  /** Opens or closes the abstract. @param {boolean} open */
  async expand(open) {
    this.open = open;
    this.showProgress(open);
    if (!open) return this.#draw(this.paper);
    try {
      const index = await this.#app.connect();
      const [whole] = await index.get([this.paper.id], { query: markedQuery(this.#app.nav.state) });
      if (this.open && whole) this.showWhole(whole);
    } catch (error) {
      this.open = false;
      throw error;
    } finally {
      this.showProgress(false);
    }
  }

  /** @param {Paper} whole */
  showWhole(whole) {
    this.open = true;
    this.#draw({ ...this.paper, ...whole }, whole.abstractMarks);
  }

  #noteField() {
    if (this.#note) return this.#note;
    const { t, list } = this.#app;
    /** @type {HTMLTextAreaElement} */
    const field = h("textarea", {
      part: "note",
      rows: 2,
      "aria-label": t("note"),
      placeholder: t("noteHint"),
      oninput: () => list.update(this.paper, { note: field.value || undefined }),
      onkeydown: (event) => {
        const done = event.key === "Escape" || (event.key === "Enter" && (event.ctrlKey || event.metaKey));
        if (!done || isComposing(event)) return;
        claim(event);
        this.element.focus();
        if (field.value) return;
        this.#note = undefined;
        field.remove();
      },
    });
    this.element.append(field);
    return (this.#note = field);
  }

  /** @param {Shown} paper @param {number[][]} [abstractMarks] */
  #draw(paper, abstractMarks) {
    const { t, root } = this.#app;
    const { go, searchFor } = this.#app.nav;
    if (this.#body.contains(root.activeElement)) this.element.focus({ preventScroll: true });
    if (paper.missing) {
      const look = button(t("lookFor"), () => searchFor(paper.title), { class: "link" });
      return fill(this.#body, h("p", "abstract muted", t("missing")), h("div", "meta", look));
    }
    const { open } = this;
    const abstract = paper.abstract ?? "";
    const opening = abstract.slice(0, BRIEF.characters).replace(/\s+\S*$|[\ud800-\udbff]$/, "") + " …";
    const snippet = paper.snippet ?? { text: abstract.length > BRIEF.characters ? opening : abstract, marks: [] };
    const reference = referenceText(paper, this.#info);
    const unlessSelecting = () => String(getSelection()) || this.#app.opener.toggle(this);
    set(this.#title, { "aria-expanded": open });
    this.element.classList.toggle("open", open);
    fill(
      this.#body,
      this.#searchable("authors", "author", paper.authors),
      reference && h("p", { class: "reference", part: "reference" }, reference),
      open
        ? h("p", { class: "abstract", part: "abstract" }, marked(abstract, abstractMarks))
        : h("p", { class: "snippet", part: "snippet", onclick: unlessSelecting }, fittedSnippet(snippet, ROOM)),
      !!paper.shared?.length && h("p", "shared", t("shared", { terms: paper.shared.join(", ") })),
      this.#searchable("keywords", "keyword", paper.keywords, paper.keywordMarks),
      h(
        "div",
        { class: "meta", part: "fields" },
        ...this.#fields(paper, reference ? referenceFields(paper) : []),
        paper.titleDerived && h("span", {}, t("derived")),
        ...paperLinks(paper, this.#info, t.field),
        plainLink(this.#app, this.#info, paper.id),
        button(t("cite"), () => this.#app.opener.cite(this), { class: "link", part: "cite" }),
        button(t("similar"), () => go({ similar: paper.id }), { class: "link" }),
      ),
    );
  }

  /**
   * Names that search for themselves. Those by which the paper was found come first.
   * @param {"authors" | "keywords"} kind
   * @param {string} prefix
   * @param {string[]} names
   * @param {number[][][]} [marks] for each name
   */
  #searchable(kind, prefix, names, marks = []) {
    const info = this.#info;
    const marksOf = (/** @type {string} */ name) => marks[names.indexOf(name)] ?? [];
    const shown = names
      .toSorted((one, other) => marksOf(other).length - marksOf(one).length)
      .filter((name, i) => this.open || i < BRIEF[kind] || isBold(name, info));
    const rest = names.length - shown.length;
    /** @param {string} name */
    const search = (name) => this.#app.nav.searchFor(`${prefix}:"${name.replace(/["“”]/g, " ")}"`);
    return (
      names.length > 0 &&
      h(
        "div",
        { class: kind, part: kind },
        ...shown.map((name) =>
          button(marksOf(name).length ? marked(name, marksOf(name)) : authorName(name, info), () => search(name)),
        ),
        rest > 0 && h("span", "muted", "+" + rest),
      )
    );
  }

  /**
   * `[display] fields`; else the facets and numbers, and all the rest once the row is open.
   * @param {Shown} paper
   * @param {string[]} said those that the row shows elsewhere
   */
  #fields({ fields }, said) {
    const { display } = this.#info;
    const distinctive = usefulFields(this.#info).filter(({ facet, kind }) => facet || kind === "number");
    const brief = distinctive
      .filter(({ name, metric }) => metric !== false && !said.includes(name))
      .slice(0, BRIEF.fields)
      .map(({ name }) => name);
    const others = Object.keys(fields).filter((name) => !isWebAddress(fields[name]) && !display.links?.includes(name));
    const names = display.fields ?? new Set([...brief, ...(this.open ? others : [])]);
    return [...names].map((name) => {
      const text = Object.hasOwn(fields, name) && !said.includes(name) && valueText(fields[name]);
      const label = this.#app.t.field(name);
      // "Oral" and "2026" speak for themselves; "4.5" and "B12" do not.
      const plain =
        name === "year" || (distinctive.some((field) => field.name === name) && !/^\S*\d\S*$/.test(text || ""));
      return text && h("span", { title: label }, plain ? text : `${label}: ${text}`);
    });
  }
}
