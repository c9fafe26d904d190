// Opening a paper's abstract or its citation.

import { exchange } from "../exchange.js";
import { markedQuery } from "./sources.js";

/** @import { Row } from "./row.js" */

/** @param {import("../types.js").App} app */
export function opener(app) {
  const { nav, results, attempt, emit } = app;

  /** One step of history stands for having any paper open, however many are read. @param {string} paper */
  function notePaper(paper) {
    nav.amend({ paper }, nav.state.paper ? "replace" : "push");
    if (results.pinned?.paper.id !== paper) results.unpin();
  }

  return {
    /** @param {Row} row */
    toggle(row) {
      const open = !row.open;
      if (open && !emit("select", results.selection(row.paper))) return;
      if (open || nav.state.paper === row.paper.id) notePaper(open ? row.paper.id : "");
      attempt(async () => {
        await row.expand(open);
        nav.rememberPlace();
      });
    },

    /** Opens a paper that was picked on the map. @param {import("../../common/types.js").Shown} picked */
    showPaper(picked) {
      if (!emit("select", results.selection(picked))) return;
      notePaper(picked.id);
      const { state } = nav;
      attempt(async () => {
        const [paper] = await (await app.connect()).get([picked.id], { query: markedQuery(nav.state) });
        if (paper && state === nav.state) results.reveal(results.open(paper, true));
      });
    },

    /** @param {Row} row @returns {void} */
    cite: ({ paper }) => attempt(async () => (await exchange()).showCitation(app, paper)),
  };
}
