// What applies to a collection whose things may not be papers.

/** @import { Info, Shown } from "./types.js" */

/**
 * A paper without the fields in which it is like all others, unless `[display]` asks for them.
 * @template {Pick<Shown, "fields">} Paper
 * @param {Paper} paper
 * @param {Info} info
 * @returns {Paper}
 */
export function distinctive(paper, info) {
  const fields = { ...paper.fields };
  const named = [info.display.fields, info.display.links].flat();
  for (const { name, values, papers = 0 } of info.fields) {
    if (values === 1 && papers > 1 && papers === info.papers && !named.includes(name)) delete fields[name];
  }
  return { ...paper, fields };
}

/** What a reference needs beside a title. Posts and talks have authors too. */
const PUBLISHED = ["venue", "doi", "arxiv", "publisher", "_byline"];

/** Whether a paper has enough for a citation. @param {Pick<Shown, "authors" | "fields">} paper @param {Info} info */
export function isCitable({ authors, fields }, { display }) {
  return display.cite ?? (PUBLISHED.some((name) => fields[name]) || (!display.noun && authors.length > 0));
}

/** Whether hints about abstracts, DOIs and bibliographies make sense. @param {Info} info */
export function isScholarly({ display, fields }) {
  const has = (/** @type {string} */ field) => fields.some(({ name }) => name === field);
  return display.cite ?? (!display.noun || PUBLISHED.some(has));
}
