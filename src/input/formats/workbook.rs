//! Excel and OpenDocument workbooks.

use super::grid::{self, HEADER_ROWS, Row};
use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::limits::{self, MIB};
use crate::input::table::{Place, Table};
use calamine::{Data, Reader, SheetVisible, Sheets};
use std::io::{self, Cursor, Read};

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of Excel's files before 2007, and of those with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// The visible sheets that have a header for papers, or the first sheet if none has.
pub fn parse(bytes: &[u8], config: &InputConfig) -> Result<Vec<Table>, Fault> {
    let mut budget = Budget(limits::unpacked_bytes(bytes.len()));
    if bytes.starts_with(ZIP) {
        check_expansion(bytes, Budget(budget.0))?;
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| {
        Fault::new("it is not a workbook that can be read: it may be another kind of archive, or have a password")
    })?;
    let all = workbook.sheets_metadata().to_vec();
    let (mut sheets, mut unread) = (Vec::new(), Vec::new());
    for sheet in &all {
        if config.sheet.as_ref().map_or(sheet.visible == SheetVisible::Visible, |name| *name == sheet.name) {
            sheets.push((&sheet.name, rows(&mut workbook, &sheet.name, &mut budget)?));
        } else {
            unread.push(format!("the sheet \"{}\" was not read: it is hidden or not the one configured", sheet.name));
        }
    }
    let score = |rows: &[Row]| rows.iter().take(HEADER_ROWS).map(Row::header_score).max().unwrap_or_default();
    let best = sheets.iter().map(|(_, rows)| score(rows)).max().ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|sheet| sheet.name.as_str()).collect();
        Fault::new(format!(
            "it has no sheet \"{}\", only {}",
            config.sheet.as_deref().unwrap_or_default(),
            names.join(", ")
        ))
    })?;
    let mut tables = Vec::new();
    for (name, rows) in sheets.into_iter().filter(|(_, rows)| !rows.is_empty()) {
        if score(&rows) >= best.min(2) && (best > 0 || tables.is_empty()) {
            tables.push(grid::table(format!("the sheet \"{name}\" of a workbook"), rows, config)?);
        } else {
            unread.push(format!("the sheet \"{name}\" was not read: it has no header for papers"));
        }
    }
    if tables.is_empty() {
        tables.push(Table::new("an empty workbook", Vec::new()));
    }
    tables[0].notes.extend(unread);
    Ok(tables)
}

/// How many more bytes a workbook may unpack to.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, bytes: usize) -> Result<(), Fault> {
        self.0 = self.0.checked_sub(bytes).ok_or_else(|| {
            let (ratio, least) = (limits::EXPANSION, limits::unpacked_bytes(0) / MIB);
            Fault::new(format!("the workbook expands beyond the limit of {least} MiB or {ratio} times its size"))
        })?;
        Ok(())
    }
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the workbook is damaged or cut short: {error}"))
}

/// Unpacks everything once without keeping it, since the sizes that an archive declares may be false.
fn check_expansion(bytes: &[u8], mut budget: Budget) -> Result<(), Fault> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(damaged)?.take(budget.0 as u64 + 1);
        budget.spend(io::copy(&mut entry, &mut io::sink()).map_err(damaged)? as usize)?;
    }
    Ok(())
}

fn rows(workbook: &mut Workbook, sheet: &str, budget: &mut Budget) -> Result<Vec<Row>, Fault> {
    let mut rows = Vec::<Row>::new();
    let mut add = |row: usize, column: usize, value: Data| {
        let (place, text) = (Place::Row(row + 1), text(value));
        if text.is_empty() {
            return Ok(());
        }
        limits::check_columns(place, column + 1)?;
        if rows.last().is_none_or(|last| last.place != place) {
            rows.push(Row { place, cells: Vec::new() });
        }
        let Some(Row { cells, .. }) = rows.last_mut() else { return Ok(()) };
        // One shared string may fill any number of cells.
        budget.spend(text.len() + column.saturating_sub(cells.len()) * size_of::<String>())?;
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
        Ok::<_, Fault>(())
    };
    if let Sheets::Xlsx(workbook) = workbook {
        // Cell by cell, since a range is dense: one stray cell far away would make it fill the memory.
        let mut cells = match workbook.worksheet_cells_reader(sheet) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
            cells => cells.map_err(damaged)?,
        };
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            add(row as usize, column as usize, cell.get_value().clone().into())?;
        }
    } else {
        let range = workbook.worksheet_range(sheet).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            add(top as usize + row, left as usize + column, value.clone())?;
        }
    }
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
    // Any of these may be the header, and a column without a name is still a column.
    rows.iter_mut().take(HEADER_ROWS).for_each(|row| row.cells.resize(width, String::new()));
    Ok(rows)
}

fn text(value: Data) -> String {
    match value {
        Data::String(text) => text,
        Data::Error(_) => String::new(),
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (.., hour, minute, _, _) if moment.as_f64() < 1.0 => format!("{hour:02}:{minute:02}"),
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}"),
        },
        other => other.to_string(),
    }
}
