// Where the reader was, at each step of the history and in each list that they left. The address says what is
// listed; a place says all the rest, and outlives a reload in the tab's session storage.

import { listKey } from "./state.js";

/** @import { State } from "./state.js" */

/**
 * @typedef {object} Place
 * @property {string} list the `listKey` of the list
 * @property {number} length how many of its hits to load
 * @property {string[]} open the ids of the papers whose abstracts were open
 * @property {{ id: string, position: number, top: number }} [anchor] the first row in view, and its pixels from the top
 * @property {string} [current] the id of the paper that the keys acted on
 * @property {boolean} focused whether that had the focus
 */

const PREFIX = "papersift:place:";

/**
 * @param {() => string} step names the current entry of the history
 * @param {() => Place | undefined} locate undefined while the rows on show are not the current step's
 * @param {AbortSignal} signal
 */
export function places(step, locate, signal) {
  /** @type {Map<string, Place>} */
  const bySteps = new Map();
  /** @type {Map<string, Place>} */
  const byLists = new Map();

  function remember() {
    const place = locate();
    if (!place) return;
    byLists.set(place.list, place);
    if (step()) bySteps.set(step(), place);
  }

  function save() {
    remember();
    try {
      for (const [step, place] of bySteps) sessionStorage.setItem(PREFIX + step, JSON.stringify(place));
    } catch {
      // Where storage is denied, a reload goes to the open paper.
    }
  }

  /** @returns {Place | null | undefined} */
  function stored() {
    try {
      return JSON.parse(sessionStorage.getItem(PREFIX + step()) ?? "null");
    } catch {
      return null;
    }
  }

  // By the time that Back is heard of, the browser may have scrolled. So the place is noted on the way.
  addEventListener("scroll", remember, { signal, capture: true, passive: true });
  addEventListener("pagehide", save, { signal });
  // A phone may discard a tab that is out of sight, and say nothing.
  document.addEventListener("visibilitychange", () => document.hidden && save(), { signal });

  return {
    remember,
    /** @param {State} state */
    inList: (state) => byLists.get(listKey(state)),

    /** @param {State} state */
    atStep(state) {
      const place = bySteps.get(step()) ?? stored();
      return place?.list === listKey(state) ? place : undefined;
    },
  };
}
