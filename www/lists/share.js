// Sharing a reading list, as a link or as a file.

import { button, h } from "../common/dom.js";
import { download } from "../common/download.js";
import { SHARED, formatList } from "../common/saved-list.js";
import { urlFor } from "../explorer/state/address.js";
import { parseState } from "../explorer/state/state.js";
import { encodeLink } from "./link.js";
import { dress } from "./ui.js";

/** @import { Entry } from "../common/types.js" */
/** @import { App } from "../explorer/types.js" */
/** @typedef {{ name?: string, notes?: boolean }} Extras what the reader has chosen to add */

export const NAME_LENGTH = 100;

/** Of a print only the hash is sent, to keep a link short. @param {Entry[]} entries @param {Extras} extras */
function sharedText(entries, { name, notes }) {
  const sent = entries.map((entry) => ({
    ...entry,
    note: notes ? entry.note : undefined,
    print: entry.print?.split(" ")[0],
  }));
  return formatList(sent, SHARED, { name: name || undefined });
}

/** @param {App} app @param {Extras} [extras] */
async function linkTo(app, extras = {}) {
  const url = urlFor({ ...parseState(""), view: "shared" });
  url.hash = await encodeLink(sharedText(app.list.shelf("list"), extras));
  return url.href;
}

/** Notes are private, so their box is never ticked beforehand. @param {App} app @param {() => void} [oninput] */
function extrasForm(app, oninput) {
  const t = dress(app);
  const name = h("input", { maxlength: NAME_LENGTH, oninput });
  const notes = h("input", { type: "checkbox", oninput });
  return {
    name: h("label", "choice", t("listName"), name),
    notes: app.list.shelf("list").some(({ note }) => note) && h("label", "check", notes, t("withNotes")),
    read: () => ({ name: name.value.trim(), notes: notes.checked }),
  };
}

/** @param {App} app @param {string} link @param {Promise<boolean>} copied */
function showLink(app, link, copied) {
  const t = dress(app);
  const field = h("input", { readonly: true, value: link, "aria-label": t("share") });
  const status = h("p", { class: "muted", role: "status" });
  /** @param {boolean} done if not, the link is on show and selected, for the reader to copy */
  const report = (done) => (status.textContent = done ? t("copied") : "");
  const copy = async () => {
    field.select();
    await navigator.clipboard.writeText(field.value);
    return true;
  };
  const again = button(t("copy"), () => copy().then(report, () => report(false)), { class: "quiet" });
  let edits = 0;
  const form = extrasForm(app, async () => {
    const edit = ++edits;
    // The old link may hold the notes that the reader has just taken out.
    again.disabled = true;
    field.value = "";
    const link = await linkTo(app, form.read());
    if (edit !== edits) return;
    field.value = link;
    again.disabled = false;
    status.textContent = t("copyAgain");
  });
  app.page.dialog(t("share"), h("p", {}, t("shareHint")), field, form.name, form.notes, again, status);
  field.select();
  copied.then(report);
}

/** A page on the reader's disk has no address that others could open, so its list travels as a file. @param {App} app */
function offerListFile(app) {
  const t = dress(app);
  const form = extrasForm(app);
  const text = () => sharedText(app.list.shelf("list").reverse(), form.read());
  const save = button(
    t("shareFile"),
    () => download("shared-list.json", new Blob([text()], { type: "application/json" })),
    {
      class: "solid",
    },
  );
  app.page.dialog(t("shareList"), h("p", {}, t("shareFileHint")), form.notes, save);
  save.focus();
}

/**
 * Safari lets a page write to the clipboard only during the gesture, but takes a text that is still to come.
 * @param {Promise<string>} text
 */
async function copyLater(text) {
  try {
    const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

/** @param {App} app */
export function shareButton(app) {
  const isFile = location.protocol === "file:";
  async function share() {
    if (isFile) return offerListFile(app);
    const link = linkTo(app);
    const copied = copyLater(link);
    showLink(app, await link, copied);
  }
  return button(dress(app)(isFile ? "shareList" : "share"), () => app.attempt(share), { class: "quiet" });
}
