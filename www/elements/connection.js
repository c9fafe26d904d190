// An element's connection to its index.

import { load } from "../common/load.js";

/** @import { Index } from "../common/types.js" */

/** @param {HTMLElement & { preload: "none" | "auto" | "all" }} host */
export function connection(host) {
  /** @type {{ index: Promise<Index>, opening: AbortController } | undefined} */
  let current;

  return {
    /** Opens the index on first use, and again after a failure. */
    open() {
      if (current) return current.index;
      const opening = new AbortController();
      const index = load(() => import("papersift-client"), "papersift.js").then(({ open }) => {
        opening.signal.throwIfAborted();
        return open(host.getAttribute("src") || undefined, { signal: opening.signal, preload: host.preload });
      });
      current = { index, opening };
      index.catch(() => {
        if (current?.index === index) current = undefined;
      });
      return index;
    },

    close() {
      current?.opening.abort();
      current?.index.then((index) => index.close()).catch(() => {});
      current = undefined;
    },
  };
}
