//! What a sheet shows besides its values, and calamine does not tell: hidden rows and columns, merges and links.

use super::damaged;
use crate::input::error::Fault;
use crate::input::formats::xml::{attributes, local};
use calamine::Dimensions;
use quick_xml::events::Event;
use std::collections::{BTreeMap, HashMap};
use std::io::{BufReader, Cursor, Read};

/// Runs of row or column numbers from 0, each as its start and the number after its end.
#[derive(Default)]
pub struct Runs(BTreeMap<usize, usize>);

impl Runs {
    pub fn add(&mut self, start: usize, count: usize) {
        self.0.insert(start, start.saturating_add(count));
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0.range(..=number).next_back().is_some_and(|(_, &end)| number < end)
    }
}

#[derive(Default)]
pub struct Layout {
    pub hidden_rows: Runs,
    pub hidden_columns: Runs,
    pub merged: Vec<Dimensions>,
    /// Each with its row and column.
    pub links: Vec<((u32, u32), String)>,
}

/// By the name of the sheet.
pub type Layouts = HashMap<String, Layout>;

struct Element<'a> {
    name: &'a str,
    attributes: Vec<(&'a str, String)>,
}

impl Element<'_> {
    fn get(&self, name: &str) -> &str {
        self.attributes.iter().find(|(key, _)| *key == name).map_or("", |(_, value)| value)
    }

    fn number(&self, name: &str) -> Option<usize> {
        self.get(name).parse::<u32>().ok().map(|number| number as usize)
    }
}

