//! Rows of cells to records: finds the header, and sets aside the rows that are not papers.

use super::tagged;
use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::limits;
use crate::input::schema::{is_known_column, names_text};
use crate::input::table::{Place, Record, Table, Values, column_key};
use crate::input::words::listed;
use serde_json::Value;
use std::collections::HashSet;

/// The header is looked for in this many rows.
pub const HEADER_ROWS: usize = 30;
/// A longer cell is a value, not a column's name.
const LONGEST_NAME: usize = 150;

pub struct Row {
    pub place: Place,
    pub cells: Vec<String>,
}

impl Row {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }

    /// How many cells are usual names of columns, if one of them is for titles or abstracts.
    pub fn header_score(&self) -> usize {
        let names = || self.filled().filter(|cell| cell.len() < LONGEST_NAME);
        if names().any(names_text) {
            names().filter(|name| is_known_column(name) || names_text(name)).count()
        } else {
            0
        }
    }

    fn number(&self) -> usize {
        let (Place::Line(number) | Place::Row(number) | Place::Record(number)) = self.place;
        number
    }
}

pub fn table(format: String, mut rows: Vec<Row>, config: &InputConfig) -> Result<Table, Fault> {
    let mut table = Table { format, untyped: true, ..Table::default() };
    rows.retain(|row| row.filled().next().is_some());
    let Some(position) = header_position(&rows, config)? else { return Ok(table) };
    let mut body = rows.split_off(position);
    table.skipped.extend(rows.iter().map(|row| (row.place, "above the header".into())));
    let is_header = config.header_row.is_some() || body[0].header_score() > 1 || has_only_names(&body[0]);
    let header = if is_header { body.remove(0).cells } else { vec![String::new(); body[0].cells.len()] };
    if !is_header {
        table.notes.push("no row names the columns, so they are numbered".into());
    }
    limits::check_columns(body.first().map_or(Place::Row(1), |row| row.place), header.len())?;
    let names = names(&header);
    let last_full = body.iter().rposition(|row| row.filled().count() > 2).unwrap_or_default();
    for (index, row) in body.into_iter().enumerate() {
        if is_header && row.cells == header {
            table.skipped.push((row.place, "repeats the header".into()));
        } else if index >= last_full && is_footer(&row) {
            table.skipped.push((row.place, "a note or a total below the table".into()));
        } else {
            table.records.push(record(row, &names)?);
        }
    }
    Ok(table)
}

fn header_position(rows: &[Row], config: &InputConfig) -> Result<Option<usize>, Fault> {
    if let Some(number) = config.header_row {
        let position = rows.iter().position(|row| row.number() == number);
        return position.map(Some).ok_or_else(|| Fault::new(format!("header_row = {number}, but that row is empty")));
    }
    let head = &rows[..rows.len().min(HEADER_ROWS)];
    let widest = head.iter().map(|row| row.filled().count()).max().unwrap_or_default();
    // Of equal rows the first wins, and a caption of one cell does not compete with the rows of a wider table.
    let is_wide = |row: &Row| row.filled().count() >= widest.min(2) && row.filled().count() * 3 > widest.min(12);
    let worth =
        |row: &Row| (is_wide(row), if has_only_names(row) || row.header_score() > 1 { row.header_score() } else { 0 });
    let first_wide = head.iter().position(is_wide);
    let best = head.iter().enumerate().rev().max_by_key(|(_, row)| worth(row));
    // One title that happens to hold the word "abstract" is no header.
    Ok(best
        .filter(|(_, row)| worth(row).1 > 1 || row.filled().any(is_known_column))
        .map(|(index, _)| index)
        .or(first_wide))
}

fn has_only_names(row: &Row) -> bool {
    row.filled().all(|cell| cell.len() < LONGEST_NAME && !cell.starts_with("http") && cell.parse::<f64>().is_err())
}

fn is_footer(row: &Row) -> bool {
    let words = "total totals sum summe gesamt average exported generated printed downloaded";
    let first = row.filled().next().unwrap_or_default().to_lowercase();
    let (word, rest) = first.split_once([' ', ':']).unwrap_or((&first, ""));
    let is_number = |cell: &str| !cell.contains(char::is_alphabetic);
    let says_no_more = rest.is_empty() || rest.contains(|c: char| c.is_ascii_digit()) && first.len() < 60;
    listed(words, word) && says_no_more && row.filled().skip(1).all(is_number) || first == "end of report"
}

/// A distinct name for each column, except that "Author 1", "Author 2" and the like share one.
fn names(header: &[String]) -> Vec<String> {
    let has = |tag: &str| header.iter().any(|name| name == tag);
    let is_web_of_science = has("PT") && has("TI") && has("SO");
    let list_of = |name: &str| {
        let key = column_key(name);
        let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
        ["authors", "keywords"].into_iter().find(|list| stem == &list[..list.len() - 1])
    };
    let mut seen = HashSet::new();
    let name = |(index, name): (usize, &String)| {
        let name = name.trim().trim_start_matches(['\u{feff}', '#']).trim();
        let is_repeated = |list| header.iter().filter(|other| list_of(other) == Some(list)).count() > 1;
        if let Some(list) = list_of(name).filter(|&list| is_repeated(list)) {
            return list.to_owned();
        }
        let name = if is_web_of_science { tagged::WEB_OF_SCIENCE.column(name) } else { name };
        match name {
            "" => format!("column {}", index + 1),
            _ if seen.insert(name.to_owned()) => name.to_owned(),
            _ => format!("{name} (column {})", index + 1),
        }
    };
    header.iter().enumerate().map(name).collect()
}

fn record(Row { place, cells }: Row, names: &[String]) -> Result<Record, Fault> {
    if cells.iter().skip(names.len()).any(|cell| !cell.trim().is_empty()) {
        return Err(Fault::at(
            place,
            format!(
                "the row has {} cells but the header has {}; a cell that holds the separator needs quotes around it",
                cells.len(),
                names.len()
            ),
        ));
    }
    let mut values = Values::new();
    for (name, mut cell) in names.iter().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
        // Exports put an apostrophe before what a spreadsheet would take for a formula.
        if cell.strip_prefix('\'').is_some_and(|rest| rest.starts_with(['=', '+', '-', '@'])) {
            cell.remove(0);
        }
        match values.get_mut(name) {
            Some(Value::Array(items)) => items.push(cell.into()),
            Some(first) => *first = Value::Array(vec![first.take(), cell.into()]),
            None => drop(values.insert(name.clone(), cell.into())),
        }
    }
    Ok(Record { place, values })
}
