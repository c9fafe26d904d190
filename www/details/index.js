// What few searches need, and so loads on first use: why nothing was found, and the box's paper and "See all".

export { explainEmpty } from "./causes.js";
export { paperView } from "./paper-view.js";
export { seeAllLink } from "./see-all.js";
