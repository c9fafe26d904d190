// The times of slots. A time is a day, a local time, or the venue's time with its offset from UTC.

/** @import { Slot } from "./types.js" */

const TIME = /^(\d{4}-\d\d-\d\d)(?:(T\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

/**
 * @typedef {object} Time
 * @property {string} day at the venue
 * @property {number} wall what the venue's clocks show, read as UTC
 * @property {number} [instant] absent for a day alone. A local time is taken for the reader's, who is at the venue
 * @property {boolean} zoned
 */

/** @param {string | undefined} text @returns {Time | undefined} */
export function parseTime(text = "") {
  const [, day, clock, offset] = TIME.exec(text) ?? [];
  const wall = Date.parse(day + (clock ?? "T00:00") + "Z");
  if (!day || Number.isNaN(wall + Date.parse(text))) return;
  return { day, wall, instant: clock ? Date.parse(text) : undefined, zoned: !!offset };
}

/** @type {WeakMap<Slot, { from: number, to: number } | undefined>} Each slot of a schedule is held against every other. */
const spans = new WeakMap();

/** The instants at which a slot begins and ends. Without an end it takes no time. @param {Slot} slot */
export function spanOf(slot) {
  if (!spans.has(slot)) {
    const [from, to] = [slot.start, slot.end].map((text) => parseTime(text)?.instant);
    spans.set(slot, from === undefined ? undefined : { from, to: Math.max(to ?? from, from) });
  }
  return spans.get(slot);
}

/** @param {Slot} slot @param {number} now */
export function isOn(slot, now) {
  const span = spanOf(slot);
  return !!span && span.from <= now && now < span.to;
}

/**
 * Writes times as the venue's clocks show them, or with `own` as the reader's do.
 * @param {string} locale
 * @param {{ own: boolean, years: boolean }} options `years` adds the year to each day
 */
export function clock(locale, { own, years }) {
  /** @param {Intl.DateTimeFormatOptions} options */
  const format = (options) => new Intl.DateTimeFormat(locale, { timeZone: "UTC", hourCycle: "h23", ...options });
  const days = format({ weekday: "short", day: "numeric", month: "short", year: years ? "numeric" : undefined });
  const hours = format({ hour: "2-digit", minute: "2-digit" });
  const zones = format({ timeZone: undefined, timeZoneName: "short" });

  /** @param {Time} time */
  const isShifted = (time) => own && time.zoned;
  /** @param {Time} time */
  const wallOf = (time) => {
    const instant = Number(time.instant);
    return isShifted(time) ? instant - new Date(instant).getTimezoneOffset() * 60_000 : time.wall;
  };
  /** @param {Time} time */
  const dayOf = (time) => new Date(wallOf(time)).toISOString().slice(0, 10);

  return {
    /** The day on which a slot is listed, or else the empty string. @param {Slot} slot */
    dayOf({ start }) {
      const time = parseTime(start);
      return time ? dayOf(time) : "";
    },

    /** "Thu 23 Apr". @param {string} day */
    day(day) {
      const time = parseTime(day);
      return time ? days.format(time.wall) : day;
    },

    /** "Thu 23 Apr, 10:30–13:00". A start that is no time is given as it stands. @param {Slot} slot */
    when({ start = "", end }, withDay = true) {
      const [from, to] = [parseTime(start), parseTime(end)];
      if (!from) return start;
      /** @param {Time} time @param {boolean} dated */
      const text = (time, dated) =>
        [dated && days.format(wallOf(time)), time.instant !== undefined && hours.format(wallOf(time))]
          .filter(Boolean)
          .join(", ");
      const span = [text(from, withDay), to && end !== start && text(to, dayOf(to) !== dayOf(from))];
      const zone = isShifted(from) && zones.formatToParts(from.instant).find(({ type }) => type === "timeZoneName");
      return span.filter(Boolean).join("–") + (zone ? " " + zone.value : "");
    },
  };
}
