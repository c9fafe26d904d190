// What to do with the zip: shown after its download, and written into it.

import { part } from "./parts.js";
import { t } from "./words.js";

const LINES = '<script type="module" src="search/widget.js"></script>\n<paper-search src="search/"></paper-search>';

/** The steps on the page, as plain text. */
export function readme() {
  const steps = [...part("next-steps").children].map((step, i) => {
    const text = step.querySelector("p")?.textContent?.trim();
    return `${i + 1}. ${text}${step.contains(part("lines")) ? `\n\n${LINES}` : ""}`;
  });
  return [part("next-heading").textContent, ...steps, part("next-hint").textContent].join("\n\n") + "\n";
}

export function showNextSteps() {
  part("next").hidden = false;
  part("copy-status").textContent = "";
  part("next").scrollIntoView({ block: "nearest" });
}

part("lines").textContent = LINES;
part("copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(LINES);
    part("copy-status").textContent = t("Copied.");
  } catch {
    getSelection()?.selectAllChildren(part("lines"));
    part("copy-status").textContent = t("This browser did not copy. The lines are selected for you to copy.");
  }
};
