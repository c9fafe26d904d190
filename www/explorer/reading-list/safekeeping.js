// Browsers clear a site's storage: Safari after seven days without a visit, the others when space runs short.

import { button, h } from "../../common/dom.js";
import { download } from "../../common/download.js";
import { BACKED_UP, formatList } from "../../common/saved-list.js";
import { readStored, writeStored } from "./storage.js";

/** @import { App } from "../types.js" */

/** The work that is worth a backup, in decisions. */
const WORTH = 10;
/** A note is as much work as this many. */
const NOTE = 3;

/** @param {App} app */
export function safekeeping(app) {
  const { t, list } = app;
  const key = "backed-up:" + list.key;
  let asked = false;
  let settledAt = -1;

  /** Only later work counts toward the next reminder. */
  function settle() {
    settledAt = list.entries.reduce((last, { times }) => Math.max(last, ...times), 0);
    writeStored(key, String(settledAt));
    if (element.matches(":focus-within")) app.page.focusHeading();
    reflect();
  }

  /** Needs no request, as the site may be out of reach just when it matters. */
  function backUp() {
    download("reading-list.json", new Blob([formatList(list.entries, BACKED_UP)], { type: "application/json" }));
    settle();
  }

  function reflect() {
    const since = Math.max(settledAt, +(readStored(key) ?? -1));
    let work = 0;
    for (const { mark, note, times } of list.entries) {
      work += (mark && times[0] > since ? 1 : 0) + (note && times[1] > since ? NOTE : 0);
    }
    // The longer the list, the rarer the reminder.
    element.hidden = work < Math.max(WORTH, list.entries.length / 2);
  }

  const element = h(
    "div",
    { class: "toast reminder", part: "reminder", hidden: true },
    h("p", {}, t("backUpHint")),
    button(t("backUpNow"), backUp, { class: "link" }),
    button(t("notNow"), settle, { class: "link" }),
  );

  return {
    element,
    reflect,
    backUp,

    /** Firefox puts the question to the reader, so it waits for a first edit. */
    askForPersistence() {
      if (!asked) navigator.storage?.persist?.().catch(() => {});
      asked = true;
    },
  };
}
