// When and where, in words: in the venue's time, or on request in the reader's own.

import { button } from "../common/dom.js";
import { readStored, writeStored } from "../explorer/reading-list/storage.js";
import { clock, parseTime } from "./times.js";

/** @import { Translate } from "../common/types.js" */
/** @import { App } from "../explorer/types.js" */
/** @import { Item, Slot } from "./types.js" */

/** @param {App} app @param {Translate} t */
export function wording(app, t) {
  const key = app.list.key + ":own-time";
  const options = { own: readStored(key) === "on", years: false };
  let current = clock(t("locale"), options);
  /** @param {Partial<typeof options>} change */
  const adjust = (change) => (current = clock(t("locale"), Object.assign(options, change)));

  function toggleOwnTime() {
    adjust({ own: !options.own });
    writeStored(key, options.own ? "on" : "off");
    app.renderer.refresh();
  }

  /** "Board B12", unless the owner has named it so, or "Poster 7". @param {Slot} slot */
  const board = ({ board }) =>
    (board && (/^\p{L}{4,}\s|^\p{sc=Han}{2}/u.test(board) ? board : t("board", { board }))) || "";

  return {
    clock: () => current,
    board,
    /** @param {Slot} slot */
    where: (slot) => [slot.room, board(slot)].filter(Boolean).join(", "),
    /** @param {Slot} slot */
    isZoned: ({ start }) => !!parseTime(start)?.zoned,
    /** Days are given with their year where the programme has several. @param {string[]} days */
    fitTo: (days) => adjust({ years: new Set(days.map((day) => day.slice(0, 4))).size > 1 }),
    ownTimeChip: () =>
      button(t("ownTime"), toggleOwnTime, {
        class: "chip",
        "data-choice": "own",
        title: t("ownTimeHint"),
        "aria-pressed": options.own,
      }),

    /** "2 moved, 1 withdrawn". @param {Item[]} items */
    tally(items) {
      const kinds = Map.groupBy(items, ({ news }) => news?.kind);
      return [...kinds].map(([kind, { length }]) => t(kind + "Count", { n: length })).join(" · ");
    },
  };
}
