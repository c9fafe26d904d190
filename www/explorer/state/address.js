// Keeping the state in the address bar and the history.

import { entryValue, writeEntry } from "../../common/history.js";
import { formatState, parseState } from "./state.js";

/** @import { Defaults, State } from "./state.js" */

/** A pause this long ends a bout of typing, and Back returns to what stood then. */
const PAUSE_MS = 1500;

/** @param {HTMLElement} host */
export const defaultsOf = (host) => ({ q: host.getAttribute("query") ?? "", sort: host.getAttribute("sort") ?? "" });

/** The page's address with another state in it. @param {State} state @param {Defaults} [defaults] */
export function urlFor(state, defaults) {
  const url = new URL(location.href);
  url.search = formatState(state, url.search, defaults);
  if (state.view !== "shared" && url.hash.startsWith("#list=")) url.hash = "";
  return url;
}

const newStep = () => Math.random().toString(36).slice(2);

/**
 * @param {HTMLElement} host `url-state="off"` on it leaves the address alone
 * @param {AbortSignal} signal
 * @param {(state: State) => void} onTravel called after Back or Forward
 */
export function address(host, signal, onTravel) {
  const isOn = () => host.getAttribute("url-state") !== "off";
  let typed = { text: "", at: -Infinity };
  const endTyping = () => (typed.at = -Infinity);
  let step = "";

  function enter() {
    if (!entryValue("step")) writeEntry({ step: newStep() });
    step = entryValue("step") ?? "";
  }

  if (isOn()) enter();
  addEventListener(
    "popstate",
    () => {
      endTyping();
      if (!isOn()) return;
      enter();
      onTravel(parseState(location.search, defaultsOf(host)));
    },
    { signal },
  );

  return {
    endTyping,
    read: () => (isOn() ? parseState(location.search, defaultsOf(host)) : undefined),
    /** Names the current entry of the history, also across a reload. Empty while the history is left alone. */
    step: () => step,

    /** @param {State} state @param {"push" | "replace" | "type"} how */
    write(state, how) {
      const now = performance.now();
      const continues = state.q.startsWith(typed.text) || typed.text.startsWith(state.q);
      const replace = how === "replace" || (how === "type" && continues && now - typed.at < PAUSE_MS);
      typed = { text: state.q, at: how === "type" ? now : -Infinity };
      const url = urlFor(state, defaultsOf(host));
      if (!isOn() || url.href === location.href) return;
      if (!replace) step = newStep();
      writeEntry({ step }, !replace, url);
    },
  };
}
