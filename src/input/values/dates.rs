//! Years, months and days, from dates of any layout.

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

/// The year of a date, then its month and its day as far as they are beyond doubt.
pub fn parts(date: &str) -> Option<Vec<i64>> {
    let (year, converted) = (year_of(date)?, from_number(date));
    let date = converted.as_deref().unwrap_or(date).trim();
    let rest = if let Some(found) =
        pattern!(r"^[0-9]{4}[-/.年] ?([0-9]{1,2})(?:[-/.月] ?([0-9]{1,2})(?:[^0-9]|$)|[^0-9]|$)").captures(date)
    {
        month_and_day(&found[1], found.get(2).map(|day| day.as_str()))
    } else if let Some(found) = pattern!(r"^([0-9]{1,2})([-/.])([0-9]{1,2})[-/.][0-9]{2}").captures(date) {
        // 3/4/2019 is in March or in April. With points, the day comes first.
        let is_day = |text: &str| text.parse().is_ok_and(|number: u8| number > 12);
        match (&found[1], &found[3]) {
            (day, month) if is_day(day) || &found[2] == "." || day == month => month_and_day(month, Some(day)),
            (month, day) if is_day(day) => month_and_day(month, Some(day)),
            _ => Vec::new(),
        }
    } else if date.contains(char::is_alphabetic) {
        // Where the year has two digits, it could be taken for the day.
        month_and_day(date, year_in(date).is_none().then_some(""))
    } else {
        Vec::new()
    };
    Some([vec![year], rest].concat())
}

/// A month by its number or its English name, and the day that is given apart or stands beside the name.
pub fn month_and_day(month: &str, day: Option<&str>) -> Vec<i64> {
    const MONTHS: &str = "janfebmaraprmayjunjulaugsepoctnovdec";
    let named = pattern!(
        r"(?i-u)(?:\b([0-9]{1,2})(?:st|nd|rd|th)?[-. ~]*|\b)(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?:[. ~]*([0-9]{1,2})(?:[a-z]{2})?\b)?"
    );
    let found = named.captures(month);
    let by_name = found.as_ref().and_then(|found| Some(MONTHS.find(&found[2].to_lowercase())? as i64 / 3 + 1));
    let month = by_name.or_else(|| month.trim().parse().ok()).filter(|month| (1..=12).contains(month));
    let beside = found.and_then(|found| found.get(1).or(found.get(3))).map(|day| day.as_str());
    let day = day.or(beside).and_then(|day| day.trim().parse().ok()).filter(|day| (1..=31).contains(day));
    month.into_iter().chain(month.and(day)).collect()
}
