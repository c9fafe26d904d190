// Keeping the page in step with the reading list, whichever tab edits it.

import { button, h } from "../../common/dom.js";
import { isOwn } from "../state/state.js";
import { titleKey } from "./entry.js";

/** @param {import("../types.js").App} app */
export function watchList(app) {
  const { t, list, nav, results, renderer, page, safekeeping, root, signal } = app;
  let putOff = false;
  const count = h("p", { role: "status" });
  const question = h(
    "div",
    { class: "toast reminder", part: "review" },
    count,
    button(t("review"), () => app.review(), { class: "link" }),
    button(t("notNow"), () => ((putOff = true), page.focusHeading(), reflect()), { class: "link" }),
  );
  page.toasts.append(question);

  /** @param {string} [id] */
  function reflect(id) {
    const n = list.entries.filter(({ maybe }) => maybe?.length).length;
    question.hidden = putOff || !n;
    count.textContent = t("unclearCount", { n });
    results.reflect(id);
    renderer.followEdit();
    page.reflectList();
    safekeeping.reflect();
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
    if (!id) return;
    safekeeping.askForPersistence();
    // If this fails, the list's next check makes up for it.
    app
      .connect()
      .then((index) => list.complete(index, id))
      .catch(() => {});
  };
  addEventListener("storage", sync, { signal });
  // A page that was kept for Back heard of no edits meanwhile.
  addEventListener("pageshow", () => sync(), { signal });
  reflect();
}
