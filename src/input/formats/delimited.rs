//! CSV and TSV.

use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::grid::{self, HEADER_ROWS, Row};
use crate::input::limits;
use crate::input::table::{Place, Table};
use regex::Regex;
use std::borrow::Cow;

const SEPARATORS: [u8; 4] = *b",;\t|";

pub fn parse(text: &str, config: &InputConfig) -> Result<Table, Fault> {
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
    let short_row = match &rows[..] {
        [.., before, last]
            if last.width < before.width && rows.iter().rev().skip(1).take(10).all(|row| row.width != last.width) =>
        {
            Some(last.place)
        }
        _ => None,
    };
    let mut table = grid::table(format, rows, &|_| false, config)?;
    if let Some(place) = short_row.filter(|&place| table.records.last().is_some_and(|last| last.place == place)) {
        // The cells that are lost may have said that it is not to be published.
        let is_cut = !text.ends_with('\n') && table.records.len() > 1;
        table.records.pop_if(|_| is_cut);
        let outcome = if is_cut { "and is left out" } else { "but is read" };
        table.warnings.push(format!(
            "the last row, {place}, has fewer cells than the others, as if the file were cut short, {outcome}"
        ));
    }
    Ok(table)
}

/// Whether text without a known header is plainly a table: several rows, each with as many tabs.
pub fn is_tabular(head: &str) -> bool {
    let mut tabs = head.lines().take(10).map(|line| line.trim_start().matches('\t').count());
    head.lines().nth(2).is_some() && tabs.next().is_some_and(|first| first > 1 && tabs.all(|other| other == first))
}

/// Whether text of unknown format starts like a table of papers.
pub fn has_header(head: &str, config: &InputConfig) -> bool {
    let rows = first_rows(head, best_separator(head));
    let is_header = |(index, row): (usize, &Row)| {
        let is_terse = row
            .filled()
            .all(|cell| cell.len() < 100 && !cell.contains([':', '：']) && !cell.ends_with('.') || cell.len() < 12);
        row.header_score() > 1 && is_terse && rows.get(index + 1).is_none_or(|next| next.width > 1)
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
    let row = |record: csv::StringRecord| Row::new(Place::Line(0), record.iter().map(Into::into).collect());
    reader.records().flatten().take(HEADER_ROWS).map(row).collect()
}

/// The separator that gives the most recognisable header, else the most rows of one width.
fn best_separator(text: &str) -> u8 {
    let head = &text[..text.floor_char_boundary(super::HEAD_BYTES)];
    let worth = |&separator: &u8| {
        let rows = first_rows(head, separator);
        let alike = |row: &Row| rows.iter().filter(|other| other.width == row.width).count();
        let split = || rows.iter().filter(|row| row.width > 1);
        (split().map(Row::header_score).max(), split().map(alike).max())
    };
    let best = SEPARATORS.into_iter().rev().max_by_key(worth).unwrap_or(b',');
    // A header of one column has no separator, and the commas of the rows below are text.
    let first = head.lines().next().unwrap_or_default();
    let is_unsplit = !first.contains(char::from(best)) && worth(&best).0 < Some(2);
    let is_one_column = is_unsplit && crate::input::schema::is_known_column(first);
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
        // Excel pads a table with up to a million empty rows and 16,384 columns.
        let filled = record.len() - record.iter().rev().take_while(|cell| cell.is_empty()).count();
        Some(Ok(Row { width: record.len(), ..Row::new(place, record.iter().take(filled).map(Into::into).collect()) }))
    })
    .filter(|row| !row.as_ref().is_ok_and(|row| row.cells.is_empty()))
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
