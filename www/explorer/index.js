// <paper-explorer>: the entry of its bundle.

import { adoptStyles } from "../common/dom.js";
import controls from "./controls.css";
import { createApp } from "./explorer.js";
import layout from "./layout.css";
import rows from "./results/rows.css";

/** @type {import("../common/types.js").View} */
export function explorer(context) {
  adoptStyles(context.root, controls + layout + rows);
  return createApp(context).searchFor;
}
