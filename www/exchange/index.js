// Exports, links and the dialogs around them, and the help: the entry of the bundle that loads on first use.

export { offerListFile, saveList, showLink } from "./dialogs.js";
export { exportPapers } from "./export.js";
export { showHelp } from "./help.js";
export { decodeLink, encodeLink } from "./link.js";
