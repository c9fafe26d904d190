// The schedule as an iCalendar file (RFC 5545).

import { parseTime } from "./times.js";

/** @import { Item, Slot } from "./types.js" */

/** Section 3.1. */
const LINE_OCTETS = 75;

/** Section 3.3.11, which allows no control character but the tab. @param {string} text */
const escaped = (text) =>
  text
    .replace(/[\\;,]/g, "\\$&")
    .replace(/\r\n?|\n/g, "\\n")
    .replace(/[^\P{Cc}\t]/gu, " ");

/** Never within a character. @param {string} line */
function folded(line) {
  const encoder = new TextEncoder();
  let [text, room] = ["", LINE_OCTETS];
  for (const character of line) {
    const { length } = encoder.encode(character);
    if (length > room) [text, room] = [text + "\r\n ", LINE_OCTETS - 1];
    text += character;
    room -= length;
  }
  return text + "\r\n";
}

/** "20260423T133000". @param {number} time */
const digits = (time) => new Date(time).toISOString().replace(/[-:]|\..*/g, "");

/** A date, a time in UTC, or a floating time, which is the same on every clock. @param {Slot} slot */
function times(slot) {
  const [start, end] = [parseTime(slot.start), parseTime(slot.end)];
  if (!start) return [];
  // Section 3.8.2.2: an end is of its start's kind, and after it. The last day is no part of an event.
  if (start.instant === undefined) {
    const date = (/** @type {number} */ time) => ";VALUE=DATE:" + digits(time).slice(0, 8);
    return ["DTSTART" + date(start.wall), end && end.day > start.day && "DTEND" + date(end.wall + 86_400_000)];
  }
  /** @param {typeof start} time */
  const written = (time) =>
    start.zoned
      ? digits(time.zoned ? Number(time.instant) : time.wall + Number(start.instant) - start.wall) + "Z"
      : digits(time.wall);
  const hasEnd = end?.instant !== undefined && written(end) > written(start);
  return ["DTSTART:" + written(start), hasEnd && "DTEND:" + written(end)];
}

/** A withdrawn slot is listed only to cancel the event that an earlier file made. @param {Item} item */
export const isEvent = ({ booking, slot }) =>
  !!booking && !!parseTime(slot.start) && (!booking.withdrawn || !!booking.exported);

/**
 * @param {Item[]} items those that are events
 * @param {object} options
 * @param {(slot: Slot) => string} options.where
 * @param {string} options.base what a paper's relative address is relative to
 * @param {number} options.now
 */
export function formatCalendar(items, { where, base, now }) {
  const events = items.flatMap(({ paper, plan, booking, slot }) => {
    const url = paper.url && URL.canParse(paper.url, base) ? new URL(paper.url, base).href : "";
    const link = /^https?:/.test(url) && url;
    const description = [slot.session, paper.authors.join(", "), link].filter(Boolean).join("\n");
    return [
      "BEGIN:VEVENT",
      `UID:${plan?.uid}-${booking?.number}@papersift`,
      `DTSTAMP:${digits(now)}Z`,
      "SEQUENCE:" + booking?.revision,
      ...times(slot),
      "SUMMARY:" + escaped(paper.title),
      where(slot) && "LOCATION:" + escaped(where(slot)),
      description && "DESCRIPTION:" + escaped(description),
      link && "URL:" + link,
      "STATUS:" + (booking?.withdrawn ? "CANCELLED" : "CONFIRMED"),
      "END:VEVENT",
    ];
  });
  const lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//papersift//schedule//EN", ...events, "END:VCALENDAR"];
  return lines.map((line) => (line ? folded(line) : "")).join("");
}
