//! Settles when a slot starts and ends, from its own cells and the habits of its file.

use super::columns::Part;
use super::slot::Slot;
use super::written::{self, Clock, Day, Written};
use super::zones;
use crate::config::DateOrder;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use std::collections::BTreeSet;

/// The dates of one meeting lie within so many days.
const LONGEST_MEETING: i64 = 14;
/// On a clock of twelve hours, an earlier time is in the afternoon.
const EARLIEST: i64 = 7 * 60;
const HALF_DAY: i64 = 12 * 60;

/// What keeps a time from being sure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    Unreadable,
    NoDate,
    NoYear,
    OpenOrder,
    WrongWeekday,
    Afternoon,
    EndsBefore,
    UnknownZone,
    ClocksChange,
}

/// A slot's cells, read.
pub struct Cells {
    day: Option<Day>,
    weekday: Option<i8>,
    start: Option<Clock>,
    end_day: Option<Day>,
    end: Option<Clock>,
    duration: Option<i64>,
    zones: [Option<String>; 2],
    is_unreadable: bool,
}

impl Cells {
    /// `year` is the paper's.
    pub fn of(slot: &Slot, year: Option<i16>) -> Self {
        let mut is_unreadable = false;
        let mut read = |part, counts: bool| {
            let written = slot.get(part).map(|text| written::read(text, matches!(part, Part::Start | Part::End)));
            let is_empty = |it: &Written| it.days.is_empty() && it.clocks.is_empty() && it.weekday.is_none();
            is_unreadable |= counts && written.as_ref().is_some_and(|it| it.as_ref().is_none_or(is_empty));
            written.flatten().unwrap_or_default()
        };
        let has = |part| slot.get(part).is_some();
        let starts = [
            read(Part::Start, true),
            read(Part::Time, !has(Part::Start)),
            read(Part::Date, true),
            read(Part::Day, false),
        ];
        let ends = [read(Part::End, true), read(Part::EndDate, true)];
        let timed = starts.iter().find(|it| !it.clocks.is_empty());
        let dated = starts.iter().find(|it| !it.days.is_empty());
        let day = dated.map(|it| Day { year: it.days[0].year.or(year), ..it.days[0] });
        let end_day = ends.iter().find_map(|it| it.days.first()).or(dated.and_then(|it| it.days.get(1)));
        let duration = slot.get(Part::Duration).map(written::duration);
        let end = ends.iter().find_map(|it| it.clocks.first()).or(timed.and_then(|it| it.clocks.get(1))).copied();
        let zone = timed.and_then(|it| it.zone.as_deref()).or(slot.get(Part::Zone)).or(ends[0].zone.as_deref());
        Self {
            day,
            weekday: starts.iter().find_map(|it| it.weekday),
            start: timed.map(|it| it.clocks[0]),
            end_day: end_day.map(|end| Day { year: end.year.or(day.and_then(|day| day.year)), ..*end }),
            end,
            duration: duration.flatten(),
            zones: [zone, ends[0].zone.as_deref().or(zone)].map(|zone| zone.map(str::to_owned)),
            is_unreadable: is_unreadable || duration == Some(None) && end.is_none(),
        }
    }

    pub fn is_dated(&self) -> bool {
        self.day.is_some()
    }

    /// The minute of the day at which it starts.
    pub fn minute(&self) -> Option<i64> {
        self.start.map(|clock| clock.minutes)
    }
}

fn date_of(Day { year, month, day, is_open, .. }: Day, is_month_first: bool) -> Option<Date> {
    if is_open && is_month_first { Date::new(year?, day, month).ok() } else { Date::new(year?, month, day).ok() }
}

/// How one file writes its dates and times.
pub struct Habits {
    is_month_first: Option<bool>,
    /// It has times such as 14:30, so that 2:30 is at night.
    has_all_hours: bool,
}

impl Habits {
    pub fn of(all: &[&Cells], order: Option<DateOrder>) -> Self {
        let days = || all.iter().filter_map(|cells| Some((cells.day?, cells.weekday)));
        let fits = |is_month_first: bool| {
            days().all(|(day, weekday)| {
                let found = date_of(day, is_month_first).map(|date| date.weekday().to_monday_one_offset());
                day.is_month_first != Some(!is_month_first)
                    && (!day.is_open || found.zip(weekday).is_none_or(|(one, other)| one == other))
            })
        };
        let is_one_meeting = |is_month_first: bool| {
            let dates = BTreeSet::from_iter(days().filter_map(|(day, _)| date_of(day, is_month_first)));
            dates
                .first()
                .zip(dates.last())
                .is_some_and(|(first, last)| last.duration_since(*first).as_hours() <= LONGEST_MEETING * 24)
        };
        let only = |test: &dyn Fn(bool) -> bool| Some(test(true)).filter(|&fits| fits != test(false));
        let set = order.map(|order| order == DateOrder::Mdy);
        let clocks = all.iter().flat_map(|cells| [cells.start, cells.end]).flatten();
        Self {
            is_month_first: set.or_else(|| only(&fits)).or_else(|| only(&is_one_meeting).filter(|&order| fits(order))),
            has_all_hours: clocks.into_iter().any(|clock| clock.is_late),
        }
    }
}

