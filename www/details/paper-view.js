// A paper without a link, opened inside the box's panel.

import { authorList, referenceText } from "../common/byline.js";
import { adoptStyles, button, h, marked } from "../common/dom.js";
import { paperLinks } from "../common/links.js";
import styles from "./paper-view.css";

/** @import { Context, Info, Paper } from "../common/types.js" */

/** @param {Context} context @param {Info} info @param {Paper} paper @param {() => void} back */
export function paperView({ root, translator }, info, paper, back) {
  const t = translator();
  adoptStyles(root, styles);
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
