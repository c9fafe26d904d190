//! Dates and times as people and spreadsheets write them, before anything that they leave open is settled.

use crate::input::words::{list, listed, pattern};
use jiff::SignedDuration;
use jiff::civil::{Date, date};
use regex::Captures;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug)]
pub struct Day {
    pub year: Option<i16>,
    pub month: i8,
    pub day: i8,
    /// It is like 4/5, and the month and the day may be the other way round.
    pub is_open: bool,
    /// It is like 4/23 or 23/4, and so shows whether its writer puts the month first.
    pub is_month_first: Option<bool>,
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// From midnight.
    pub minutes: i64,
    /// It is like 2:30, with no "pm" and no leading zero.
    pub is_open: bool,
    /// It is like 14:30, which no clock of twelve hours shows.
    pub is_late: bool,
}

/// All that one cell says. A range has two days or two clocks.
#[derive(Debug, Default)]
pub struct Written {
    pub days: Vec<Day>,
    /// From 1 for Monday.
    pub weekday: Option<i8>,
    pub clocks: Vec<Clock>,
    pub zone: Option<String>,
}

/// There is nothing if a digit is left over. In a column `of_hours`, a lone 9 is nine o'clock.
pub fn read(text: &str, of_hours: bool) -> Option<Written> {
    let mut text = text.trim().nfkc().take(200).collect::<String>();
    if let Some(written) = text.replace(',', ".").parse().ok().and_then(from_number) {
        return Some(written);
    }
    let zone = take_zone(&mut text);
    let text = pattern!(r"(?-u:\b)(?:12 )?noon").replace(&text.to_lowercase(), "12:00pm").into_owned();
    let mut text = pattern!(r"^(?:day|tag|jour|día|dia) ?[0-9]{1,2}(?:$|[ :,])").replace(&text, " ").into_owned();
    let days = Vec::from_iter(std::iter::from_fn(|| take_day(&mut text)).take(2));
    let is_weekday =
        |name: &str| text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2 && name.starts_with(word));
    let weekday = (1..)
        .zip("monday tuesday wednesday thursday friday saturday sunday".split(' '))
        .find(|(_, name)| is_weekday(name));
    Some(Written { days, weekday: weekday.map(|(number, _)| number), clocks: clocks(&text, of_hours)?, zone })
}

/// A spreadsheet's serial number or part of a day, or Unix time.
fn from_number(number: f64) -> Option<Written> {
    let (days, zone) = match number {
        0.0..1.0 | 30_000.0..73_000.0 => (number, None),
        1e9..4e9 => (number / 86_400.0 + 25_569.0, Some("UTC".into())),
        1e12..4e12 => (number / 86_400_000.0 + 25_569.0, Some("UTC".into())),
        _ => return None,
    };
    let minutes = (days * 1440.0).round() as i64;
    let day: Date = date(1899, 12, 30).checked_add(SignedDuration::from_hours(minutes / 1440 * 24)).ok()?;
    let day = Day { year: Some(day.year()), month: day.month(), day: day.day(), is_open: false, is_month_first: None };
    let clock = (minutes % 1440 > 0 || zone.is_some()).then_some(Clock {
        minutes: minutes % 1440,
        is_open: false,
        is_late: false,
    });
    Some(Written {
        days: Vec::from_iter((days >= 1.0).then_some(day)),
        weekday: None,
        clocks: Vec::from_iter(clock),
        zone,
    })
}

