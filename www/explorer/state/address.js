// Keeping the state in the address bar and the history.

import { formatState, parseState } from "./state.js";

/** @import { State } from "./state.js" */

/** A pause this long ends a bout of typing, and Back returns to what stood then. */
const PAUSE_MS = 1500;

/** The page's address with another state in it. @param {State} state */
export function urlFor(state) {
  const url = new URL(location.href);
  url.search = formatState(state, url.search);
  if (state.view !== "shared" && url.hash.startsWith("#list=")) url.hash = "";
  return url;
}

/**
 * @param {HTMLElement} host `url-state="off"` on it leaves the address alone
 * @param {AbortSignal} signal
 * @param {(state: State) => void} onTravel called after Back or Forward
 */
export function address(host, signal, onTravel) {
  const isOn = () => host.getAttribute("url-state") !== "off";
  let typed = { text: "", at: -Infinity };
  const endTyping = () => (typed.at = -Infinity);

  addEventListener(
    "popstate",
    () => {
      endTyping();
      if (isOn()) onTravel(parseState(location.search));
    },
    { signal },
  );

  return {
    endTyping,
    read: () => (isOn() ? parseState(location.search) : undefined),

    /** @param {State} state @param {"push" | "replace" | "type"} how */
    write(state, how) {
      const now = performance.now();
      const continues = state.q.startsWith(typed.text) || typed.text.startsWith(state.q);
      const replace = how === "replace" || (how === "type" && continues && now - typed.at < PAUSE_MS);
      typed = { text: state.q, at: how === "type" ? now : -Infinity };
      const url = urlFor(state);
      if (!isOn() || url.href === location.href) return;
      try {
        history[replace ? "replaceState" : "pushState"](history.state, "", url);
      } catch {
        // Browsers refuse in some sandboxed frames, and when keys come very fast. The search goes on.
      }
    },
  };
}
