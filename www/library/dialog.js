// The dialog in which a library is pasted, or its file chosen.

import { button, h } from "../common/dom.js";
import { readLibrary } from "./read.js";
import { STRINGS } from "./strings.js";

/**
 * @param {import("../explorer/types.js").App} app
 * @param {HTMLInputElement} files the field that takes a file
 * @param {(reading: import("./read.js").Reading) => void} add
 */
export function offerImport(app, files, add) {
  const t = app.translator(STRINGS);
  const text = h("textarea", { rows: 6, spellcheck: "false" });
  const fault = h("p", { role: "alert" });

  function read() {
    const reading = readLibrary(text.value, true);
    if (!reading.works.length) return void (fault.textContent = t("noWorks"));
    add(reading);
    // The dialog keeps its content, and this is to be gone when the library is removed.
    text.value = "";
  }

  const choose = button(t("chooseFile"), () => files.click(), { class: "quiet" });
  app.page.dialog(
    t("libraryTitle"),
    h("p", {}, t("libraryHow")),
    choose,
    h("label", "choice", t("pasteHere"), text),
    button(t("addPasted"), read, { class: "solid" }),
    fault,
    h("p", "muted", t("libraryPrivate")),
  );
  choose.focus();
}