fn take_zone(text: &mut String) -> Option<String> {
    // The "-11:00" of "10:30-11:00" is no offset.
    let zones = pattern!(
        r"(?x) (?: (?:Z|[+-][0-9:]{4,5})? \[([A-Za-z]+/[A-Za-z_/-]+)\] | \ \(?([A-Z][a-z]+/[A-Z][A-Za-z_/-]+)\)?
        | \(?((?:UTC|GMT)\ ?(?:[+−-][0-9:]{1,5})?)\)? | [\ (]([A-Z]{1,3}T)\)? | (?:T|:[0-9]{2}:)[0-9:.]+\ ?(Z|[+-][0-9]{2}(?::?[0-9]{2})?)
        | :[0-9]{2}\ ?(Z|\+[0-9]{2}:?[0-9]{2}|\ -[01][0-9][03]0) | ^[0-9-]{10}\ [12][0-9]:[0-9]{2}(-0[0-9]:[03]0) ) $"
    );
    let found = zones.captures(text)?;
    let (group, zone) = found.iter().enumerate().skip(1).find_map(|(group, zone)| Some((group, zone?)))?;
    if listed("SAT OCT SEPT", zone.as_str()) {
        return None;
    }
    let (end, zone) =
        (if group == 1 { found.get_match().start() } else { zone.start() }, zone.as_str().trim().to_owned());
    text.truncate(end);
    Some(zone)
}

fn month_named(word: &str) -> Option<i8> {
    let mut months = (1..).zip(list("months").split(' '));
    months.find(|(_, names)| names.split('/').any(|name| name.starts_with(word))).map(|(number, _)| number)
}

fn take_day(text: &mut String) -> Option<Day> {
    // Each is tried where no clock's digits adjoin it.
    macro_rules! layout {
        ($source:literal) => {
            pattern!(concat!(r"(?x)(?:^|[^0-9:.])(?<all>", $source, r")(?:$|[^0-9:])"))
        };
    }
    let layouts = [
        layout!(r"(?<y>[0-9]{4}) [-/.年년]\ ? (?<m>[0-9]{1,2}|[a-z]{3,9}) [-/.月월]\ ? (?<d>[0-9]{1,2})"),
        layout!(r"(?<y>20[0-9]{2}) (?<m>[01][0-9]) (?<d>[0-3][0-9])"),
        layout!(r"(?<m>[0-9]{1,2}) [月월]\ ? (?<d>[0-9]{1,2})"),
        layout!(r"(?<d>[0-9]{1,2}) \.\ ? (?<m>[0-9]{1,2}) \. (?:\ ?(?<y>[0-9]{4})|(?<short>[0-9]{2}))?"),
        layout!(r"(?<d>[0-9]{1,2}) (?<open>-) (?<m>[0-9]{1,2}) - (?:(?<y>[0-9]{4})|(?<short>[0-9]{2}))"),
        layout!(r"(?<d>[0-9]{1,2}) (?<open>/) (?<m>[0-9]{1,2}) (?:/(?:(?<y>[0-9]{4})|(?<short>[0-9]{2})))?"),
        layout!(
            r"(?<d>[0-9]{1,2}) (?:st|nd|rd|th|er|o|\.)? [\ /-]? (?:de\ |of\ )? (?<m>[a-zà-ü]{3,10}) (?:[.,]*\ (?:de\ )?(?<y>20[0-9]{2})|[/-](?<long>20[0-9]{2})|[/-](?<short>[0-9]{2}))?"
        ),
        layout!(
            r"(?-u:\b)(?<m>[a-zà-ü]{3,10}) \.? [\ -] (?<d>[0-9]{1,2}) (?:st|nd|rd|th)? (?:[,\ -]+(?<y>20[0-9]{2}))?"
        ),
    ];
    let read = |found: Captures| {
        let number = |name| found.name(name)?.as_str().parse::<i16>().ok();
        let year = number("y").or(number("long")).or(number("short").map(|year| year + 2000));
        let (day, month) =
            (number("d")? as i8, number("m").map(|month| month as i8).or_else(|| month_named(&found["m"]))?);
        let may_swap = found.name("open").is_some();
        let is_month_first = (may_swap && day.max(month) > 12).then_some(month > 12);
        let (day, month) = if is_month_first == Some(true) { (month, day) } else { (day, month) };
        let is_open = may_swap && day <= 12 && day != month;
        Some((found.name("all")?.range(), Day { year, month, day, is_open, is_month_first }))
    };
    let (range, day) = layouts.iter().find_map(|layout| layout.captures_iter(text).find_map(read))?;
    text.replace_range(range, " ");
    Some(day)
}

