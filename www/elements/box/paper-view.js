// A paper without a link, opened inside the box's panel.

import { authorList, referenceText } from "../../common/byline.js";
import { button, h, marked } from "../../common/dom.js";
import { paperLinks } from "../../common/links.js";

/** @import { Info, Paper, Translate } from "../../common/types.js" */

/** @param {Translate} t @param {Info} info @param {Paper} paper @param {() => void} back */
export function paperView(t, info, paper, back) {
  return h(
    "article",
    { part: "paper", tabindex: 0, "aria-label": paper.title },
    button("← " + t("back"), back, { class: "link" }),
    h("div", { class: "title", part: "title" }, marked(paper.title, paper.titleMarks)),
    h("div", { class: "muted", part: "authors" }, ...authorList(paper, info)),
    h("div", { class: "muted", part: "reference" }, referenceText(paper, info)),
    h("p", { part: "abstract" }, marked(paper.abstract, paper.abstractMarks)),
    ...paperLinks(paper, info, t.field),
  );
}
