// Taking in what the reader brings: a reading list, or a library.

import { h } from "../common/dom.js";
import { BACKED_UP, parseList } from "../common/saved-list.js";
import { addToLibrary, canHoldLibrary, libraryBundle } from "./library.js";
import { absorb, displaced } from "./relocate.js";
import { keepSafe } from "./safekeeping.js";
import { dress } from "./ui.js";

/** @import { Entry } from "../common/types.js" */
/** @import { App } from "../explorer/types.js" */

/** @param {Entry} entry */
const hashOf = ({ print }) => print?.split(" ")[0];

/** The list's next check finds their papers. @param {App} app @param {Entry[]} entries oldest first */
export function addEntries(app, entries) {
  const { list } = app;
  list.edit((replica) => {
    for (const entry of entries) {
      const own = list.find(entry);
      const isAnother = own?.print && entry.print && hashOf(own) !== hashOf(entry);
      absorb(replica, isAnother ? displaced(entry) : (own ?? entry), entry);
    }
  });
  keepSafe(app, true);
  app.nav.go({ view: "list", similar: "", q: "", filters: {} });
  app.page.toast(dress(app)("imported", { n: entries.length }));
}

/** @param {App} app @param {File} file */
export async function importList(app, file) {
  const text = await file.text().catch(() => "");
  const parsed = parseList(text, BACKED_UP);
  if (typeof parsed !== "string") return addEntries(app, parsed.entries);
  if (!text.includes('"papersiftList"') && canHoldLibrary(await app.connect())) {
    const read = (await libraryBundle()).readLibrary(text, /\.txt$/i.test(file.name));
    if (read.works.length) return addToLibrary(app, read);
  }
  app.page.dialog(file.name, h("p", { role: "alert" }, dress(app)(parsed)));
}

/** The explorer's one field for files, which is made when a view first offers it. @param {App} app */
export function picker(app) {
  const made = /** @type {HTMLInputElement | null} */ (app.frame.querySelector("[type=file]"));
  if (made) return made;
  const input = h("input", { type: "file", accept: ".json,.bib,.bibtex,.ris,.txt", hidden: true });
  input.onchange = () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) app.attempt(() => importList(app, file));
  };
  return app.frame.appendChild(input);
}
