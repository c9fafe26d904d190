// Lines that this bundle's views add to a row.

import { button, h } from "../common/dom.js";
import { review } from "./review.js";
import { dress } from "./ui.js";

/** @param {string} text */
export const remark = (text) => h("p", { class: "remark", part: "remark" }, text);

/** Why an entry has no paper, and what can be done. @param {import("../explorer/types.js").App} app @param {import("../common/types.js").Shown} paper */
export function missingRemarks(app, paper) {
  const t = dress(app);
  const isUnclear = !!app.list.find(paper)?.maybe?.length;
  /** @param {string} label @param {() => unknown} act */
  const link = (label, act) => button(t(label), () => app.attempt(act), { class: "link" });
  return [
    h("p", "abstract muted", t(isUnclear ? "unclear" : "missing")),
    h(
      "div",
      "meta",
      isUnclear && link("review", () => review(app, paper)),
      link("lookFor", () => app.nav.searchFor(paper.title)),
    ),
  ];
}
