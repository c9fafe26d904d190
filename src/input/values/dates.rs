//! Years, months and days, from dates of any layout.

use crate::input::words::pattern;
use jiff::Timestamp;
use jiff::fmt::strtime::{self, BrokenDownTime};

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
    let seconds = match text.trim().parse::<f64>().ok()? {
        days @ 10_000.0..73_000.0 => (days - UNIX_EPOCH) * 86_400.0,
        seconds @ 1e8..4e9 => seconds,
        milliseconds @ 1e11..4e12 => milliseconds / 1000.0,
        _ => return None,
    };
    Some(Timestamp::from_second(seconds.round() as i64).ok()?.strftime("%F").to_string())
}

/// The year of a date, then its month and its day as far as they are beyond doubt.
pub fn parts(date: &str) -> Option<Vec<i64>> {
    let (year, converted) = (year_of(date)?, from_number(date));
    let date = converted.as_deref().unwrap_or(date);
    let words = words(date);
    let read = |layout| read(&words, layout).as_ref().map(numbers);
    let rest = match (read("%d %m %Y"), read("%m %d %Y")) {
        // Where the year has two digits, it could be taken for the day.
        _ if words.iter().any(|word| is_month(word)) => {
            Some(month_and_day(date, year_in(date).is_none().then_some("")))
        }
        _ if words.first().is_some_and(|first| first.len() == 4) => read("%Y %m %d").or_else(|| read("%Y %m")),
        // 3/4/2019 is in March or in April. With points, the day comes first.
        (Some(one), Some(other)) => (one == other || date.contains(&format!("{}.", words[0]))).then_some(one),
        (one, other) => one.or(other),
    };
    Some([vec![year], rest.unwrap_or_default()].concat())
}

/// A month by its number or its English name, and the day that is given apart or stands beside the name.
pub fn month_and_day(month: &str, day: Option<&str>) -> Vec<i64> {
    let words = words(month);
    let named =
        (0..words.len()).find_map(|at| ["%d %b", "%b %d", "%b"].iter().find_map(|layout| read(&words[at..], layout)));
    let Some(mut time) = named.or_else(|| strtime::parse("%m", month.trim()).ok()) else { return Vec::new() };
    if let Some(day) = day {
        _ = time.set_day(strtime::parse("%d", day.trim()).ok().and_then(|time| time.day()));
    }
    numbers(&time)
}

/// The numbers in a date and the names of months, which are cut to three letters.
fn words(date: &str) -> Vec<&str> {
    let all =
        pattern!(r"([0-9]+)|([A-Za-z]{3})[A-Za-z]*").captures_iter(date).take(20).map(|word| word.extract::<1>().1[0]);
    all.filter(|word| word.starts_with(|c: char| c.is_ascii_digit()) || is_month(word)).collect()
}

fn is_month(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && strtime::parse("%b", word).is_ok()
}

/// The first words, if they have this layout.
fn read(words: &[&str], layout: &str) -> Option<BrokenDownTime> {
    strtime::parse(layout, words.get(..layout.split(' ').count())?.join(" ")).ok()
}

fn numbers(time: &BrokenDownTime) -> Vec<i64> {
    time.month().into_iter().chain(time.day()).map(i64::from).collect()
}
