// Reading, comparing and ordering slots.

import { spanOf } from "./times.js";

/** @import { Slot } from "./types.js" */

const KEYS = /** @type {const} */ (["start", "end", "session", "room", "board"]);

/** An owner's own JSON may hold anything under this name. @param {unknown} slots @returns {Slot[]} */
export function slotsOf(slots) {
  /** @param {any} slot */
  const known = (slot) =>
    KEYS.flatMap((key) => (["string", "number"].includes(typeof slot?.[key]) ? [[key, String(slot[key])]] : []));
  return (Array.isArray(slots) ? slots.map(known) : []).filter((keys) => keys.length).map(Object.fromEntries);
}

/** Whether both have this, and the same. @param {Slot} one @param {Slot} other @param {keyof Slot} key */
export const share = (one, other, key) => !!one[key] && one[key] === other[key];

/** The same instant may be written with another offset. @param {Slot} one @param {Slot} other */
export function isSameTime(one, other) {
  const [a, b] = [spanOf(one), spanOf(other)];
  return a && b ? a.from === b.from && a.to === b.to : one.start === other.start && one.end === other.end;
}

/** A session that is only renamed sends nobody elsewhere. @param {Slot} one @param {Slot} other */
export function isSamePlace(one, other) {
  return one.room === other.room && one.board === other.board && (!!one.room || one.session === other.session);
}

/**
 * Whether a reader must choose between two slots. Those of one session need no choice, nor do posters that hang
 * together, as the reader walks from one to the next.
 * @param {Slot} one
 * @param {Slot} other
 */
export function clash(one, other) {
  const [a, b] = [spanOf(one), spanOf(other)];
  if (!a || !b || !(a.from === b.from || (a.from < b.to && b.from < a.to))) return false;
  const [posters, oneRoom] = [!!(one.board && other.board), share(one, other, "room")];
  const oneSession = share(one, other, "session") && (oneRoom || posters || !one.room || !other.room);
  return !(oneSession || (posters && oneRoom) || (isSameTime(one, other) && (posters || oneRoom)));
}

/** "B9" comes before "B10". */
const { compare } = new Intl.Collator("en", { numeric: true });

/**
 * By day, time, board and room. A day alone comes first in its day, and what has no time comes last.
 * @param {(slot: Slot) => string} dayOf
 * @returns {(one: Slot, other: Slot) => number}
 */
export const inOrder = (dayOf) => (one, other) =>
  +!dayOf(one) - +!dayOf(other) ||
  compare(dayOf(one), dayOf(other)) ||
  (spanOf(one)?.from ?? -Infinity) - (spanOf(other)?.from ?? -Infinity) ||
  compare(one.board ?? "", other.board ?? "") ||
  compare(one.room ?? "", other.room ?? "");
