// The dialogs that share a reading list.

import { button, h } from "../common/dom.js";
import { formatList } from "../common/saved-list.js";
import { download } from "./export.js";
import { STRINGS } from "./strings.js";

/** @import { Entry } from "../common/types.js" */
/** @import { App } from "../explorer/types.js" */

/** @param {string} name @param {Entry[]} entries */
export function saveList(name, entries) {
  download(name, "application/json", formatList(entries));
}

/** @param {App} app @param {string} link @param {Promise<boolean>} copied */
export function showLink(app, link, copied) {
  const t = app.translator(STRINGS);
  const field = h("input", { readonly: true, value: link, "aria-label": app.t("share") });
  const status = h("p", { class: "muted", role: "status" });
  /** @param {boolean} done if not, the link is on show and selected, for the reader to copy */
  const report = (done) => (status.textContent = done ? t("copied") : "");
  const copy = async () => {
    field.select();
    await navigator.clipboard.writeText(link);
    return true;
  };
  const again = button(t("copy"), () => copy().then(report, () => report(false)), { class: "quiet" });
  app.page.dialog(app.t("share"), h("p", {}, t("shareHint")), field, again, status);
  field.select();
  copied.then(report);
}

/** A page on the reader's disk has no address that others could open, so its list travels as a file. @param {App} app */
export function offerListFile(app) {
  const t = app.translator(STRINGS);
  const starred = app.list.shelf("list").map(({ id, title, mark }) => ({ id, title, mark }));
  const save = button(t("shareFile"), () => saveList("shared-list.json", starred.toReversed()), { class: "solid" });
  app.page.dialog(app.t("shareList"), h("p", {}, t("shareFileHint")), save);
  save.focus();
}