/// A slot's times as they are published.
#[derive(Default)]
pub struct Times {
    pub start: Option<String>,
    pub end: Option<String>,
    /// For putting slots in order. A local time counts as one in UTC.
    pub instant: Option<Timestamp>,
    pub has_offset: bool,
    pub troubles: Vec<Trouble>,
}

impl Times {
    pub fn of(cells: &Cells, habits: &Habits, venue: Option<&TimeZone>) -> Self {
        let mut times = Self::default();
        let settled = times.settle(cells, habits, venue);
        times.troubles.extend(if cells.is_unreadable { Some(Trouble::Unreadable) } else { settled.err() });
        times
    }

    fn settle(&mut self, cells: &Cells, habits: &Habits, venue: Option<&TimeZone>) -> Result<(), Trouble> {
        let settled = |day: Day| match () {
            () if day.year.is_none() => Err(Trouble::NoYear),
            () if day.is_open && habits.is_month_first.is_none() => Err(Trouble::OpenOrder),
            () => date_of(day, habits.is_month_first == Some(true)).ok_or(Trouble::Unreadable),
        };
        let Some(day) = cells.day else { return cells.start.map_or(Ok(()), |_| Err(Trouble::NoDate)) };
        let date = settled(day)?;
        let is_wrong = cells.weekday.is_some_and(|weekday| weekday != date.weekday().to_monday_one_offset());
        self.troubles.extend(is_wrong.then_some(Trouble::WrongWeekday));
        let at = |date: Date, minutes| {
            DateTime::from(date).checked_add(SignedDuration::from_mins(minutes)).map_err(|_| Trouble::Unreadable)
        };
        let Some(clock) = cells.start else {
            (self.start, self.instant) = (Some(date.to_string()), TimeZone::UTC.to_timestamp(date.into()).ok());
            return Ok(());
        };
        let is_afternoon = clock.is_open && clock.minutes < EARLIEST && !habits.has_all_hours;
        self.troubles.extend(is_afternoon.then_some(Trouble::Afternoon));
        let minutes = clock.minutes + if is_afternoon { HALF_DAY } else { 0 };
        let zones = cells.zones.each_ref().map(|zone| self.zone(zone.as_deref(), venue, date.year()));
        let shown = |instant: Timestamp, zone: &Option<TimeZone>| match venue.or(zone.as_ref()) {
            Some(zone) => instant.to_zoned_datetime(zone.clone()).strftime("%FT%T%:z").to_string(),
            None => instant.strftime("%FT%T").to_string(),
        };
        let start = self.instant(at(date, minutes)?, &zones[0])?;
        (self.start, self.instant, self.has_offset) = (Some(shown(start, &zones[0])), Some(start), zones[0].is_some());
        let end = match (cells.end, cells.duration) {
            (Some(end), _) => {
                let end_date = cells.end_day.map(settled).transpose()?;
                // "11:30-1:00" ends after noon, and "22:00-01:00" on the next day.
                let is_before =
                    end.minutes < minutes && end_date.is_none_or(|end| end == date) && cells.zones[0] == cells.zones[1];
                let later = match () {
                    () if is_before && end.is_open && !habits.has_all_hours && end.minutes + HALF_DAY > minutes => {
                        HALF_DAY
                    }
                    () if is_before && end_date.is_none() && minutes - end.minutes > HALF_DAY => 2 * HALF_DAY,
                    () => 0,
                };
                self.instant(at(end_date.unwrap_or(date), end.minutes + later)?, &zones[1])?
            }
            (None, Some(minutes)) => {
                start.checked_add(SignedDuration::from_mins(minutes)).map_err(|_| Trouble::Unreadable)?
            }
            (None, None) => return Ok(()),
        };
        self.end = (end > start).then(|| shown(end, &zones[1]));
        if end < start { Err(Trouble::EndsBefore) } else { Ok(()) }
    }

    /// The zone that a time was written in.
    fn zone(&mut self, text: Option<&str>, venue: Option<&TimeZone>, year: i16) -> Option<TimeZone> {
        let Some(text) = text.filter(|text| !venue.is_some_and(|venue| zones::is_venues(text, venue, year))) else {
            return venue.cloned();
        };
        zones::named(text).or_else(|| {
            self.troubles.push(Trouble::UnknownZone);
            venue.cloned()
        })
    }

    fn instant(&mut self, time: DateTime, zone: &Option<TimeZone>) -> Result<Timestamp, Trouble> {
        let found = zone.as_ref().unwrap_or(&TimeZone::UTC).to_ambiguous_timestamp(time);
        self.troubles.extend(found.is_ambiguous().then_some(Trouble::ClocksChange));
        found.compatible().map_err(|_| Trouble::Unreadable)
    }
}
