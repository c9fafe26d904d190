//! Time zones as programmes name them.

use crate::input::words::{list, pattern};
use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};

/// The zone of "Europe/Rome", "-03:00", "Orlando, UTC-4" or an abbreviation that has one meaning.
pub fn named(text: &str) -> Option<TimeZone> {
    let text = text.trim().replace('−', "-");
    let abbreviated = list("zones")
        .split(' ')
        .find_map(|entry| entry.strip_prefix(&text).filter(|rest| rest.starts_with(['+', '-'])));
    let offset =
        pattern!(r"(?:^|(?:UTC|GMT) ?)([+-])([0-9]{1,2}):?([0-9]{2})?\)?$").captures(abbreviated.unwrap_or(&text));
    let Some(offset) = offset else {
        return TimeZone::get(&text.replace(' ', "_")).ok().filter(|_| text.contains('/'));
    };
    let number = |group| offset.get(group).and_then(|digits| digits.as_str().parse::<i32>().ok()).unwrap_or(0);
    let seconds = (number(2) * 60 + number(3)) * if &offset[1] == "-" { -60 } else { 60 };
    Offset::from_seconds(seconds).ok().map(TimeZone::fixed)
}

/// Whether a text is what the venue calls its time in winter or in summer. People write "EST" all year.
pub fn is_venues(text: &str, venue: &TimeZone, year: i16) -> bool {
    let is_called = |month| {
        let moment = format!("{year:04}-{month}-15T12:00Z").parse::<Timestamp>();
        moment.is_ok_and(|moment| venue.to_offset_info(moment).abbreviation() == text)
    };
    text.starts_with(char::is_alphabetic) && !["UTC", "GMT"].contains(&text) && ["01", "07"].into_iter().any(is_called)
}
