// Citations, exports, grouping and the help: the entry of the bundle that loads on first use.

export { showCitation } from "./cite.js";
export { offerFormats } from "./export.js";
export { groupedSource } from "./groups.js";
export { showHelp } from "./help.js";
