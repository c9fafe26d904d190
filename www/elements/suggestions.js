// Authors, keywords and facet values that complete what is being typed. They are buttons after the field, and not
// options, so that the arrows and Enter stay with the hits.

import { fill, h } from "../common/dom.js";

/** @import { Index, Suggestion, Translate } from "../common/types.js" */

const LIMIT = 4;

/**
 * @param {Translate} t
 * @param {(suggestion: Suggestion, rest: string) => void} choose `rest` is the text before the completed words
 */
export function suggestionBar(t, choose) {
  const onmousedown = (/** @type {MouseEvent} */ event) => event.preventDefault();
  const chips = h("div", { class: "completions", role: "group", "aria-label": t("suggestions"), onmousedown });
  const spoken = h("span", { class: "unseen", "aria-live": "polite" });

  /** @param {Suggestion[]} found @param {string} text */
  function show(found, text) {
    const offers = found.flatMap((suggestion) => {
      const { field, value, count, start } = suggestion;
      // What opened the words goes with them, and after a minus the reader wants the opposite.
      const rest = text.slice(0, start).replace(/([\p{L}\p{N}_]+:)?["“]?$/u, "");
      if (/(^|\s)(-|NOT\s+)$/.test(rest)) return [];
      const onclick = () => choose(suggestion, rest);
      const label = [h("span", "muted", t.field(field)), " ", h("b", {}, String(value)), " "];
      return h("button", { type: "button", onclick }, ...label, h("span", "muted", t("number", { n: count })));
    });
    fill(chips, ...offers);
    chips.hidden = !offers.length;
    const hint = offers.length ? t("suggestionsHint") : "";
    if (spoken.textContent !== hint) spoken.textContent = hint;
  }

  show([], "");
  return {
    element: h("div", { class: "suggestions", part: "suggestions" }, chips, spoken),
    clear: () => show([], ""),

    /** A failure is not worth a message: the hits are there. @param {Index} index @param {string} text @param {AbortSignal} signal */
    async offer(index, text, signal) {
      const found = await index.suggest?.(text, { limit: LIMIT, signal }).catch(() => []);
      if (!signal.aborted) show(found ?? [], text);
    },
  };
}
