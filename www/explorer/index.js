// <paper-explorer>: the entry of its bundle, which puts its parts together.

import { adoptStyles } from "../common/dom.js";
import controls from "./controls.css";
import { exchange } from "./exchange.js";
import layout from "./layout.css";
import { page } from "./page.js";
import { storageKey } from "./reading-list/key.js";
import { ReadingList } from "./reading-list/reading-list.js";
import { readStored } from "./reading-list/storage.js";
import { triage } from "./reading-list/triage.js";
import { watchList } from "./reading-list/watch.js";
import { opener } from "./results/opener.js";
import { renderer } from "./results/renderer.js";
import { Results } from "./results/results.js";
import rows from "./results/rows.css";
import { navigation } from "./state/navigation.js";
import { STRINGS } from "./strings.js";

/** @type {import("../common/types.js").View} */
export function explorer(context) {
  const { host, signal, memory } = context;
  adoptStyles(context.root, controls + layout + rows);
  const own = host.triage === "off" ? "" : storageKey(host);
  // Without triage, the list has no key and stays empty.
  const key = host.triage === "auto" && readStored(own) === null ? "" : own;
  // Where storage is denied, the list in memory is the only one.
  const list = memory.list instanceof ReadingList && memory.list.key === key ? memory.list : new ReadingList(key);
  memory.list = list;

  /** @param {() => unknown} action */
  async function attempt(action) {
    try {
      await action();
    } catch (error) {
      const superseded = signal.aborted || /** @type {Error} */ (error).name === "AbortError";
      if (!superseded) app.page.complain(error, () => attempt(action));
    }
  }

  const app = /** @type {import("./types.js").App} */ ({ ...context });
  Object.assign(app, { t: context.translator(STRINGS), list, triaging: !!key, attempt });
  app.nav = navigation(app);
  app.results = new Results(app);
  app.opener = opener(app);
  app.page = page(app);
  app.triage = triage(app);
  app.renderer = renderer(app);
  // Groups are made by the lazy bundle, which then loads while the index opens.
  if (host.group) exchange().catch(() => {});
  watchList(app);
  app.nav.start();
  return app.nav.searchFor;
}
