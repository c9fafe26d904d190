//! Rows of cells to records: finds the header, and sets aside the rows that are not papers.

use crate::config::InputConfig;
use crate::input::dialects::TABLES;
use crate::input::error::Fault;
use crate::input::limits;
use crate::input::policy::concerns::is_public_link;
use crate::input::schema::{Role, has_word, is_known_column, names_text};
use crate::input::table::{Place, Record, Table, Values, column_key};
use crate::input::values::{kinds, links};
use crate::input::words::listed;
use serde_json::Value;
use std::collections::HashSet;

/// The header is looked for in this many rows.
pub const HEADER_ROWS: usize = 30;
/// A longer cell is a value, not a column's name.
const LONGEST_NAME: usize = 150;

/// The column for the link behind a title, or behind a cell such as "Full text".
pub const CELL_LINK: &str = "cell link";

pub struct Row {
    pub place: Place,
    /// Without the empty ones at the end, which `width` counts too.
    pub cells: Vec<String>,
    pub width: usize,
    /// The links behind cells, by column.
    pub links: Vec<(usize, String)>,
    /// The columns whose cells are merged with the ones above.
    pub continued: Vec<usize>,
    /// It is one cell, merged across columns.
    pub is_banner: bool,
    pub is_hidden: bool,
}

impl Row {
    pub fn new(place: Place, mut cells: Vec<String>) -> Self {
        let width = cells.len();
        cells.truncate(cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1));
        cells.shrink_to_fit();
        Self { place, cells, width, links: Vec::new(), continued: Vec::new(), is_banner: false, is_hidden: false }
    }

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
}

/// `is_hidden` tells the columns that a workbook hides.
pub fn table(
    format: String,
    mut rows: Vec<Row>,
    is_hidden: &dyn Fn(usize) -> bool,
    config: &InputConfig,
) -> Result<Table, Fault> {
    let mut table = Table { format, untyped: true, ..Table::default() };
    rows.retain(|row| !row.cells.is_empty());
    let Some(position) = header_position(&rows, config)? else { return Ok(table) };
    let mut body = rows.split_off(position);
    table.skipped.extend(rows.iter().map(|row| (row.place, "above the header".into())));
    limits::check_columns(body[0].place, body[0].filled().count())?;
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or_default().min(body[0].width);
    let is_header = config
        .header_row
        .map_or_else(|| body[0].header_score() > 1 || has_only_names(&body[0]) && !is_like_next(&body), |row| row > 0);
    let header = if is_header { body.remove(0).cells } else { Vec::new() };
    if !is_header {
        table.notes.push("no row names the columns, so they are numbered".into());
    }
    let names = names(&header, width);
    table.header =
        names.iter().zip(&header).filter(|(_, cell)| !cell.is_empty()).map(|(name, _)| name.clone()).collect();
    table.hidden = (0..width).filter(|&column| is_hidden(column)).map(|column| names[column].clone()).collect();
    let is_title = |names: &str, name: &String| listed(names, &column_key(name));
    let title = (names.iter().position(|name| is_title(Role::Title.sure_names(), name))).or_else(|| {
        names.iter().position(|name| has_word(name, "title") || is_title(Role::Title.likely_names(), name))
    });
    let last_full = body.iter().rposition(|row| row.filled().count() > 2).unwrap_or_default();
    let mut last_place = None;
    for (index, row) in body.into_iter().enumerate() {
        let skipped = match () {
            () if row.is_hidden => Some("hidden"),
            () if is_header && row.cells == header => Some("repeats the header"),
            () if row.is_banner && width > 1 => Some("a heading across the table"),
            () if index >= last_full && is_footer(&row) => Some("a note or a total below the table"),
            () => None,
        };
        let continues = title.is_some_and(|title| row.continued.contains(&title));
        match (skipped, table.records.last_mut()) {
            (Some(why), _) => table.skipped.push((row.place, why.into())),
            (None, Some(above)) if continues && Some(above.place) == last_place => extend(above, row, &names),
            _ if continues => table.skipped.push((row.place, "merged with a row that is no paper".into())),
            _ => table.records.push(record(row, &names, title)?),
        }
        last_place = table
            .records
            .last()
            .map(|record| record.place)
            .filter(|_| continues && last_place.is_some() || !continues && skipped.is_none());
    }
    let has = |sign: &str| {
        names
            .iter()
            .any(|name| sign.strip_suffix('*').map_or(name.replace(' ', "_") == sign, |start| name.starts_with(start)))
    };
    if let Some(dialect) = TABLES.iter().find(|dialect| dialect.is_shown_by(has)) {
        // Under its plain name, a hidden column would not be known as one.
        let is_hidden =
            |name: &String| table.hidden.contains(name) && dialect.columns().any(|(_, paths)| listed(paths, name));
        table.records.iter_mut().for_each(|record| record.values.retain(|name, _| !is_hidden(name)));
        dialect.apply(&mut table, true);
    }
    Ok(table)
}

