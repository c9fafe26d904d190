// <paper-explorer> until its own bundle has arrived.

import { fill, h } from "../common/dom.js";
import { load } from "../common/load.js";

/** @type {import("../common/types.js").View} */
export function explorerShell(context) {
  const { frame, signal } = context;
  /** @type {((query: string) => void) | undefined} */
  let search;

  async function start() {
    // The index opens while the bundle loads. The explorer asks again, and reports a failure.
    context.connect().catch(() => {});
    // The ready page's first screen is that of the plain address.
    fill(frame, h("slot", { name: location.search || "first" }, h("p", "waiting", context.translator()("loading"))));
    try {
      const { explorer } = await load(() => import("papersift-explorer"), "explorer.js");
      if (!signal.aborted) search = explorer(context);
    } catch (error) {
      fill(frame, context.failure(error, start));
      // There is no field yet in which Enter could try again.
      if (document.activeElement === document.body) frame.querySelector("button")?.focus({ preventScroll: true });
    }
  }

  frame.classList.add("page");
  start();
  return (query) => search?.(query);
}
