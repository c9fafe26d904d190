// The `shortcut` attribute: a chord such as "mod+k", or else "/".

import { claim, isTyped } from "../common/keyboard.js";

const isApple = () => /Mac/.test(navigator.platform + navigator.userAgent);

/** The modifiers and then the key, if the shortcut is a chord. @param {Element} host */
export const chordOf = (host) => host.getAttribute("shortcut")?.toLowerCase().match(/.+\+.+/)?.[0].split("+");

/** The keys as the reader's platform writes them, and as `aria-keyshortcuts` does. @param {Element} host */
export function shortcutNames(host) {
  const keys = chordOf(host) ?? (host.hasAttribute("shortcut") ? ["/"] : []);
  const spoken = keys
    .map((key) => (key === "mod" ? (isApple() ? "Meta" : "Ctrl") : key.replace(/./, (first) => first.toUpperCase())))
    .join("+");
  return { shown: spoken.replace("Meta+", "⌘").replaceAll("+", " "), spoken: spoken.replace("Ctrl", "Control") };
}

/** @param {Element} host @param {AbortSignal} signal @param {() => void} act */
export function listenToChord(host, signal, act) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const keys = chordOf(host);
    const key = keys?.pop();
    // In a field on a Mac, Ctrl with a letter edits the text.
    const mod = event.metaKey || (isApple() && isTyped(event)) ? "meta" : "ctrl";
    const isHeld = (/** @type {string} */ name) =>
      Reflect.get(event, name + "Key") === keys?.some((wanted) => (wanted === "mod" ? mod : wanted) === name);
    // With Option, or in another alphabet, only its place tells the key.
    const pressed = /^[!-~]/.test(event.key) ? event.key : event.code?.replace("Key", "");
    if (pressed?.toLowerCase() !== key || !["ctrl", "meta", "alt", "shift"].every(isHeld)) return;
    claim(event);
    act();
  }
  addEventListener("keydown", onKey, { signal, capture: true });
}
