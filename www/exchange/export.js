// Saving a list of results as a file.

import { button, h } from "../common/dom.js";
import { download as downloadBlob } from "../common/download.js";
import { bibtex } from "./citations/bibtex.js";
import { cslJson, itemOf, readReferences } from "./citations/item.js";
import { ris } from "./citations/ris.js";
import { csv, markdown } from "./formats.js";
import { STRINGS } from "./strings.js";

/** @import { Index, Shown } from "../common/types.js" */
/** @import { Source } from "../explorer/results/sources.js" */
/** @import { App } from "../explorer/types.js" */
/** @import { Reference } from "./citations/item.js" */
/** @import { Item } from "./citations/types.js" */

const BATCH = 200;

/** @param {(items: Item[]) => string} write */
const cited = (write) => (/** @type {Reference[]} */ references) => write(references.map(itemOf));

/** @type {Record<string, [string, string, (references: Reference[]) => string]>} label, media type and writer, by file extension */
const FORMATS = {
  bib: ["BibTeX", "application/x-bibtex", cited(bibtex)],
  ris: ["RIS", "application/x-research-info-systems", cited(ris)],
  json: ["CSL-JSON", "application/vnd.citationstyles.csl+json", cited(cslJson)],
  csv: ["CSV", "text/csv", csv],
  md: ["Markdown", "text/markdown", markdown],
};

/** @param {App} app @param {(format: string) => unknown} save */
export function offerFormats(app, save) {
  const choices = Object.entries(FORMATS).map(([format, [label]]) => {
    const choose = () => {
      dialog.close();
      app.attempt(() => save(format));
    };
    return button(label, choose, { class: "quiet" });
  });
  const hint = app.translator(STRINGS)(app.triaging ? "exportHint" : "exportPlainHint");
  const dialog = app.page.dialog(app.t("export"), h("p", {}, hint), h("div", "chips", ...choices));
  choices[0].focus();
}

/** @param {string} name @param {string} type @param {string} text */
export const download = (name, type, text) => downloadBlob(name, new Blob([text], { type: type + ";charset=utf-8" }));

/**
 * Reads a list of results whole, and saves it as a file.
 * @param {string} format
 * @param {object} job
 * @param {Index} job.index
 * @param {Source} job.source
 * @param {(total: number) => number} job.count how many hits to read, given the answer's total
 * @param {(paper: Shown) => boolean} job.keep
 * @param {(paper: Shown) => string | undefined} job.noteOf
 * @param {(done: number, total: number) => void} job.progress
 * @param {string} job.name the file's, without its extension
 * @returns {Promise<number>} how many papers the file holds
 */
export async function exportPapers(format, job) {
  const { index, source } = job;
  const { info } = index;
  const first = await source(0, 1);
  const wanted = job.count(first.relevant ?? first.length ?? first.total);
  const seen = new Set();
  /** A grouped list has a paper under each of its headings. @param {Shown} hit */
  const isNew = (hit) => !hit.heading || (!seen.has(hit.id) && seen.add(hit.id));
  /** @type {Reference[]} */
  const references = [];
  for (let offset = 0; offset < wanted; offset += BATCH) {
    job.progress(offset, wanted);
    const hits = (await source(offset, Math.min(BATCH, wanted - offset))).hits.filter(job.keep).filter(isNew);
    const papers = await readReferences(index, hits, format !== "csv");
    // The site was rebuilt meanwhile, and a file must not mix two builds.
    if (index.info !== info) return exportPapers(format, job);
    hits.forEach((hit, i) => references.push({ ...papers[i], note: job.noteOf(hit) }));
  }
  const [, type, write] = FORMATS[format];
  download(`${job.name}.${format}`, type, write(references));
  return references.length;
}
