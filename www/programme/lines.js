// The lines of a row that say when and where.

import { h } from "../common/dom.js";
import { isSameTime, slotsOf } from "./slots.js";
import { isOn, parseTime } from "./times.js";

/** @import { Shown, Translate } from "../common/types.js" */
/** @import { Item, Slot } from "./types.js" */

/**
 * @param {Translate} t
 * @param {ReturnType<typeof import("./wording.js").wording>} words
 * @param {(item: Item) => Item[]} clashesOf
 */
export function slotLines(t, words, clashesOf) {
  /** @param {Slot} slot @param {{ withDay?: boolean, withdrawn?: boolean }} [options] */
  function line(slot, { withDay, withdrawn } = {}) {
    const when = words.clock().when(slot, withDay);
    return h(
      "p",
      { class: withdrawn ? "slot off" : "slot", part: "slot" },
      !withdrawn && isOn(slot, Date.now()) && h("b", "flag now", t("now")),
      " ",
      when && (parseTime(slot.start) ? h("time", { datetime: slot.start }, when) : h("span", {}, when)),
      ...[slot.room, words.board(slot)].flatMap((text) => (text ? [" ", h("span", {}, text)] : [])),
      " ",
      slot.session !== slot.room && slot.session && h("span", slot.room ? "session muted" : "", slot.session),
    );
  }

  /** @param {string} kind @param {string} [detail] */
  const mark = (kind, detail) =>
    h("p", { class: "mark " + kind, part: kind }, h("b", "flag", t(kind)), " ", detail && h("span", {}, detail));

  /** @param {Item} item */
  function marks(item) {
    const { news, booking, slot, plan } = item;
    const was = news?.kind === "moved" && news.was;
    const before = was && [!isSameTime(was, slot) && words.clock().when(was), words.where(was) || was.session];
    const [rival, ...others] = clashesOf(item);
    return [
      (booking?.withdrawn || plan?.missing) && mark("withdrawn"),
      news?.kind === "added" && mark("added"),
      before && mark("moved", t("was", { slot: before.filter(Boolean).join(", ") })),
      rival && mark("clash", t(others.length ? "withSeveral" : "with", { title: rival.paper.title, n: others.length })),
    ];
  }

  /** A row of the schedule stands for one slot. @param {Shown & { item?: Item }} paper */
  return (paper) => {
    const { item } = paper;
    const lines = item
      ? [item.booking && line(item.slot, { withDay: false, withdrawn: item.booking.withdrawn }), ...marks(item)]
      : slotsOf(paper.fields.slots).map((slot) => line(slot));
    return lines.some(Boolean) && h("div", "slots", ...lines);
  };
}
