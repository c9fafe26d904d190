// What is on now, and next. The index has a column `slots`, whose values are the times of slots as "START/END".

import { spanOf } from "./times.js";

/** A slot with no end lasts until another begins, but no longer than this. */
const LONGEST_OPEN_MS = 60 * 60_000;

/** @param {string} value */
export function slotOf(value) {
  const [start, end] = value.split("/");
  return { start, end };
}

/**
 * Next is what begins before anything else that is to come has ended: the next talk in each room, say.
 * @param {string[]} values
 * @param {number} now
 * @returns {{ now: string[], next: string[] }} each in order of start
 */
export function nowAndNext(values, now) {
  const spans = values
    .flatMap((value) => {
      const span = spanOf(slotOf(value));
      return span ? { value, ...span } : [];
    })
    .sort((one, other) => one.from - other.from);
  for (const span of spans.filter(({ from, to }) => from === to)) {
    span.to = Math.min(span.from + LONGEST_OPEN_MS, spans.find(({ from }) => from > span.from)?.from ?? Infinity);
  }
  const coming = spans.filter(({ from }) => from > now);
  const firstEnd = coming.reduce((first, { to }) => Math.min(first, to), Infinity);
  return {
    now: spans.filter(({ from, to }) => from <= now && now < to).map(({ value }) => value),
    next: coming.filter(({ from }) => from < firstEnd).map(({ value }) => value),
  };
}
