// Keeping the page in step with the reading list, whichever tab edits it.

import { isShelf } from "../results/sources.js";
import { titleKey } from "./matching.js";

/** @param {import("../types.js").App} app */
export function watchList({ list, nav, results, renderer, page, safekeeping, root, signal }) {
  /** @param {string} [id] */
  function reflect(id) {
    results.reflect(id);
    renderer.redrawShelf();
    page.reflectList();
    safekeeping.reflect();
  }

  /** Takes up another tab's edits. @param {StorageEvent} [event] */
  function sync(event) {
    // By title, since two sites that share a list may each have their own id for a paper.
    const shelved = () => (isShelf(nav.state) ? list.shelf(nav.state.view) : []).map(({ title }) => titleKey(title));
    const before = String(shelved().sort());
    if (!list.sync(event)) return;
    reflect();
    if (before !== String(shelved().sort()) && !root.activeElement?.matches("textarea")) renderer.refresh();
  }

  list.sync();
  list.onChange = (id) => {
    reflect(id);
    if (id) safekeeping.askForPersistence();
  };
  addEventListener("storage", sync, { signal });
  // A page that was kept for Back heard of no edits meanwhile.
  addEventListener("pageshow", () => sync(), { signal });
  reflect();
}
