// Browsers clear a site's storage: Safari after seven days without a visit, the others when space runs short.

import { download } from "../../common/download.js";
import { BACKED_UP, formatList } from "../../common/saved-list.js";
import { readStored, writeStored } from "./storage.js";

/** @param {import("../types.js").App} app */
export function safekeeping(app) {
  const { list } = app;
  const key = "backed-up:" + list.key;
  let asked = false;
  let settledAt = -1;

  /** Only later work counts toward the next reminder. */
  function settle() {
    settledAt = list.entries.reduce((last, { times }) => Math.max(last, ...times), 0);
    writeStored(key, String(settledAt));
    app.remind?.();
  }

  return {
    settle,
    settledAt: () => Math.max(settledAt, +(readStored(key) ?? -1)),

    /** Needs no request, as the site may be out of reach just when it matters. */
    backUp() {
      download("reading-list.json", new Blob([formatList(list.entries, BACKED_UP)], { type: "application/json" }));
      settle();
    },

    /** Firefox puts the question to the reader, so it waits for a first edit. */
    askForPersistence() {
      if (!asked) navigator.storage?.persist?.().catch(() => {});
      asked = true;
    },
  };
}
