// The views that list what is the reader's, or what someone has sent them.

import { button, h } from "../common/dom.js";
import { forYou } from "./for-you.js";
import { addEntries } from "./import.js";
import { markOwned } from "./library.js";
import { decodeLink } from "./link.js";
import { papersFor } from "./matching.js";
import { missingRemarks, remark } from "./remarks.js";
import { NAME_LENGTH } from "./share.js";
import { shelf } from "./shelf.js";
import { dress } from "./ui.js";

/** @import { Filters, SearchOptions } from "../client/types.js" */
/** @import { Index } from "../common/types.js" */
/** @import { Source } from "../explorer/results/sources.js" */
/** @import { State } from "../explorer/state/state.js" */
/** @import { App } from "../explorer/types.js" */
/** @typedef {Pick<SearchOptions, "facets" | "within" | "sort"> & { filters: Filters, signal: AbortSignal }} Bounds */

/** The list in the link that the page was opened with. @param {App} app @param {Index} index @returns {Promise<Source>} */
async function shared(app, index) {
  const t = dress(app);
  const parsed = await decodeLink(location.hash);
  if (typeof parsed === "string") throw new Error(t(parsed));
  const { entries, name } = parsed;
  const add = button(t("addShared"), () => addEntries(app, entries.toReversed()), { class: "solid" });
  const title = name && h("p", "title", name.slice(0, NAME_LENGTH));
  return async (offset, limit) => {
    const some = entries.slice(offset, offset + limit);
    const hits = (await papersFor(index, some)).map((paper, i) => {
      const { note } = some[i];
      const notes = note ? [remark(t("theirNote", { note }))] : [];
      return { ...paper, remarks: [...(paper.missing ? missingRemarks(app, paper) : []), ...notes] };
    });
    return {
      total: entries.length,
      more: offset + limit < entries.length,
      hits,
      heading: t("sharedList", { n: entries.length }),
      notices: () => [h("div", "banner", title, h("p", {}, t("sharedHint")), add)],
    };
  };
}

/** The papers of the collection that the reader's library has. @param {App} app @param {Index} index @param {Bounds} bounds @returns {Promise<Source>} */
async function owned(app, index, { filters, facets, signal }) {
  const t = dress(app);
  await markOwned(app, index);
  const among = [...(app.owned ?? [])];
  const back = button("← " + t("suggested"), () => app.nav.go({ view: "suggested" }, "return"), { class: "link" });
  return async (offset, limit) => {
    const asked = { among, filters, facets, offset, limit, signal };
    const answer = among.length ? await index.search("", asked) : { total: 0, more: false, hits: [] };
    return { ...answer, heading: t("ownedCount", { n: answer.total }), notices: () => [back] };
  };
}

/** @param {App} app @param {Index} index @param {State} state @param {Bounds} bounds @returns {Promise<Source>} */
export function openView(app, index, state, bounds) {
  if (state.view === "suggested") return forYou(app, index, { ...bounds, sort: undefined });
  if (state.view === "library") return owned(app, index, bounds);
  return state.view === "shared" ? shared(app, index) : shelf(app, index, state, bounds);
}
