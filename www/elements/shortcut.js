// The `shortcut` attribute: "mod+" and a key, or else "/".

import { claim, isTyped } from "../common/keyboard.js";

/** The key that goes with Cmd or Ctrl, in upper case. @param {Element} host */
export const chordKey = (host) =>
  host
    .getAttribute("shortcut")
    ?.toUpperCase()
    .match(/^MOD\+(.)$/)?.[1];

/**
 * Listens for the chord, if the shortcut is one. Gives the keys as the reader's platform writes them, and as
 * `aria-keyshortcuts` does.
 * @param {Element} host
 * @param {AbortSignal} signal
 * @param {() => void} act
 */
export function shortcut(host, signal, act) {
  const key = chordKey(host);
  const isApple = /Mac/.test(navigator.platform + navigator.userAgent);
  if (!key) return host.hasAttribute("shortcut") ? ["/", "/"] : [];

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    // In a field on a Mac, Ctrl with a letter edits the text.
    const isHeld = event.metaKey || (event.ctrlKey && !(isApple && isTyped(event)));
    if (!isHeld || event.altKey || event.shiftKey) return;
    // In another alphabet, only its place tells the key.
    if (event.key > "~" ? event.code !== "Key" + key : event.key.toUpperCase() !== key) return;
    claim(event);
    act();
  }
  addEventListener("keydown", onKey, { signal, capture: true });
  return isApple ? ["⌘" + key, "Meta+" + key] : ["Ctrl " + key, "Control+" + key];
}
