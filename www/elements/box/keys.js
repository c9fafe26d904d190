// The box's keys: the arrows, Enter, Escape, and "/" anywhere on the page.

import { claim, isComposing, isFreeKey, isModified } from "../../common/keyboard.js";
import { chordKey } from "../shortcut.js";

/** @import { Opener, Panel, Parts, Searches } from "./types.js" */

/** @param {Parts} parts @param {Panel} panel @param {Searches} search @param {Opener} opener */
export function listenToKeys(
  { host, frame, signal, input, list },
  panel,
  search,
  { open, openOnceAnswered, closePaper },
) {
  const { results } = panel;

  /** @param {number} step */
  function move(step) {
    search.awaited = undefined;
    search.toggle(true);
    const { length } = list.options;
    // The end of what has arrived is not the end of the list.
    const waits = list.active + step === length && (search.request.more || !search.request.answered);
    if (length && !results.hidden && !waits) list.activate((Math.max(list.active, -step) + step + length) % length);
    if (list.active >= length - 2) search.loadMore();
  }

  /** Opens the hit that the reader sees as active, whatever is on its way. @param {boolean} elsewhere */
  function enter(elsewhere) {
    const option = list.options[list.active];
    if (!panel.wanted) search.toggle(true);
    else if (option?.hit) open(option, elsewhere);
    else if (option) openOnceAnswered(option, elsewhere);
    else if (search.retry) search.retry();
    else if (list.lostActive) list.activate(0);
    // Enter right after the last letter means the best hit for the whole text.
    else if (!search.request.answered) openOnceAnswered(undefined, elsewhere);
    else if (!results.hidden) open(list.options[0], elsewhere);
  }

  frame.addEventListener("keydown", (event) => {
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      if (results.hidden) closePaper();
      else if (!panel.element.hidden) {
        input.focus();
        search.toggle(false);
      } else if (input.value) search.setQuery("");
      else return;
    } else if (event.target !== input) return;
    else if (step) move(step);
    else if (event.key === "Enter") enter(isModified(event));
    else return;
    claim(event);
  });
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "/" || !host.hasAttribute("shortcut") || chordKey(host) || !isFreeKey(event)) return;
      claim(event);
      host.focus();
      input.select();
    },
    { signal, capture: true },
  );
}
