// The reader's own library, as this browser keeps it. Version 1 must open for ever.

import { h } from "../common/dom.js";
import { load } from "../common/load.js";
import { titleKey } from "../explorer/reading-list/entry.js";
import { inlineSite } from "../explorer/reading-list/key.js";
import { LIBRARY, readStored, writeStored } from "../explorer/reading-list/storage.js";
import { buildOf } from "./print.js";
import { dress } from "./ui.js";

/** @import { Index } from "../common/types.js" */
/** @import { App } from "../explorer/types.js" */
/** @import { Reading, Work } from "../library/read.js" */

/**
 * @typedef {object} Library
 * @property {Work[]} works
 * @property {[build: string, ids: (string | null)[]][]} found the paper that each work is, on the last few sites
 */

/** It shares an origin's five million characters with the reading lists, which must never run out of room. */
const MOST_WORKS = 5000;
const ABSTRACT_ROOM = 500_000;
const BUILDS = 3;

export const libraryBundle = () => load(() => import("papersift-library"), "library.js");

/** A single file has no room for the parsers, and an older site's engine ranks by its own papers only. @param {Index} index */
export const canHoldLibrary = ({ info }) => info.format > 2 && !inlineSite();

/** @type {Library | undefined} the one that storage refused */
let unsaved;

/** @returns {Library} */
function readLibrary() {
  try {
    const { papersiftLibrary, works, found = [] } = JSON.parse(readStored(LIBRARY) ?? "");
    if (papersiftLibrary === 1 && works.every((/** @type {Work} */ work) => work.title))
      return unsaved ?? { works, found };
  } catch {
    // It is only a copy of the reader's file.
  }
  return unsaved ?? { works: [], found: [] };
}

/** @param {Library} library */
function writeLibrary(library) {
  unsaved = writeStored(LIBRARY, JSON.stringify({ papersiftLibrary: 1, ...library })) ? undefined : library;
}

/** @param {App} app @param {Reading} reading */
export function addToLibrary(app, { works: added, skipped }) {
  const t = dress(app);
  const all = [...new Map([...readLibrary().works, ...added].map((work) => [titleKey(work.title), work])).values()];
  const kept = all.slice(-MOST_WORKS);
  const room = ABSTRACT_ROOM / kept.filter(({ abstract }) => abstract).length;
  writeLibrary({ works: kept.map((work) => ({ ...work, abstract: work.abstract?.slice(0, room) })), found: [] });
  app.root.querySelector("dialog")?.close();
  app.nav.go({ view: "suggested", similar: "" });
  const left = skipped + all.length - kept.length;
  app.page.toast([t("added", { n: added.length }), left ? t("skipped", { n: left }) : ""].join(" ").trim());
}

/** @param {App} app */
export function removeLibrary(app) {
  unsaved = undefined;
  writeStored(LIBRARY, null);
  app.owned = new Set();
  app.nav.go({ view: "suggested" }, "replace");
  app.page.toast(dress(app)("removed"));
}

/** @param {Index} index @param {Work[]} works */
async function identify(index, works) {
  const withDoi = works.filter(({ doi }) => doi);
  const ids = await index.identify([...works.map(({ title }) => title), ...withDoi.map(({ doi }) => `${doi}`)]);
  const byDoi = new Map(withDoi.map((work, i) => [work, ids[works.length + i]]));
  return works.map((work, i) => byDoi.get(work) ?? ids[i]);
}

/**
 * Marks the papers that the library has.
 * @param {App} app
 * @param {Index} index
 * @returns {Promise<{ works: (Work & { id?: string | null })[], saved: boolean }>}
 */
export async function markOwned(app, index) {
  const t = dress(app);
  const { works, found } = readLibrary();
  const build = buildOf(index);
  let ids = found.find(([known]) => known === build)?.[1];
  if (!ids && works.length) {
    ids = await identify(index, works);
    // The reader may have removed it meanwhile, and it must stay removed.
    const now = readLibrary();
    if (JSON.stringify(now.works) !== JSON.stringify(works)) return markOwned(app, index);
    if (buildOf(index) === build) writeLibrary({ works, found: [[build, ids], ...found.slice(0, BUILDS - 1)] });
  }
  app.owned = new Set(ids?.filter((id) => id !== null));
  app.markOwned = ({ paper, element }) => {
    const badge = element.querySelector(".owned");
    if (paper.missing || !app.owned?.has(paper.id)) badge?.remove();
    else if (!badge) element.querySelector(".body")?.after(h("p", { class: "owned", part: "owned" }, t("owned")));
  };
  app.results.reflect();
  return { works: works.map((work, i) => ({ ...work, id: ids?.[i] })), saved: !unsaved };
}
