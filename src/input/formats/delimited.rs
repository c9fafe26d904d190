//! CSV, TSV and Markdown tables.

use super::grid::{self, HEADER_ROWS, Row};
use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::limits;
use crate::input::table::{Place, Table};
use regex::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;

const SEPARATORS: [u8; 4] = *b",;\t|";

/// The line of dashes under the header of a Markdown table.
static RULE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\|? *:?-{2,}:? *(?:\| *:?-{2,}:? *)+\|? *$").unwrap());

pub fn parse(text: &str, config: &InputConfig) -> Result<Table, Fault> {
    if is_markdown(text) {
        return grid::table("a Markdown table".into(), markdown_rows(text), config);
    }
    let separator = match config.separator.map(u8::try_from) {
        Some(Ok(separator)) if separator.is_ascii() => separator,
        Some(_) => return Err(Fault::new("separator must be an ASCII character")),
        None => best_separator(text),
    };
    let text = without_padding(text, separator);
    let mut rows: Vec<_> = match rows(&text, separator, true).take(limits::PAPERS * 2).collect() {
        // Tab-separated files often quote nothing, and then a quotation mark is text.
        Err(_) if separator == b'\t' && is_rectangular(&text) => self::rows(&text, separator, false).collect(),
        rows => rows,
    }?;
    limits::check_papers(rows.len().saturating_sub(HEADER_ROWS))?;
    rows.retain(|row| row.place != Place::Line(1) || declared_separator(&text).is_none());
    let format = match separator {
        b',' => "CSV".into(),
        b'\t' => "TSV".into(),
        other => format!("CSV separated by \"{}\"", char::from(other)),
    };
    grid::table(format, rows, config)
}

/// Whether text of unknown format starts like a table of papers.
pub fn has_header(head: &str, config: &InputConfig) -> bool {
    let rows = if is_markdown(head) { markdown_rows(head) } else { first_rows(head, best_separator(head)) };
    let is_header = |(index, row): (usize, &Row)| {
        let is_terse = row
            .filled()
            .all(|cell| cell.len() < 100 && !cell.contains([':', '：']) && !cell.ends_with('.') || cell.len() < 12);
        row.header_score() > 1 && is_terse && rows.get(index + 1).is_none_or(|next| next.cells.len() > 1)
    };
    config.separator.is_some() || rows.iter().take(HEADER_ROWS).enumerate().any(is_header)
}

/// Excel's `sep=;` on the first line.
fn declared_separator(text: &str) -> Option<u8> {
    match text.lines().next()?.trim_matches('"').strip_prefix("sep=")?.as_bytes() {
        [separator] => Some(*separator),
        _ => None,
    }
}

fn first_rows(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = reader(text, separator, true);
    let row = |record: csv::StringRecord| Row { place: Place::Line(0), cells: record.iter().map(Into::into).collect() };
    reader.records().flatten().take(HEADER_ROWS).map(row).collect()
}

/// The separator that gives the most recognisable header, else the most rows of one width.
fn best_separator(text: &str) -> u8 {
    let head = &text[..text.floor_char_boundary(super::HEAD_BYTES)];
    let worth = |&separator: &u8| {
        let rows = first_rows(head, separator);
        let alike = |row: &Row| rows.iter().filter(|other| other.cells.len() == row.cells.len()).count();
        let split = || rows.iter().filter(|row| row.cells.len() > 1);
        (split().map(Row::header_score).max(), split().map(alike).max())
    };
    let best = SEPARATORS.into_iter().rev().max_by_key(worth).unwrap_or(b',');
    // A header of one column has no separator, and the commas of the rows below are text.
    let first = head.lines().next().unwrap_or_default();
    let is_one_column = worth(&best).0 < Some(2) && crate::input::schema::is_known_column(first);
    declared_separator(text).unwrap_or(if is_one_column { b'\t' } else { best })
}

/// Removes the spaces that people type between a separator and a quoted cell, which would hide its quotes.
fn without_padding(text: &str, separator: u8) -> Cow<'_, str> {
    let separator = char::from(separator);
    if !text.contains(&format!("{separator} \"")) && !text.contains(&format!("\" {separator}")) {
        return text.into();
    }
    let s = regex::escape(separator.encode_utf8(&mut [0; 4]));
    let cell = Regex::new(&format!(r#" *("(?:[^"]|"")*") *({s}|\n|$)|([^{s}\n]*(?:{s}|\n|$))"#));
    cell.map_or(text.into(), |cell| cell.replace_all(text, "$1$2$3"))
}

fn is_rectangular(text: &str) -> bool {
    let mut tabs = text.lines().map(|line| line.matches('\t').count()).filter(|&tabs| tabs > 0);
    tabs.next().is_none_or(|first| tabs.all(|other| other.abs_diff(first) <= 1))
}

fn reader(text: &str, separator: u8, quoting: bool) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .quoting(quoting)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

fn rows(text: &str, separator: u8, quoting: bool) -> impl Iterator<Item = Result<Row, Fault>> {
    let mut reader = reader(text, separator, quoting);
    let mut record = csv::StringRecord::new();
    std::iter::from_fn(move || {
        let start = reader.position().clone();
        match reader.read_record(&mut record) {
            Ok(false) => return None,
            Ok(true) => {}
            Err(error) => return Some(Err(Fault::new(error.to_string()))),
        }
        let raw = &text.as_bytes()[start.byte() as usize..reader.position().byte() as usize];
        let blank_lines = raw.iter().take_while(|&&byte| byte == b'\n').count();
        let place = Place::Line(start.line() as usize + blank_lines);
        if quoting && has_stray_quote(&raw[blank_lines..], separator) {
            let cause = "a cell's quotation marks do not pair up; put the cell in quotes, and double those inside it";
            return Some(Err(Fault::at(place, cause)));
        }
        let checked = limits::check_record(place, raw.len());
        Some(checked.map(|()| Row { place, cells: record.iter().map(Into::into).collect() }))
    })
}

/// The `csv` crate accepts any quoting, and a quote that is never closed would swallow the rows after it.
fn has_stray_quote(mut raw: &[u8], separator: u8) -> bool {
    let ends_cell = |byte: &u8| *byte == separator || *byte == b'\n';
    while !raw.is_empty() {
        while let [b'"', rest @ ..] = raw {
            let Some(close) = rest.iter().position(|&byte| byte == b'"') else { return true };
            raw = &rest[close + 1..];
            if raw.first().is_some_and(|next| *next != b'"' && !ends_cell(next)) {
                return true;
            }
        }
        raw = raw.iter().position(ends_cell).map_or(&[], |end| &raw[end + 1..]);
    }
    false
}

fn is_markdown(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(super::HEAD_BYTES)];
    RULE.is_match(head) && head.lines().filter(|line| line.contains('|')).map(str::len).sum::<usize>() * 2 > head.len()
}

fn markdown_rows(text: &str) -> Vec<Row> {
    let row = |(number, line): (usize, &str)| {
        let line = line.trim().replace("\\|", "\0");
        let line = line.strip_prefix('|').unwrap_or(&line);
        let cells = line.strip_suffix('|').unwrap_or(line).split('|').map(|cell| cell.trim().replace('\0', "|"));
        Row { place: Place::Line(number), cells: cells.collect() }
    };
    (1..).zip(text.lines()).filter(|(_, line)| line.contains('|') && !RULE.is_match(line)).map(row).collect()
}
