// The papers that an export, or "Star all", is of.

/** @import { Source } from "./sources.js" */
/** @import { Index, Shown } from "../../common/types.js" */

/**
 * Those that the explorer's count stands for; where it stands for none, those that are loaded.
 * @param {import("../types.js").App} app
 * @param {Index} index
 */
export async function onShow({ list, nav: { state }, renderer, results }, index) {
  const loaded = results.rows.map(({ paper }) => paper);
  /** @param {Shown} paper */
  const keep = (paper) => !results.hides(list.find(paper)?.mark);
  if (!state.similar && state.view !== "suggested") {
    const source = await renderer.open(index, state.view === "schedule" ? { view: "list" } : {});
    const first = await source(0, 1);
    const length = first.relevant ?? first.length ?? first.total;
    if (length) return { source, length, keep };
  }
  /** @type {Source} */
  const source = async (offset, limit) => ({ total: 0, more: false, hits: loaded.slice(offset, offset + limit) });
  return { source, length: loaded.length, keep };
}
