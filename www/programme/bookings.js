// Following a starred paper's slots from one build to the next.

import { isSamePlace, isSameTime, share } from "./slots.js";

/** @import { Booking, Slot } from "./types.js" */

/** @param {Slot} one @param {Slot} other */
const isUnmoved = (one, other) => isSameTime(one, other) && isSamePlace(one, other);

/**
 * Slots have no ids. These are the signs that two are one presentation, the surest first.
 * @type {((one: Slot, other: Slot) => boolean)[]}
 */
const SIGNS = [
  isUnmoved,
  (one, other) => share(one, other, "session"),
  isSameTime,
  (one, other) => !one.board === !other.board,
  () => true,
];

/** @param {Slot[]} slots @returns {Booking[]} */
export const book = (slots) => slots.map((slot, number) => ({ slot, number, revision: 0 }));

/**
 * A paper's bookings, now that it has these slots.
 * @param {Booking[]} bookings
 * @param {Slot[]} slots
 * @returns {Booking[]}
 */
export function rebook(bookings, slots) {
  /** @type {Map<Booking, Slot>} */
  const found = new Map();
  const free = new Set(slots);
  const standingFirst = bookings.toSorted((one, other) => +!!one.withdrawn - +!!other.withdrawn);
  for (const fits of SIGNS) {
    for (const booking of standingFirst) {
      const slot = !found.has(booking) && [...free].find((slot) => fits(booking.slot, slot));
      if (slot && free.delete(slot)) found.set(booking, slot);
    }
  }
  // No booking is ever dropped, so no number is given out twice.
  const added = book([...free]).map(({ slot, number }) => ({
    slot,
    number: bookings.length + number,
    revision: 0,
    news: { kind: /** @type {const} */ ("added") },
  }));
  return [...bookings.map((booking) => revise(booking, found.get(booking))), ...added];
}

/**
 * The news is what differs from what the reader last saw, however many builds lie between.
 * @param {Booking} booking
 * @param {Slot | undefined} slot
 * @returns {Booking}
 */
function revise(booking, slot) {
  const standing = booking.withdrawn ? undefined : booking.slot;
  if (JSON.stringify(standing) === JSON.stringify(slot)) return booking;
  const seen = booking.news ? booking.news.was : standing;
  const isNews = seen && slot ? !isUnmoved(seen, slot) : seen !== slot;
  return {
    ...booking,
    slot: slot ?? booking.slot,
    revision: booking.revision + 1,
    withdrawn: !slot || undefined,
    news: isNews ? { kind: !slot ? "withdrawn" : seen ? "moved" : "added", was: seen } : undefined,
  };
}
