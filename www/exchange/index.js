// Citations, exports, links, their dialogs, grouping and the help: the entry of the bundle that loads on first use.

export { showCitation } from "./cite.js";
export { offerListFile, saveList, showLink } from "./dialogs.js";
export { exportPapers, offerFormats } from "./export.js";
export { groupedSource } from "./groups.js";
export { showHelp } from "./help.js";
export { decodeLink, encodeLink } from "./link.js";
