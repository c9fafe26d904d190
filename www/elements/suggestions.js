// Authors, keywords and facet values that complete what is being typed. They are buttons after the field, and not
// options, so that the arrows and Enter stay with the hits.

import { fill, h } from "../common/dom.js";

/** @import { Completion, Index, Translate } from "../common/types.js" */

const LIMIT = 4;
/** Authors write one keyword in several cases, which are offered as one. */
const SPELLINGS = 4;

/**
 * @param {Translate} t
 * @param {(field: string, values: string[], rest: string) => void} choose `rest` is the text before the completed words
 * @param {boolean} scoped there are none then, as they are of the whole collection
 */
export function suggestionBar(t, choose, scoped) {
  const onmousedown = (/** @type {MouseEvent} */ event) => event.preventDefault();
  const chips = h("div", { class: "completions", role: "group", "aria-label": t("suggestions"), onmousedown });
  const spoken = h("span", { class: "unseen", "aria-live": "polite" });

  let shownFor = "";

  /** @param {Completion[]} found @param {string} text */
  function show(found, text) {
    shownFor = text;
    const groups = Map.groupBy(found, ({ field, value }) => field + ":" + value.toLowerCase());
    const offers = [...groups.values()].slice(0, LIMIT).flatMap((spellings) => {
      const [{ field, value, rest }] = spellings;
      if (rest === null) return [];
      const values = spellings.map(({ value }) => value);
      const n = spellings.reduce((sum, { count }) => sum + count, 0);
      const label = [
        h("span", "muted", t.field(field)),
        " ",
        h("b", {}, value),
        " ",
        h("span", "muted", t("number", { n })),
      ];
      return h("button", { type: "button", onclick: () => choose(field, values, rest) }, ...label);
    });
    fill(chips, ...offers);
    chips.hidden = !offers.length;
    const hint = offers.length ? t("suggestionsHint") : "";
    if (spoken.textContent !== hint) spoken.textContent = hint;
  }

  show([], "");
  return {
    element: h("div", { class: "suggestions", part: "suggestions" }, chips, spoken),

    /** Suggestions outlast a key, so that they do not flicker, but not a change of subject. */
    clear(text = "") {
      if (!text || !(text.startsWith(shownFor) || shownFor.startsWith(text))) show([], "");
    },

    /** A failure is not worth a message: the hits are there. @param {Index} index @param {string} text @param {AbortSignal} signal */
    async offer(index, text, signal) {
      if (scoped) return;
      const found = await index.suggest?.(text, { limit: LIMIT * SPELLINGS, signal }).catch(() => []);
      if (!signal.aborted) show(found ?? [], text);
    },
  };
}
