// Results in the page's own markup, from a <template> or from `render`: the entry of the bundle that such a page loads.

import { adoptStyles } from "../common/dom.js";
import { article } from "./article.js";
import { option, pointAt } from "./option.js";
import { OwnRows } from "./rows.js";
import styles from "./rows.css";

/** @param {import("../common/types.js").Context} context */
export function design(context) {
  const rows = new OwnRows(context.host);
  const clear = () => rows.clear();
  adoptStyles(context.root, styles);
  context.signal.addEventListener("abort", clear);
  return {
    clear,
    option: option.bind(null, rows),
    pointAt: pointAt.bind(null, context),
    article: article.bind(null, rows),
  };
}
