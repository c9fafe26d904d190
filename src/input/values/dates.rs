//! Years, from dates of any layout.

use crate::input::words::pattern;
use calamine::{ExcelDateTime, ExcelDateTimeType};

/// A year that is written in full, anywhere in a text.
pub fn year_in(text: &str) -> Option<i64> {
    pattern!(r"(?:^|[^0-9])(1[5-9][0-9]{2}|2[01][0-9]{2})(?:[0-9]{4})?(?:[^0-9]|$)").captures(text)?[1].parse().ok()
}

/// The year of a value that is known to be a date or a year, which may then be a number or have two digits.
pub fn year_of(date: &str) -> Option<i64> {
    year_in(from_number(date).as_deref().unwrap_or(date)).or_else(|| short_year(date))
}

/// The year of `19`, `'19`, `Jun-19`, `6/21/19` or `98-06-21`: between 1950 and 2049.
pub fn short_year(date: &str) -> Option<i64> {
    let layouts = pattern!(
        r"(?x)^(?: (3[2-9]|[4-9][0-9]) [-/.] [0-9]{1,2} [-/.] [0-9]{1,2}
            | (?: ['’]? | [0-9]{1,2} [-/.] [0-9]{1,2} [-/.] | (?:[0-9]{1,2} [-/.\ ]+)? \p{L}{3,9} \.? (?:[-/]|\ ['’])
                | (?:\p{L}{3},\ )? [0-9]{1,2} \.? \ \p{L}{3,9} \.? \  | \p{L}{3,9} \.? \ [0-9]{1,2} , \  ) ([0-9]{2})
          ) (?: $ | \.0$ | ,? \ [0-9]{1,2}: )"
    );
    let found = layouts.captures(date.trim()).filter(|_| year_in(date).is_none())?;
    let year: i64 = found.get(1).or(found.get(2))?.as_str().parse().ok()?;
    Some(year + if year < 50 { 2000 } else { 1900 })
}

/// A spreadsheet's serial number, or Unix time in seconds or milliseconds, as an ISO date.
pub fn from_number(text: &str) -> Option<String> {
    const UNIX_EPOCH: f64 = 25_569.0;
    let days = match text.trim().parse::<f64>().ok()? {
        days @ 10_000.0..73_000.0 => days,
        seconds @ 1e8..4e9 => UNIX_EPOCH + seconds / 86_400.0,
        milliseconds @ 1e11..4e12 => UNIX_EPOCH + milliseconds / 86_400_000.0,
        _ => return None,
    };
    let (year, month, day, ..) = ExcelDateTime::new(days, ExcelDateTimeType::DateTime, false).to_ymd_hms_milli();
    Some(format!("{year}-{month:02}-{day:02}"))
}