/// Visits the elements of one file in an archive.
fn scan(bytes: &[u8], file: &str, mut visit: impl FnMut(Element)) -> Result<(), Fault> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let count = archive.len();
    let is_it = |index: &usize| {
        archive.by_index_raw(*index).is_ok_and(|entry| entry.name_raw().eq_ignore_ascii_case(file.as_bytes()))
    };
    let index = (0..count).find(is_it).ok_or_else(|| damaged(format!("it lacks {file}")))?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_index(index).map_err(damaged)?));
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(start) | Event::Empty(start)
                if !matches!(local(start.name().0), "c" | "v" | "t" | "is" | "p") =>
            {
                visit(Element { name: local(start.name().0), attributes: attributes(&start).collect() });
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

pub fn of_xlsx(bytes: &[u8]) -> Result<Layouts, Fault> {
    let (mut targets, mut sheets) = (HashMap::new(), Vec::new());
    scan(bytes, "xl/_rels/workbook.xml.rels", |link| {
        drop(targets.insert(link.get("Id").to_owned(), link.get("Target").to_owned()))
    })?;
    scan(bytes, "xl/workbook.xml", |sheet| {
        let target = targets.remove(sheet.get("id")).filter(|_| sheet.name == "sheet");
        sheets.extend(target.map(|target| (sheet.get("name").to_owned(), target)));
    })?;
    let layout = |(name, target): (String, String)| {
        let (mut layout, mut row) = (Layout::default(), 0);
        let path = if target.starts_with('/') || target.starts_with("xl/") { target } else { format!("xl/{target}") };
        scan(bytes, path.trim_start_matches('/'), |element| {
            let is_hidden =
                |size| matches!(element.get("hidden"), "1" | "true") || element.get(size).parse() == Ok(0.0);
            if element.name == "row" {
                row = element.number("r").unwrap_or(row + 1).max(1);
                is_hidden("ht").then(|| layout.hidden_rows.add(row - 1, 1));
            } else if let ("col", Some(min @ 1..), Some(max)) =
                (element.name, element.number("min"), element.number("max"))
            {
                is_hidden("width").then(|| layout.hidden_columns.add(min - 1, max.saturating_sub(min) + 1));
            }
        })?;
        Ok((name, layout))
    };
    sheets.into_iter().map(layout).collect()
}

pub fn of_ods(bytes: &[u8]) -> Result<Layouts, Fault> {
    let mut sheets = Vec::<(String, Layout)>::new();
    // The row and the cell that are open, and the ones that come next.
    let (mut row, mut column, mut next_row, mut next_column) = (0, 0, 0usize, 0usize);
    scan(bytes, "content.xml", |element| {
        if element.name == "table" {
            sheets.push((element.get("name").to_owned(), Layout::default()));
            (next_row, next_column) = (0, 0);
        }
        let Some((_, layout)) = sheets.last_mut() else { return };
        let count = |name| element.number(name).unwrap_or(1).max(1);
        let is_hidden = matches!(element.get("visibility"), "collapse" | "filter");
        match element.name {
            "table-row" => {
                (row, next_row, next_column) = (next_row, next_row.saturating_add(count("number-rows-repeated")), 0);
                is_hidden.then(|| layout.hidden_rows.add(row, next_row - row));
            }
            "table-column" | "table-cell" | "covered-table-cell" => {
                (column, next_column) = (next_column, next_column.saturating_add(count("number-columns-repeated")));
                is_hidden.then(|| layout.hidden_columns.add(column, next_column - column));
                layout.merge(row, column, count("number-rows-spanned") - 1, count("number-columns-spanned") - 1);
            }
            "a" => layout.links.push(((row as u32, column as u32), element.get("href").to_owned())),
            _ => {}
        }
    })?;
    Ok(sheets.into_iter().collect())
}

impl Layout {
    /// Notes a cell that covers more rows below it, or more columns beside it.
    pub fn merge(&mut self, row: usize, column: usize, down: usize, across: usize) {
        let end = (row.saturating_add(down) as u32, column.saturating_add(across) as u32);
        self.merged.extend((down > 0 || across > 0).then_some(Dimensions { start: (row as u32, column as u32), end }));
    }
}

/// Excel before 2007 writes a stream of records, each with a type and a length ([MS-XLS] 2.4). `names` are its sheets.
pub fn of_xls(bytes: &[u8], names: &[String]) -> Result<Layouts, Fault> {
    const BOUND_SHEET: usize = 0x85;
    const ROW: usize = 0x208;
    const COLUMN_INFO: usize = 0x7d;
    const HYPERLINK: usize = 0x1b8;
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    let mut stream = Vec::new();
    let name = if file.exists("Workbook") { "Workbook" } else { "Book" };
    file.open_stream(name)
        .and_then(|found| found.take(bytes.len() as u64).read_to_end(&mut stream))
        .map_err(damaged)?;
    let word = |data: &[u8], at: usize| {
        data.get(at..at + 2).map_or(0, |two| usize::from(u16::from_le_bytes([two[0], two[1]])))
    };
    let (mut starts, mut layouts, mut sheet, mut at) = (HashMap::new(), Layouts::new(), None, 0);
    while let Some(data) = stream.get(at + 4..at + 4 + word(&stream, at + 2)) {
        sheet = starts.get(&at).copied().or(sheet);
        let layout =
            sheet.and_then(|index| names.get(index)).map(|name: &String| layouts.entry(name.clone()).or_default());
        match (word(&stream, at), layout) {
            (BOUND_SHEET, _) => drop(starts.insert(word(data, 0) | word(data, 2) << 16, starts.len())),
            (ROW, Some(layout)) if word(data, 12) & 0x20 != 0 => layout.hidden_rows.add(word(data, 0), 1),
            (COLUMN_INFO, Some(layout)) if word(data, 8) & 1 != 0 || word(data, 4) == 0 => {
                layout.hidden_columns.add(word(data, 0), word(data, 2).saturating_sub(word(data, 0)) + 1);
            }
            // The URL is the record's last text in UTF-16 that starts so, and ends with a zero.
            (HYPERLINK, Some(layout)) => {
                let start = data
                    .windows(12)
                    .rposition(|bytes| bytes.starts_with(b"h\0t\0t\0p\0") && matches!(bytes[8], b's' | b':'));
                let units = start.map(|start| {
                    (start..)
                        .step_by(2)
                        .map(|at| word(data, at) as u16)
                        .take_while(|&unit| unit != 0)
                        .collect::<Vec<_>>()
                });
                layout.links.extend(
                    units.map(|units| ((word(data, 0) as u32, word(data, 4) as u32), String::from_utf16_lossy(&units))),
                );
            }
            _ => {}
        }
        at += 4 + data.len();
    }
    Ok(layouts)
}
