// The box in the session history: its query outlives a visit to a hit, and on a phone Back closes its panel.

import { entryValue, writeEntry } from "../../common/history.js";

/** Where the panel covers the page, and so feels like one. */
const PHONE = "(pointer: coarse), (width < 40em)";

/**
 * @typedef {object} Saved
 * @property {string} [query]
 * @property {boolean} [open] the panel was showing
 * @property {"under" | "panel"} [layer] of the two entries that an opened panel makes of one
 */

/**
 * @param {HTMLElement} host `url-state="off"` on it leaves the history alone
 * @param {AbortSignal} signal
 * @param {(open: boolean) => void} onTravel Back has closed the panel, or Forward has opened it
 */
export function boxHistory(host, signal, onTravel) {
  const name = "box:" + (host.id || [...document.querySelectorAll(host.localName)].indexOf(host));
  const isOn = () => host.getAttribute("url-state") !== "off";
  /** @returns {Saved} */
  const read = () => (isOn() && entryValue(name)) || {};
  let last = { ...read(), href: location.href };

  /** @param {Saved} change @param {boolean} [push] */
  function write(change, push) {
    if (isOn()) writeEntry({ [name]: { ...read(), ...change } }, push);
    last = { ...read(), href: location.href };
  }

  addEventListener(
    "popstate",
    () => {
      const left = last;
      last = { ...read(), href: location.href };
      if (left.layer === last.layer) return;
      // Taking the entry back when the panel closes would cancel a link that the same tap follows. So it stays,
      // and Back steps over it.
      if (last.layer === "under" && left.layer && !left.open && left.href === last.href) history.back();
      else onTravel(!!last.open);
    },
    { signal },
  );

  return {
    read,
    isPhone: () => matchMedia(PHONE).matches,

    /** @param {string} query @param {boolean} open */
    save(query, open) {
      const saved = read();
      if (open && saved.layer !== "panel" && matchMedia(PHONE).matches) {
        write({ query, open: false, layer: "under" });
        // Without the mark, Back could not tell this entry from another.
        if (last.layer) write({ open, layer: "panel" }, true);
      } else if (query !== (saved.query ?? "") || open !== !!saved.open) {
        write({ query, open });
      }
    },
  };
}