fn header_position(rows: &[Row], config: &InputConfig) -> Result<Option<usize>, Fault> {
    if let Some(number) = config.header_row {
        let position = rows.iter().position(|row| row.place.number() == number || number == 0);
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

/// Whether the first row has no known name, and a title or people where the next row has them.
fn is_like_next(rows: &[Row]) -> bool {
    let is_value = |cell: &str| {
        cell.len() > 30 && kinds::is_title(cell) && !cell.ends_with(['?', ':', ')']) || kinds::people_in(cell) > 1
    };
    let mut pairs = rows[0].cells.iter().zip(rows.get(1).into_iter().flat_map(|next| &next.cells));
    !rows[0].filled().any(is_known_column) && pairs.any(|(first, next)| is_value(first) && is_value(next))
}

fn is_footer(row: &Row) -> bool {
    let words = "total totals sum summe gesamt average exported generated printed downloaded";
    let first = row.filled().next().unwrap_or_default().to_lowercase();
    let (word, rest) = first.split_once([' ', ':']).unwrap_or((&first, ""));
    let is_number = |cell: &str| !cell.contains(char::is_alphabetic);
    let says_no_more = rest.is_empty() || rest.contains(|c: char| c.is_ascii_digit()) && first.len() < 60;
    listed(words, word) && says_no_more && row.filled().skip(1).all(is_number) || first == "end of report"
}

/// A distinct name for each column.
fn names(header: &[String], width: usize) -> Vec<String> {
    let mut seen = HashSet::new();
    let name = |index: usize| {
        let name = header.get(index).map_or("", |name| name.trim().trim_start_matches('\u{feff}'));
        let name = if name == "#" { name } else { name.trim_start_matches('#').trim() };
        match name {
            "" => format!("column {}", index + 1),
            name if seen.insert(name) => name.to_owned(),
            name => format!("{name} (column {})", index + 1),
        }
    };
    (0..width).map(name).collect()
}

fn record(Row { place, mut cells, links, .. }: Row, names: &[String], title: Option<usize>) -> Result<Record, Fault> {
    if cells.len() > names.len() {
        let (found, expected) = (cells.len(), names.len());
        let cause = format!(
            "the row has {found} cells but the header has {expected}; a cell that holds the separator needs quotes around it"
        );
        return Err(Fault::at(place, cause));
    }
    let (mut values, mut linked) = (Values::new(), Vec::new());
    cells.resize(names.len().min(links.iter().map(|link| link.0 + 1).fold(cells.len(), usize::max)), String::new());
    for (column, url) in links.into_iter().filter(|(column, url)| *column < names.len() && links::url(url).is_some()) {
        let key = column_key(&names[column]);
        let is_for_links = listed(Role::Url.sure_names(), &key) || is_public_link(&names[column]);
        if Some(column) == title || listed("links paper fulltext download", &key) && !values.contains_key(CELL_LINK) {
            values.insert(CELL_LINK.into(), url.clone().into());
            linked.push(CELL_LINK.into());
        }
        let is_typed = cells[column].starts_with("http") || cells[column].starts_with("www.");
        if Some(column) != title && !is_typed && (is_for_links || links::is_label(&cells[column])) {
            cells[column] = url;
            linked.push(names[column].clone());
        }
    }
    for (name, mut cell) in
        names.iter().zip(cells).filter(|(_, cell)| !cell.is_empty() && !matches!(cell.trim(), "null" | "NULL"))
    {
        // Exports put an apostrophe before what a spreadsheet would take for a formula.
        if cell.strip_prefix('\'').is_some_and(|rest| rest.starts_with(['=', '+', '-', '@'])) {
            cell.remove(0);
        }
        values.insert(name.clone(), cell.into());
    }
    Ok(Record { linked, ..Record::new(place, values) })
}

/// Adds a row that shares its merged title with the one above, as when each author has a row.
fn extend(above: &mut Record, row: Row, names: &[String]) {
    let own = names.iter().zip(row.cells).enumerate().filter(|(column, _)| !row.continued.contains(column));
    for (_, (name, cell)) in own.filter(|(_, (_, cell))| !cell.is_empty()) {
        match above.values.get_mut(name) {
            Some(Value::String(text)) if *text == cell => {}
            Some(Value::String(text)) => text.extend([if has_word(name, "abstract") { " " } else { "; " }, &cell]),
            _ => drop(above.values.insert(name.clone(), cell.into())),
        }
    }
}
