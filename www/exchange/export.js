// Saving a list of results as a file.

import { bibtex } from "./bibtex.js";
import { csv, markdown, ris } from "./formats.js";

/** @import { Index, Shown } from "../common/types.js" */
/** @import { Source } from "../explorer/results/sources.js" */
/** @import { Reference } from "./reference.js" */

const BATCH = 200;
/** Long enough for a browser that first asks where to save. */
const KEEP_URL_MS = 60_000;

/** @type {Record<string, [string, (references: Reference[]) => string]>} by file extension */
const FORMATS = {
  bib: ["application/x-bibtex", bibtex],
  ris: ["application/x-research-info-systems", ris],
  csv: ["text/csv", csv],
  md: ["text/markdown", markdown],
};

/** @param {string} name @param {string} type @param {string} text */
export function download(name, type, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: type + ";charset=utf-8" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}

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
  const wanted = job.count((await source(0, 1)).total);
  /** @type {Reference[]} */
  const references = [];
  for (let offset = 0; offset < wanted; offset += BATCH) {
    job.progress(offset, wanted);
    const hits = (await source(offset, Math.min(BATCH, wanted - offset))).hits.filter(job.keep);
    const papers = await index.get(hits.map(({ id }) => id));
    // The site was rebuilt meanwhile, and a file must not mix two builds.
    if (index.info !== info) return exportPapers(format, job);
    hits.forEach((hit, i) => references.push({ ...((!hit.missing && papers[i]) || hit), note: job.noteOf(hit) }));
  }
  const [type, write] = FORMATS[format];
  download(`${job.name}.${format}`, type, write(references));
  return references.length;
}
