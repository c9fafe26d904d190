// What a citation needs to know about a paper.

import { safeUrl } from "../common/links.js";

/** @typedef {import("../common/types.js").Shown & { note?: string }} Reference */

/** @param {string} text */
export function oneLine(text) {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** @param {Reference} reference */
export function citation({ fields, url }) {
  /** @param {string} name */
  const field = (name) => {
    const value = Object.entries(fields).find(([key]) => key.toLowerCase() === name)?.[1];
    return typeof value === "string" || typeof value === "number" ? String(value) : "";
  };
  return {
    journal: field("journal"),
    venue: field("booktitle") || field("venue"),
    year: field("year"),
    doi: field("doi"),
    // These characters would end a link early in BibTeX or Markdown.
    url: safeUrl(url)?.replace(/[{}\\<>\s]/g, encodeURIComponent) ?? "",
  };
}

/** "Family, Given", which reference managers need to tell the two apart. @param {string} name */
export function familyFirst(name) {
  const whole = oneLine(name);
  if (whole.includes(",") || / and |\b(Jr|Sr|II|III)\.?$/i.test(whole)) return whole;
  // Particles such as "van der" belong to the family name.
  return whole.replace(/^(.+?) ((?:\p{Ll}\S* )*\S+)$/u, "$2, $1");
}
