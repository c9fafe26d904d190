//! One sheet's cells to rows, from a workbook or from Excel 2003's XML.

use super::layout::Layout;
use super::{Budget, damaged};
use crate::input::dialects::each;
use crate::input::error::Fault;
use crate::input::grid::Row;
use crate::input::table::Place;
use crate::input::values::lists;
use crate::input::words::pattern;
use calamine::{Data, Reader, Sheets};
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::Cursor;

/// As many as Excel and LibreOffice have.
const COLUMNS: usize = 1 << 14;

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    pub layout: Layout,
    /// Those that hold anything, by their numbers from 0.
    pub rows: BTreeMap<usize, Row>,
}

impl Sheet {
    fn put(&mut self, row: usize, column: usize, text: String, budget: &mut Budget) -> Result<(), Fault> {
        if text.trim().is_empty() {
            return Ok(());
        }
        if column >= COLUMNS {
            return Err(damaged("a cell lies beyond the last column of a sheet"));
        }
        // Any row may be the header, and a column without a name is still a column.
        let new = || Row {
            width: usize::MAX,
            is_hidden: self.layout.hidden_rows.contains(row),
            ..Row::new(Place::Row(row + 1), Vec::new())
        };
        let cells = &mut self.rows.entry(row).or_insert_with(new).cells;
        // One shared string may fill any number of cells.
        budget
            .spend(text.len().saturating_add(column.saturating_sub(cells.len()).saturating_mul(size_of::<String>())))?;
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
        Ok(())
    }

    pub fn read(&mut self, workbook: &mut Sheets<Cursor<&[u8]>>, budget: &mut Budget) -> Result<(), Fault> {
        let name = self.name.clone();
        if let Sheets::Xlsx(workbook) = workbook {
            // Cell by cell, since a range is dense: one stray cell far away would make it fill the memory.
            let mut cells = match workbook.worksheet_cells_reader(&name) {
                Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(()),
                cells => cells.map_err(damaged)?,
            };
            while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
                let formula = cell.formula.unwrap_or_default();
                let link = pattern!(r#"(?i)^=?HYPERLINK\("([^"]+)" *[,;)]"#).captures(&formula);
                self.layout.links.extend(link.map(|link| (cell.pos, link[1].to_owned())));
                self.put(cell.pos.0 as usize, cell.pos.1 as usize, text(cell.value.into()), budget)?;
            }
            drop(cells);
            self.layout.merged = workbook.merge_cells_by_sheet_name(&name).map_err(damaged)?;
            let links = workbook.hyperlinks_by_sheet_name(&name).unwrap_or_default();
            self.layout.links.extend(links.into_iter().filter_map(|link| Some((link.range.start, link.target?))));
        } else {
            let range = workbook.worksheet_range(&name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                self.put(top as usize + row, left as usize + column, text(value.clone()), budget)?;
            }
            if let Sheets::Xls(workbook) = workbook {
                self.layout.merged = workbook.merge_cells_by_sheet_name(&name).map_err(damaged)?;
            }
        }
        self.finish(budget)
    }

    /// From a `Worksheet` element. Rows and cells have an `Index` only after a gap.
    pub fn from_xml(element: &Value, budget: &mut Budget) -> Result<Self, Fault> {
        let number = |item: &Value, name: &str| item[name].as_str()?.parse::<u32>().ok().map(|number| number as usize);
        let numbered = |items, span: &'static str| {
            each(items).scan(0usize, move |next, item| {
                let (at, more) = (
                    number(item, "@Index").map_or(*next, |index| index.saturating_sub(1)),
                    number(item, span).unwrap_or(0),
                );
                *next = at.saturating_add(more).saturating_add(1);
                Some((at, more, item))
            })
        };
        let name = element["@Name"].as_str().unwrap_or_default().to_owned();
        let mut sheet = Self {
            name,
            is_hidden: element["WorksheetOptions"]["Visible"].as_str().is_some_and(|state| state.ends_with("Hidden")),
            ..Self::default()
        };
        for (column, more, _) in
            numbered(element["Table"].get("Column"), "@Span").filter(|(.., item)| item["@Hidden"] == "1")
        {
            sheet.layout.hidden_columns.add(column, more + 1);
        }
        for (row, more, item) in numbered(element["Table"].get("Row"), "@Span") {
            (item["@Hidden"] == "1").then(|| sheet.layout.hidden_rows.add(row, more + 1));
            for (column, across, cell) in numbered(item.get("Cell"), "@MergeAcross") {
                sheet.layout.merge(row, column, number(cell, "@MergeDown").unwrap_or(0), across);
                sheet
                    .layout
                    .links
                    .extend(cell["@HRef"].as_str().map(|url| ((row as u32, column as u32), url.to_owned())));
                sheet.put(row, column, lists::text(cell["Data"].clone()), budget)?;
            }
        }
        sheet.finish(budget).map(|()| sheet)
    }

    /// Gives the rows their links, and a merged cell's text to each row that it covers.
    fn finish(&mut self, budget: &mut Budget) -> Result<(), Fault> {
        for ((row, column), url) in self.layout.links.drain(..) {
            self.rows
                .get_mut(&(row as usize))
                .into_iter()
                .for_each(|row| row.links.push((column as usize, url.clone())));
        }
        for area in std::mem::take(&mut self.layout.merged) {
            let [top, left, bottom, right] =
                [area.start.0, area.start.1, area.end.0, area.end.1].map(|number| number as usize);
            let Some(first) = self.rows.get_mut(&top) else { continue };
            first.is_banner |= right > left && first.filled().count() == 1;
            let text = first.cells.get(left).cloned().unwrap_or_default();
            for row in Vec::from_iter(self.rows.range(top..=bottom.max(top)).skip(1).map(|(&row, _)| row)) {
                budget.spend(size_of::<usize>())?;
                self.put(row, left, text.clone(), budget)?;
                self.rows.entry(row).and_modify(|row| row.continued.push(left));
            }
        }
        Ok(())
    }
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
