// What the reading list asks for: lasting storage, a backup, and a look at entries in doubt. Browsers clear a site's
// storage: Safari after seven days without a visit, the others when space runs short.

import { button, h } from "../common/dom.js";
import { backUp } from "../explorer/reading-list/backup.js";
import { readStored, writeStored } from "../explorer/reading-list/storage.js";
import { review } from "./review.js";
import { dress } from "./ui.js";

/** The work that is worth a backup, in decisions. */
const WORTH = 10;
/** A note is as much work as this many. */
const NOTE = 3;

/** @param {import("../explorer/types.js").App} app */
function safekeeping(app) {
  const t = dress(app);
  const { list } = app;
  const key = "backed-up:" + list.key;
  let settledAt = -1;
  let asked = false;
  let putOff = false;
  /** @param {string} part @param {HTMLElement} text @param {string} label @param {() => void} act @param {() => void} decline */
  const reminder = (part, text, label, act, decline) =>
    h(
      "div",
      { class: "toast reminder", part, hidden: true },
      text,
      button(t(label), act, { class: "link" }),
      button(t("notNow"), decline, { class: "link" }),
    );
  const backup = reminder("reminder", h("p", {}, t("backUpHint")), "backUpNow", () => backUp(app), settle);
  const count = h("p");
  const question = reminder(
    "review",
    count,
    "review",
    () => app.attempt(() => review(app)),
    () => ((putOff = true), reflect()),
  );
  app.page.toasts.append(backup, question);

  /** @param {HTMLElement} element @param {boolean} shown */
  function show(element, shown) {
    if (!shown && element.matches(":focus-within")) app.page.focusHeading();
    element.hidden = !shown;
  }

  /** Only later work counts toward the next reminder. */
  function settle() {
    settledAt = list.entries.reduce((last, { times }) => Math.max(last, ...times), 0);
    writeStored(key, String(settledAt));
    reflect();
  }

  /** Firefox puts the question to the reader, so it waits for a first edit. */
  function askForPersistence() {
    if (!asked) navigator.storage?.persist?.().catch(() => {});
    asked = true;
  }

  function reflect() {
    const since = Math.max(settledAt, +(readStored(key) ?? -1));
    let work = 0;
    for (const { mark, note, times } of list.entries) {
      work += (mark && times[0] > since ? 1 : 0) + (note && times[1] > since ? NOTE : 0);
    }
    // The longer the list, the rarer the reminder.
    show(backup, work >= Math.max(WORTH, list.entries.length / 2));
    const n = list.entries.filter(({ maybe }) => maybe?.length).length;
    count.textContent = t("unclearCount", { n });
    if (n && question.hidden && !putOff) app.announce(count.textContent);
    show(question, n > 0 && !putOff);
  }

  reflect();
  return { reflect, settle, askForPersistence };
}

/** @param {import("../explorer/types.js").App} app @param {boolean} [edited] by the reader, just now */
export function keepSafe(app, edited) {
  app.safekeeping ??= safekeeping(app);
  if (edited) app.safekeeping.askForPersistence();
}
