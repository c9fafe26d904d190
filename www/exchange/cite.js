// The dialog that gives one paper's citation.

import { adoptStyles, button, h } from "../common/dom.js";
import { bibtex } from "./citations/bibtex.js";
import { itemOf, readReferences } from "./citations/item.js";
import { referenceLine } from "./citations/line.js";
import styles from "./cite.css";
import { STRINGS } from "./strings.js";

/** @import { Shown } from "../common/types.js" */
/** @import { App } from "../explorer/types.js" */

/** @param {App} app @param {Shown} paper */
export async function showCitation(app, paper) {
  const t = app.translator(STRINGS);
  const [reference] = await readReferences(await app.connect(), [paper], true);
  const item = itemOf(reference);
  const status = h("p", { class: "muted", role: "status" });

  /** @param {"Reference" | "Bibtex"} form @param {string} text */
  function offer(form, text) {
    const shown = h(form === "Bibtex" ? "pre" : "p", { part: "citation", tabindex: 0 }, text);
    // The text is at hand, so the write is inside the gesture, as Safari demands.
    async function copy() {
      try {
        await navigator.clipboard.writeText(text);
        status.textContent = t("copied");
      } catch {
        getSelection()?.setBaseAndExtent(shown, 0, shown, 1);
        status.textContent = t("copyByHand");
      }
    }
    return h("div", "citation", shown, button(t("copy" + form), copy, { class: "quiet" }));
  }

  adoptStyles(app.root, styles);
  const entry = bibtex([{ ...item, abstract: undefined, keyword: undefined }]);
  const dialog = app.page.dialog(
    app.t("cite"),
    offer("Reference", referenceLine(item)),
    offer("Bibtex", entry),
    status,
  );
  dialog.querySelector("div")?.querySelector("button")?.focus();
}
