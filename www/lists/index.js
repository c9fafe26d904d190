// Work on a reading list: the entry of the bundle that loads on first use.

export { importList } from "./import.js";
export { markOwned } from "./library.js";
export { papersFor } from "./matching.js";
export { relocate } from "./relocate.js";
export { review } from "./review.js";
export { linkTo, offerListFile, showLink } from "./share.js";
export { starAll } from "./star-all.js";
export { openView } from "./views.js";
