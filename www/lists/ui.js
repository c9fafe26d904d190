// What this bundle's views and dialogs share.

import { adoptStyles } from "../common/dom.js";
import styles from "./lists.css";
import { STRINGS } from "./strings.js";

/** Gives the element this bundle's styles, and returns a translator for its strings and the explorer's. @param {import("../explorer/types.js").App} app */
export function dress(app) {
  adoptStyles(app.root, styles);
  const own = app.translator(STRINGS);
  return (/** @type {string} */ key, /** @type {Record<string, string | number>} */ values = {}) =>
    own(key, values) || app.t(key, values);
}
