// The box in the session history: its query and the reader's place outlive a visit to a hit, and on a phone Back closes
// first an open paper and then the panel.

import { entryValue, writeEntry } from "../../common/history.js";

/** Where the panel covers the page, and so feels like one. */
const PHONE = "(pointer: coarse), (width < 40em)";
/** The entries that the box makes of one. */
const UNDER = 1;
const PANEL = 2;
const PAPER = 3;

/**
 * @typedef {object} Saved
 * @property {string} [query]
 * @property {boolean} [open] the panel was showing
 * @property {import("./hit-list.js").Place} [place] of the hit that was chosen last
 * @property {string} [paper] the id of the one that was open in the panel
 * @property {number} [layer]
 */

/**
 * @param {HTMLElement} host `url-state="off"` on it leaves the history alone
 * @param {AbortSignal} signal
 * @param {(saved: Saved) => void} onTravel Back or Forward has gone to another layer
 */
export function boxHistory(host, signal, onTravel) {
  const name = "box:" + (host.id || [...document.querySelectorAll(host.localName)].indexOf(host));
  const isOn = () => host.getAttribute("url-state") !== "off";
  const isPhone = () => matchMedia(PHONE).matches;
  /** @returns {Saved} */
  const read = () => (isOn() && entryValue(name)) || {};
  const here = () => ({ layer: 0, ...read(), href: location.href });
  let last = here();

  /** @param {Saved} change @param {boolean} [push] */
  function write(change, push) {
    if (isOn()) writeEntry({ [name]: { ...read(), ...change } }, push);
    last = here();
  }

  addEventListener(
    "popstate",
    () => {
      const { layer, href, query, open, paper } = last;
      last = here();
      if (layer === last.layer) return;
      // Taking an entry back when its layer closes would cancel a link that the same tap follows. So it stays,
      // and Back steps over it.
      const hadClosed = !open || (layer === PAPER && !paper);
      if (hadClosed && last.layer && layer > last.layer && href === last.href) {
        write({ query, open });
        history.back();
      } else onTravel(last);
    },
    { signal },
  );

  return {
    read,
    write,
    isPhone,

    /** @param {string} query @param {boolean} open */
    save(query, open) {
      const { layer = 0, ...saved } = read();
      const place = query === saved.query ? saved.place : undefined;
      if (open && layer < PANEL && isPhone()) {
        write({ query, place, open: false, layer: UNDER });
        // Without the mark, Back could not tell this entry from another.
        if (last.layer) write({ open, layer: PANEL }, true);
      } else if (query !== (saved.query ?? "") || open !== !!saved.open) {
        write({ query, place, open });
      }
    },

    /** @param {string} [paper] without one, the hits are back */
    savePaper(paper) {
      const saved = read();
      if (paper && saved.layer === PANEL) write({ paper, layer: PAPER }, true);
      else if (paper !== saved.paper) write({ paper });
    },
  };
}
