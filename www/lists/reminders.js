// What the reading list asks of the reader, at the foot of the screen: a backup, or a look at entries in doubt.

import { button, h } from "../common/dom.js";
import { review } from "./review.js";
import { dress } from "./ui.js";

/** The work that is worth a backup, in decisions. */
const WORTH = 10;
/** A note is as much work as this many. */
const NOTE = 3;

/** @param {import("../explorer/types.js").App} app @returns {() => void} brings them up to date */
export function reminders(app) {
  const t = dress(app);
  const { list, safekeeping } = app;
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
  const backup = reminder("reminder", h("p", {}, t("backUpHint")), "backUpNow", safekeeping.backUp, safekeeping.settle);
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

  function reflect() {
    const since = safekeeping.settledAt();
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
  return reflect;
}
