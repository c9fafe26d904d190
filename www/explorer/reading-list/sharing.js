// Exports, backups and links: the controls here, the formats in a bundle that loads on first use.

import { button, h } from "../../common/dom.js";
import { load } from "../../common/load.js";
import { formatList, parseList } from "../../common/saved-list.js";
import { urlFor } from "../state/address.js";
import { isSearch, openSource } from "../results/sources.js";
import { SHELVES, parseState } from "../state/state.js";

/** @import { Entry } from "../../common/types.js" */
/** @import { App } from "../types.js" */

const FORMATS = { bib: "BibTeX", ris: "RIS", csv: "CSV", md: "Markdown" };

const exchange = () => load(() => import("papersift-exchange"), "exchange.js");

/** @param {App} app */
export function sharing(app) {
  const { t, list } = app;

  /** @param {ReturnType<typeof parseList>} parsed */
  function entriesOf(parsed) {
    if (typeof parsed === "string") throw new Error(t(parsed));
    return parsed;
  }

  /** The list in the link that the page was opened with. */
  async function received() {
    return entriesOf(await (await exchange()).decodeLink(location.hash));
  }

  /** @param {Entry[]} entries */
  function add(entries) {
    list.merge(entries);
    app.go({ view: "list", similar: "" });
    app.page.toast(t("imported", { n: entries.length }));
  }

  /** Exports the papers that the count stands for; where it stands for none, those on show. @param {string} format */
  async function exportAs(format) {
    const { state, results } = app;
    const counted = isSearch(state) || (!state.similar && [...SHELVES, "shared"].includes(state.view));
    const onShow = results.rows.length;
    const [{ exportPapers }, index] = await Promise.all([exchange(), app.connect()]);
    const n = await exportPapers(format, {
      index,
      source: await openSource(app, index, { signal: app.signal }),
      count: (total) => (counted && total) || onShow,
      keep: (paper) => !results.hides(paper),
      noteOf: (paper) => list.find(paper)?.note,
      progress: (n, total) => app.page.toast(t("exporting", { n, total })),
      name: state.view === "list" ? "reading-list" : "papers",
    });
    app.page.toast(t("exported", { n }));
  }

  return {
    received,
    addReceived: async () => add((await received()).reverse()),

    offerExport() {
      const choices = Object.entries(FORMATS).map(([format, label]) => {
        const choose = () => {
          dialog.close();
          app.attempt(() => exportAs(format));
        };
        return button(label, choose, { class: "quiet" });
      });
      const dialog = app.page.dialog(t("export"), h("p", {}, t("exportHint")), h("div", "chips", ...choices));
      choices[0].focus();
    },

    async backUp() {
      (await exchange()).download("reading-list.json", "application/json", formatList(list.entries));
    },

    importButton() {
      const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true });
      picker.onchange = async () => {
        const [file] = picker.files ?? [];
        const parsed = parseList(await file.text().catch(() => ""));
        picker.value = "";
        if (typeof parsed === "string") app.page.dialog(file.name, h("p", { role: "alert" }, t(parsed)));
        else add(parsed);
      };
      return h(
        "span",
        {},
        button(t("import"), () => picker.click(), { class: "quiet" }),
        picker,
      );
    },

    async share() {
      const url = urlFor({ ...parseState(""), view: "shared" });
      url.hash = await (await exchange()).encodeLink(list.shelf("list"));
      const field = h("input", { readonly: true, value: url.href, "aria-label": t("share") });
      const status = h("p", { class: "muted", role: "status" });
      app.page.dialog(t("share"), h("p", {}, t("shareHint")), field, status);
      field.select();
      try {
        await navigator.clipboard.writeText(url.href);
        status.textContent = t("copied");
      } catch {
        // The link is on show and selected, for the reader to copy.
      }
    },
  };
}
