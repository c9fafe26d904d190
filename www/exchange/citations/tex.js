// TeX's reserved signs. The build writes whatever else a field needs, into the record's `custom`.

import { oneLine } from "./item.js";

/** BibTeX counts braces even after a backslash, so they are written as commands. @type {Record<string, string>} */
const COMMANDS = {
  "\\": "backslash",
  "{": "braceleft",
  "}": "braceright",
  "~": "asciitilde",
  "^": "asciicircum",
  "<": "less",
  ">": "greater",
  "|": "bar",
};

export const escaped = (text = "") =>
  oneLine(text).replace(/[\\{}~^<>|&%$#_]/g, (sign) => (COMMANDS[sign] ? `{\\text${COMMANDS[sign]}}` : "\\" + sign));

/**
 * In braces, which keep the capitals of names and acronyms from a style that lowers them. To BibTeX, a group that
 * begins with a command is one accented letter, and is not protected.
 * @param {string} text
 */
export const texTitle = (text) => `{${escaped(text).replace(/^\\/, "{}\\")}}`;