fn clocks(text: &str, of_hours: bool) -> Option<Vec<Clock>> {
    let text = pattern!(r"(^|[^0-9:.])([012]?[0-9])([0-5][05])(?-u:\b)").replace_all(text, "$1$2:$3");
    let layout = pattern!(
        r"(?x) (?<before>上午|午前|下午|午後|晚上)? \ ? (?<hour>[0-9]{1,2})
        (?<rest> [:.h時时点](?<minute>[0-9]{2})(?:[:.][0-9]{2}(?:\.[0-9]+)?)? | \ ?(?:h|uhr|[時时点]) )? (?:\ ?(?<after>[ap])\.?\ ?m(?-u:\b))?"
    );
    let all: Vec<_> = layout.captures_iter(&text).collect();
    let is_afternoon =
        |found: &Captures| Some(listed("p 下午 午後 晚上", found.name("after").or(found.name("before"))?.as_str()));
    let is_bare = |found: &Captures| found.name("rest").is_none() && is_afternoon(found).is_none();
    let is_apart = |pair: &[Captures]| {
        let gap = &text[pair[0].get_match().end()..pair[1].name("hour").map_or(0, |hour| hour.start())];
        !gap.is_empty() && !listed(". : ,", gap)
    };
    let may_be_bare = !text.contains(char::is_alphabetic) && (of_hours || all.len() == 2);
    if all.len() > 2 || !all.windows(2).all(is_apart) || !all.is_empty() && all.iter().all(is_bare) && !may_be_bare {
        return None;
    }
    let clock = |found: &Captures| {
        let (hour, minute) =
            (found["hour"].parse::<i64>().ok()?, found.name("minute").map_or(Some(0), |it| it.as_str().parse().ok())?);
        let is_open = is_afternoon(found).is_none() && (1..=12).contains(&hour) && !found["hour"].starts_with('0');
        let is_late = hour > 12;
        let hour =
            is_afternoon(found).filter(|_| hour <= 12).map_or(hour, |is_after| hour % 12 + 12 * i64::from(is_after));
        (minute < 60 && hour * 60 + minute <= 1440).then_some(Clock { minutes: hour * 60 + minute, is_open, is_late })
    };
    let mut clocks: Vec<_> = all.iter().map(clock).collect::<Option<_>>()?;
    // In "2-3pm" and "11-1pm", the start is the nearest one before the end.
    if let [start, end] = &mut clocks[..]
        && start.is_open
        && is_afternoon(&all[1]).is_some()
    {
        *start = Clock {
            minutes: start.minutes % 720 + if start.minutes % 720 + 720 < end.minutes { 720 } else { 0 },
            is_open: false,
            ..*start
        };
    }
    Some(clocks)
}

/// The minutes of "00:30", "30", "1h30", "45 min" or "PT1H".
pub fn duration(text: &str) -> Option<i64> {
    let text = text.trim().trim_end_matches(['.', '\'']).to_lowercase();
    if let Some(found) = pattern!(r"^([0-9]{1,2})[:h]([0-9]{2})(?::[0-9]{2})?$").captures(&text) {
        return Some(found[1].parse::<i64>().ok()? * 60 + found[2].parse::<i64>().ok()?);
    }
    match text.parse::<f64>() {
        Ok(days @ 0.0..0.4) => Some((days * 1440.0).round() as i64),
        // 1.5 may be hours, and 1800 seconds.
        Ok(minutes) => (minutes.fract() == 0.0 && (2.0..=720.0).contains(&minutes)).then_some(minutes as i64),
        Err(_) => Some(text.parse::<SignedDuration>().ok()?.as_mins()).filter(|minutes| (0..10_000).contains(minutes)),
    }
}
