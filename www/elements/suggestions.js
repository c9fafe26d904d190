// Authors, keywords and facet values that complete what is being typed. They are buttons after the field, and not
// options, so that the arrows and Enter stay with the hits.

import { fill, h } from "../common/dom.js";

/** @import { Completion, Index, SuggestOptions, Translate } from "../common/types.js" */

const LIMIT = 4;

/**
 * @param {Translate} t
 * @param {(completion: Completion) => void} choose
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
    const offers = found.map((one) =>
      h(
        "button",
        { type: "button", onclick: () => choose(one) },
        h("span", "muted", t.field(one.field)),
        " ",
        h("b", {}, one.value),
        " ",
        h("span", "muted", t("number", { n: one.count })),
      ),
    );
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

    /**
     * A failure is not worth a message: the hits are there.
     * @param {Index} index
     * @param {string} text
     * @param {SuggestOptions & { signal: AbortSignal }} options
     */
    async offer(index, text, options) {
      if (scoped) return;
      const found = await index.suggest?.(text, { ...options, limit: LIMIT }).catch(() => []);
      if (!options.signal.aborted) show(found ?? [], text);
    },
  };
}
