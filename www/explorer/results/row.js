// One paper in the results.

import { referenceText } from "../../common/byline.js";
import { button, fill, h, icon, marked, set } from "../../common/dom.js";
import { claim, isComposing } from "../../common/keyboard.js";
import { distinctive } from "../../common/things.js";
import { CROSS, PENCIL, STAR } from "../icons.js";
import { rowBody } from "./row-body.js";
import { markedQuery } from "./sources.js";

/** @import { Info, Paper, Shown } from "../../common/types.js" */
/** @import { App } from "../types.js" */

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
      most((paper) => referenceText(distinctive(paper, info), info)),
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
    /** The page's own markup for the paper, if it has a template. */
    this.own = paper.stored || paper.missing ? undefined : app.design()?.article(app, this);
    /** @param {(row: Row) => unknown} act */
    const once = (act) => () => app.results.whenKnown(this, act);
    const title = marked(paper.title, paper.titleMarks);
    this.#title = paper.stored || paper.missing ? h("span", {}, title) : button(title, once(app.opener.toggle));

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
      this.own?.element ?? h("h3", { class: "title", part: "title" }, this.#title),
      this.#body,
      app.triaging && h("div", "actions", ...Object.values(this.#buttons)),
    );
    if (!this.previewed) this.#draw(paper);
    else if (!this.own) this.element.classList.add("held");
  }

  /** Fills a previewed row. @param {Shown} paper */
  complete(paper) {
    this.paper = paper;
    this.previewed = false;
    this.showProgress(false);
    this.own?.complete(paper);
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
    const { paper } = this;
    const entry = this.previewed ? list.entries.find(({ title }) => title === paper.title) : list.find(paper);
    const { mark, note = "" } = entry ?? {};
    this.#app.markOwned?.(this);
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
    const { open } = this;
    if (this.#body.contains(this.#app.root.activeElement)) this.element.focus({ preventScroll: true });
    if (this.#title.matches("button")) set(this.#title, { "aria-expanded": open });
    this.element.classList.toggle("open", open);
    fill(this.#body, ...(this.own && !open ? [] : rowBody(this.#app, this.#info, this, paper, abstractMarks)));
  }
}
