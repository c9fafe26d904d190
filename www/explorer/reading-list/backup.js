// Saving the reading list as a file. It needs no request, as the site may be out of reach just when it matters.

import { download } from "../../common/download.js";
import { BACKED_UP, formatList } from "../../common/saved-list.js";

/** @param {import("../types.js").App} app */
export function backUp({ list, safekeeping }) {
  download("reading-list.json", new Blob([formatList(list.entries, BACKED_UP)], { type: "application/json" }));
  safekeeping?.settle();
}
