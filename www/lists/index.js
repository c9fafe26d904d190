// Work on a reading list: the entry of the bundle that loads on first use.

export { markOwned } from "./library.js";
export { check } from "./relocate.js";
export { keepSafe } from "./safekeeping.js";
export { starAll } from "./star-all.js";
export { openView } from "./views.js";
