// Keeping the page in step with the reading list, whichever tab edits it.

import { lists } from "../lists.js";
import { isOwn } from "../state/state.js";
import { titleKey } from "./entry.js";

/** @import { App } from "../types.js" */

/** Checks the list, and sets up its reminders. What fails is tried again after the next edit or search. @param {App} app @param {boolean} [edited] */
export async function tend(app, edited) {
  if (!app.list.entries.length) return;
  try {
    const { keepSafe } = await lists();
    if (app.signal.aborted) return;
    keepSafe(app, edited);
    await app.list.check(await app.connect());
  } catch {
    // The list works as it is.
  }
}

/** @param {App} app */
export function watchList(app) {
  const { list, nav, results, renderer, page, root, signal } = app;

  /** @param {string} [id] */
  function reflect(id) {
    results.reflect(id);
    renderer.followEdit();
    page.reflectList();
    app.safekeeping?.reflect();
    app.programme?.reflect();
  }

  /** Takes up another tab's edits. @param {StorageEvent} [event] */
  function sync(event) {
    const { state } = nav;
    // By title, since two sites that share a list may each have their own id for a paper.
    const shelved = () =>
      (isOwn(state) ? list.shelf(state.aside ? state.view : "list") : []).map(({ title }) => titleKey(title));
    const before = String(shelved().sort());
    if (!list.sync(event)) return;
    reflect();
    if (before !== String(shelved().sort()) && !root.activeElement?.matches("textarea")) renderer.refresh(true);
  }

  list.sync();
  list.onChange = (id) => {
    reflect(id);
    // A new entry is still without its print.
    if (id) tend(app, true);
  };
  addEventListener("storage", sync, { signal });
  // A page that was kept for Back heard of no edits meanwhile.
  addEventListener("pageshow", () => sync(), { signal });
  reflect();
}
