// The page's language, and the counts and lists in its sentences. The English of a text is its key.

import { CHINESE } from "./chinese.js";

export const language = /^zh\b/i.test(new URLSearchParams(location.search).get("lang") ?? navigator.language)
  ? "zh"
  : "en";

/** @param {string} text @param {Record<string, string | number>} [values] */
export function t(text, values = {}) {
  const own = language === "zh" && Object.hasOwn(CHINESE, text) ? CHINESE[text] : text;
  return own.replace(/\{(\w+)\}/g, (whole, name) => (values[name] ?? whole).toLocaleString(language));
}

/** @param {number} n @param {"paper" | "row" | "warning"} noun */
export const counted = (n, noun) => t(`{n} ${noun}${n === 1 && language === "en" ? "" : "s"}`, { n });

/** @param {string} text */
export const quoted = (text) => `“${text}”`;

/** "A, B, and 3 more". @param {string[]} items */
export function listed(items, most = 5) {
  const shown = items.length > most ? [...items.slice(0, most), t("{n} more", { n: items.length - most })] : items;
  return new Intl.ListFormat(language).format(shown);
}
