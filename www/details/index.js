// What few searches need, and so loads on first use: why nothing was found, and a paper opened inside the box.

export { explainEmpty } from "./causes.js";
export { paperView } from "./paper-view.js";
