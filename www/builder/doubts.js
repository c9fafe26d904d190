// The warnings, beside the preview, where what they doubt can be seen. Their remedies are this page's controls.

import { fill, h } from "../common/dom.js";
import { part } from "./parts.js";
import { lineOf } from "./report.js";
import { t } from "./words.js";

/** @import { Doubt, Reading } from "../build/types.js" */

/** @type {Partial<Record<Doubt["kind"], string>>} */
const FINDINGS = {
  titles:
    "{percent}% of the papers have a title that does not read like one, so another part may have been taken for it",
  abstracts: "{percent}% of the papers have no title and no prose, so several entries may have been run together",
  names: "{percent}% of the papers have an author who does not look like a person, so the names may be split wrongly",
  links: "{percent}% of the papers have a link that looks broken",
  "unlike-the-rest": "{percent}% of the papers lack all that the others have, so they may be headings or news",
  "unused-names": "{percent}% of the papers have no authors, though there seem to be names in the input",
  "unused-years": "{percent}% of the papers have no year, though there is one in the input",
  "unused-links": "{percent}% of the papers have no link, though there is one in the input",
  "lost-records": "{percent}% more papers may be missing, as some lines that begin like titles became no paper",
};

/** @param {Doubt} doubt */
function wordsFor({ file, kind, percent, examples = [], isFreeText }) {
  const finding = FINDINGS[kind];
  if (!finding || percent === undefined) return undefined;
  const remedy = isFreeText
    ? t("If so, mark the parts of one entry.")
    : t("If so, choose the right role in the menu beside the column.");
  return t("{file}: {finding}: {examples}. {remedy}", {
    file,
    finding: t(finding, { percent }),
    examples: examples.join(", "),
    remedy,
  });
}

/** @param {Reading} reading */
export function showDoubts({ sections, doubts }) {
  const warnings = sections.filter(({ kind }) => kind === "warning");
  const items = warnings.map(({ text, details }) => {
    const doubt = doubts.find((doubt) => text.endsWith(doubt.text));
    const own = doubt && wordsFor(doubt);
    return own ? h("li", {}, own) : h("li", { lang: "en" }, text, ...details.map(lineOf));
  });
  part("doubts").hidden = !warnings.length;
  // The builder's own words name a setting.
  part("to-settings").hidden = !items.some((item) => item.lang);
  fill(part("doubt-list"), ...items);
}
