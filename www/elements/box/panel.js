// What the box shows under its field: the hits, or in their place a paper, and any failure.

import { fill, h, set } from "../../common/dom.js";
import { correctionText, countText, didYouMean, expansionText } from "../../common/summary.js";
import { details } from "../details.js";
import { popup } from "./popup.js";

/** @param {import("./types.js").Parts} parts @param {HTMLElement} anchor */
export function boxPanel(parts, anchor) {
  const { host, root, isModal, input, list, history, suggestions, translator } = parts;
  const t = translator();
  // Focus stays in the field, as a combobox requires.
  const onmousedown = (/** @type {MouseEvent} */ event) => event.preventDefault();
  const summary = h("div", { class: "summary", part: "summary" });
  const [hints, trouble] = [h("div", "hints"), h("div", { onmousedown })];
  const aside = h("div", { class: "aside", tabindex: -1 });
  const seeAll = h("div");
  const results = h("div", { class: "results", onmousedown });
  fill(results, summary, hints, list.element, suggestions.element, seeAll);
  const element = h("div", { class: "panel", part: "panel" }, trouble, results, aside);
  // A popup would hang out of a dialog.
  const isInline = isModal || !!host.closest("dialog");

  /** @param {HTMLElement} part @param {HTMLElement} [content] */
  function replace(part, content) {
    if (part.contains(root.activeElement)) input.focus();
    fill(part, content);
  }

  return {
    element,
    results,
    hints,
    isInline,
    /** @type {(open: boolean) => void} */
    show: isInline ? (open) => (element.hidden = !open) : popup(element, anchor),
    /** What the hits on show were found for. */
    query: "",
    /** Whether the reader wants it open. Without a dialog of its own, it stays shut while it is empty. */
    wanted: false,
    /** @type {string[]} the summary of the hits on show */
    texts: [],

    /** Shows what there is to show. @param {string} [progress] the key of a text in place of the summary */
    reflect(progress) {
      fill(summary, ...(progress ? [t(progress)] : this.texts.map((text) => h("span", {}, text))));
      const open = this.wanted && (isModal || [summary, trouble, aside].some((part) => part.hasChildNodes()));
      const listed = list.options.length > 0;
      results.hidden = aside.hasChildNodes();
      list.element.hidden = !listed;
      set(list.element, { "aria-busy": !!progress });
      if (open === element.hidden && element.isConnected) history.save(input.value, open);
      this.show(open);
      set(input, { "aria-expanded": open && listed && !results.hidden });
      if (!open || results.hidden) list.activate(-1);
    },

    /** @param {HTMLElement} [failure] */
    setFailure: (failure) => replace(trouble, failure),

    /** @param {HTMLElement} [paper] without one, the hits return @param {string} [id] */
    showPaper(paper, id) {
      history.savePaper(id);
      replace(aside, paper);
      this.reflect();
    },

    /** @param {string} query @param {import("../../common/types.js").Preview} answer @param {(query: string) => void} revise */
    setAnswer(query, answer, revise) {
      const corrected = correctionText(t, query, answer.corrections);
      const expanded = expansionText(t, answer.expansions);
      const count = answer.total || !expanded ? countText(t, answer) : "";
      this.query = query;
      this.texts = [count, expanded, corrected || (answer.prose && !expanded ? t("prose") : "")].filter(Boolean);
      fill(hints, didYouMean(t, query, answer.suggestions, revise));
      list.show(answer.hits);
      if (!host.explorer) return;
      // The link is an extra, and its failure is not worth a message.
      details().then(
        ({ seeAllLink }) => this.query === query && fill(seeAll, seeAllLink(parts, query, answer)),
        () => {},
      );
    },

    /** The search for another text has failed, and the hits must not pass for its own. */
    markStale() {
      this.texts = list.options.length ? [t("stale", { query: this.query.trim() })] : [];
      fill(seeAll);
      fill(hints);
    },

    clear() {
      this.texts = [];
      list.show([]);
      fill(seeAll);
      fill(hints);
    },
  };
}
