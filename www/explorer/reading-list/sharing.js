// Exports, backups and links: the controls here, the rest in a bundle that loads on first use.

import { h } from "../../common/dom.js";
import { parseList } from "../../common/saved-list.js";
import { exchange } from "../exchange.js";
import { isSearch, isShelf, openSource } from "../results/sources.js";
import { urlFor } from "../state/address.js";
import { parseState } from "../state/state.js";

/** @import { Entry } from "../../common/types.js" */
/** @import { App } from "../types.js" */

/**
 * Safari lets a page write to the clipboard only during the gesture, but takes a text that is still to come.
 * @param {Promise<string>} text
 */
async function copy(text) {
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
export function sharing(app) {
  const { t, list } = app;

  /** The list in the link that the page was opened with. */
  async function received() {
    const parsed = await (await exchange()).decodeLink(location.hash);
    if (typeof parsed === "string") throw new Error(t(parsed));
    return parsed;
  }

  /** @param {Entry[]} entries */
  function add(entries) {
    list.merge(entries);
    app.safekeeping.askForPersistence();
    app.nav.go({ view: "list", similar: "" });
    app.page.toast(t("imported", { n: entries.length }));
  }

  /** Exports the papers that the count stands for; where it stands for none, those on show. @param {string} format */
  async function exportAs(format) {
    const { results } = app;
    const { state } = app.nav;
    const counted = isSearch(state) || isShelf(state) || (!state.similar && state.view === "shared");
    const onShow = results.rows.length;
    const [{ exportPapers }, index] = await Promise.all([exchange(), app.connect()]);
    const n = await exportPapers(format, {
      index,
      source: await openSource(app, index, { signal: app.signal }),
      count: (total) => (counted && total) || onShow,
      keep: (paper) => !results.hides(list.find(paper)?.mark),
      noteOf: (paper) => list.find(paper)?.note,
      progress: (n, total) => app.page.toast(t("exporting", { n, total })),
      name: state.view === "list" ? "reading-list" : "papers",
    });
    app.page.toast(t("exported", { n }));
  }

  const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    const parsed = parseList(await file.text().catch(() => ""));
    picker.value = "";
    if (typeof parsed === "string") app.page.dialog(file.name, h("p", { role: "alert" }, t(parsed)));
    else add(parsed);
  };

  return {
    picker,
    received,
    addReceived: async () => add((await received()).reverse()),

    offerExport: () => app.attempt(async () => (await exchange()).offerFormats(app, exportAs)),

    async backUp() {
      (await exchange()).saveList("reading-list.json", list.entries);
      app.safekeeping.settle();
    },

    async share() {
      const bundle = exchange();
      if (location.protocol === "file:") return (await bundle).offerListFile(app);
      const url = urlFor({ ...parseState(""), view: "shared" });
      const link = bundle.then(async ({ encodeLink }) => {
        url.hash = await encodeLink(list.shelf("list"));
        return url.href;
      });
      const copied = copy(link);
      const [{ showLink }, href] = await Promise.all([bundle, link]);
      showLink(app, href, copied);
    },
  };
}
