// Saving a list of results as a file.

import { button, h } from "../common/dom.js";
import { download } from "../common/download.js";
import { onShow } from "../explorer/results/on-show.js";
import { bibtex } from "./citations/bibtex.js";
import { cslJson, itemOf, readReferences } from "./citations/item.js";
import { ris } from "./citations/ris.js";
import { csv, markdown } from "./formats.js";
import { STRINGS } from "./strings.js";

/** @import { Shown } from "../common/types.js" */
/** @import { App } from "../explorer/types.js" */
/** @import { Reference } from "./citations/item.js" */
/** @import { Item } from "./citations/types.js" */

const BATCH = 200;

/** @param {(items: Item[]) => string} write */
const cited = (write) => (/** @type {Reference[]} */ references) => write(references.map(itemOf));

/** @type {Record<string, [string, string, (references: Reference[]) => string]>} label, media type and writer, by file extension. All but the last two are citations */
const FORMATS = {
  bib: ["BibTeX", "application/x-bibtex", cited(bibtex)],
  ris: ["RIS", "application/x-research-info-systems", cited(ris)],
  json: ["CSL-JSON", "application/vnd.citationstyles.csl+json", cited(cslJson)],
  csv: ["CSV", "text/csv", csv],
  md: ["Markdown", "text/markdown", markdown],
};

/** @param {App} app */
export function offerFormats(app) {
  const { noun, cite = !noun } = app.info?.display ?? {};
  const formats = Object.entries(FORMATS).slice(cite ? 0 : -2);
  const choices = formats.map(([format, [label]]) => {
    const choose = () => {
      dialog.close();
      app.attempt(() => exportPapers(app, format));
    };
    return button(label, choose, { class: "quiet" });
  });
  const hint = app.translator(STRINGS)(app.triaging ? "exportHint" : "exportPlainHint");
  const dialog = app.page.dialog(app.t("export"), h("p", {}, hint), h("div", "chips", ...choices));
  choices[0].focus();
}

/** Reads the list on show whole, and saves it as a file. @param {App} app @param {string} format @returns {Promise<void>} */
async function exportPapers(app, format) {
  const t = app.translator(STRINGS);
  const name = ["list", "schedule"].includes(app.nav.state.view) ? "reading-list" : "papers";
  const index = await app.connect();
  const { info } = index;
  const { source, length, keep } = await onShow(app, index);
  const seen = new Set();
  /** A grouped list has a paper under each of its headings. @param {Shown} hit */
  const isNew = (hit) => !hit.heading || hit.missing || (!seen.has(hit.id) && seen.add(hit.id));
  /** @type {Reference[]} */
  const references = [];
  for (let offset = 0; offset < length; offset += BATCH) {
    app.page.toast(t("exporting", { n: offset, total: length }));
    const hits = (await source(offset, Math.min(BATCH, length - offset))).hits.filter(keep).filter(isNew);
    const papers = await readReferences(index, hits, format !== "csv");
    // The site was rebuilt meanwhile, and a file must not mix two builds.
    if (index.info !== info) {
      await app.renderer.refresh();
      return exportPapers(app, format);
    }
    hits.forEach((hit, i) => references.push({ ...papers[i], note: app.list.find(hit)?.note }));
  }
  const [, type, write] = FORMATS[format];
  download(`${name}.${format}`, new Blob([write(references)], { type: type + ";charset=utf-8" }));
  app.page.toast(t("exported", { n: references.length }));
}
