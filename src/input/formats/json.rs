//! The syntax of JSON and JSON Lines.

use super::nested;
use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::limits;
use crate::input::markup::excerpt;
use crate::input::table::{Place, Table};
use crate::input::words::pattern;
use rayon::prelude::*;
use regex::Captures;

pub fn parse(text: &str, config: &InputConfig) -> Result<Vec<Table>, Fault> {
    let parse = |text: &str| if is_lines(text) { Ok(vec![lines(text)?]) } else { document(text, config) };
    parse(text).or_else(|fault| without_nan(text).map_or(Err(fault), |text| parse(&text)))
}

/// Python writes a missing number as `NaN`, which JSON does not have. `None` if the text has no such thing.
fn without_nan(text: &str) -> Option<String> {
    let token = pattern!(r#""(?:[^"\\\n]|\\.)*"|NaN|-?Infinity"#);
    let replace = |token: &Captures| if token[0].starts_with('"') { token[0].to_owned() } else { "null".into() };
    (text.contains("NaN") || text.contains("Infinity")).then(|| token.replace_all(text, replace).into_owned())
}

/// Whether the first line is a value of its own, or the second an object, and more follows.
fn is_lines(text: &str) -> bool {
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).take(2).collect();
    let is_object = |line: &str| line.starts_with('{') && serde_json::from_str::<serde::de::IgnoredAny>(line).is_ok();
    matches!(lines[..], [first, second] if is_object(first.trim()) || first.len() > 1 && first.starts_with('{') && is_object(second))
}

fn lines(text: &str) -> Result<Table, Fault> {
    let lines: Vec<_> =
        (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).take(limits::PAPERS + 1).collect();
    limits::check_papers(lines.len())?;
    let parse_line = |(number, line): (usize, &str)| {
        let place = Place::Line(number);
        // Files that were joined keep their byte order marks.
        let value =
            serde_json::from_str(line.trim_start_matches('\u{feff}')).map_err(|error| syntax(&error, number, line))?;
        nested::record(place, value)
    };
    let records: Vec<_> = lines.into_par_iter().map(parse_line).collect();
    Ok(nested::flattened(Table::new("JSON Lines", records.into_iter().collect::<Result<_, _>>()?)))
}

fn syntax(error: &serde_json::Error, number: usize, line: &str) -> Fault {
    let message = error.to_string();
    let cause = match message.split(" at line ").next().unwrap_or_default() {
        "recursion limit exceeded" => "values are nested deeper than the limit of 127 levels",
        _ if error.is_eof() => "it ends too soon, as if cut short",
        cause => cause,
    };
    let near = excerpt(&line[line.floor_char_boundary(error.column().saturating_sub(30))..]);
    Fault::at(
        Place::Line(number),
        format!("invalid JSON at column {}: {cause}, near `{}`", error.column(), near.trim()),
    )
}

/// One value, or several one after the other, as `jq` prints them.
fn document(text: &str, config: &InputConfig) -> Result<Vec<Table>, Fault> {
    let values =
        serde_json::Deserializer::from_str(text).into_iter().take(limits::PAPERS + 1).collect::<Result<Vec<_>, _>>();
    let line = |number: usize| text.lines().nth(number.saturating_sub(1)).unwrap_or_default();
    let values = values.map_err(|error| syntax(&error, error.line(), line(error.line())))?;
    limits::check_papers(values.len())?;
    nested::tables("JSON", values, config)
}
