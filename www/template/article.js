// The page's markup as the head of a row in the explorer.

import { h } from "../common/dom.js";
import { isModified } from "../common/keyboard.js";

/** @import { Shown } from "../common/types.js" */
/** @import { Row } from "../explorer/results/row.js" */
/** @import { App } from "../explorer/types.js" */

/** A click on the hit's link follows it, and one on no control opens the abstract. @param {import("./rows.js").OwnRows} rows @param {App} app @param {Row} row */
export function article(rows, app, row) {
  const { slot, draw } = rows.add();
  let link = draw(row.paper);

  /** @param {MouseEvent} event */
  function onclick(event) {
    const control = /** @type {Element} */ (event.target).closest("a, button, input, select, textarea, summary, label");
    const isHitLink = control && (control === link || (link?.href && Reflect.get(control, "href") === link.href));
    if (control && !isHitLink) return;
    if (row.previewed) event.preventDefault();
    if (!isHitLink || !link?.href || row.previewed) {
      const act = () => (isHitLink && link?.href ? link.click() : app.opener.toggle(row));
      return void (String(getSelection()) || app.results.whenKnown(row, act));
    }
    const detail = { paper: row.paper, query: app.nav.state.q, rank: app.results.rows.indexOf(row) + 1 || null };
    if (!app.emit("select", detail, !(isModified(event) || event.altKey))) event.preventDefault();
  }

  return {
    element: h("div", { class: "own", onclick }, slot),
    /** @param {Shown} paper */
    complete: (paper) => void (link = draw(paper)),
    link: () => link,
  };
}
