// Exports, imports and links: the controls here, the rest in bundles that load on first use.

import { h } from "../../common/dom.js";
import { exchange } from "../exchange.js";
import { lists } from "../lists.js";
import { openSource } from "../results/sources.js";
import { urlFor } from "../state/address.js";
import { changed, isSchedule, parseState } from "../state/state.js";

/** @import { Index, Shown } from "../../common/types.js" */
/** @import { Source } from "../results/sources.js" */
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
  const picker = h("input", { type: "file", accept: ".json,.bib,.bibtex,.ris,.txt", hidden: true });
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) app.attempt(async () => (await lists()).importList(app, file));
  };

  return {
    picker,
    /** Where a shared list is opened. */
    address: () => urlFor({ ...parseState(""), view: "shared" }),
    offerExport: () => app.attempt(async () => (await exchange()).offerFormats(app)),

    /** The papers that the count stands for; where it stands for none, those that are loaded. @param {Index} index */
    async onShow(index) {
      const { results, signal } = app;
      const { state } = app.nav;
      const loaded = results.rows.map(({ paper }) => paper);
      /** @param {Shown} paper */
      const keep = (paper) => !results.hides(app.list.find(paper)?.mark);
      if (!state.similar && state.view !== "suggested") {
        const listed = isSchedule(state) ? changed(state, { view: "list" }) : state;
        const source = await openSource(app, index, { signal }, listed);
        const first = await source(0, 1);
        const length = first.relevant ?? first.length ?? first.total;
        if (length) return { source, length, keep };
      }
      /** @type {Source} */
      const source = async (offset, limit) => ({ total: 0, more: false, hits: loaded.slice(offset, offset + limit) });
      return { source, length: loaded.length, keep };
    },

    async share() {
      const bundle = lists();
      if (location.protocol === "file:") return (await bundle).offerListFile(app);
      const link = bundle.then(({ linkTo }) => linkTo(app, app.list.shelf("list")));
      const copied = copy(link);
      const [{ showLink }, href] = await Promise.all([bundle, link]);
      showLink(app, href, copied);
    },
  };
}
