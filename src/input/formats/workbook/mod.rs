//! Excel and OpenDocument workbooks.

mod layout;
mod sheet;

use crate::config::InputConfig;
use crate::input::dialects::each;
use crate::input::error::Fault;
use crate::input::grid::{self, HEADER_ROWS, Row};
use crate::input::limits::{self, MIB};
use crate::input::policy::concerns::{Concern, concern};
use crate::input::policy::decisions::sounds_rejected;
use crate::input::table::Table;
use calamine::{Reader, SheetVisible, Sheets};
use serde_json::Value;
use sheet::Sheet;
use std::io::{self, Cursor, Read};

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of Excel's files before 2007, and of those with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub fn parse(bytes: &[u8], config: &InputConfig) -> Result<Vec<Table>, Fault> {
    let mut budget = Budget(limits::unpacked_bytes(bytes.len()));
    if bytes.starts_with(ZIP) {
        check_expansion(bytes, Budget(budget.0))?;
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| {
        Fault::new("it is not a workbook that can be read: it may be another kind of archive, or have a password")
    })?;
    let mut layouts = match workbook {
        Sheets::Xlsx(_) => layout::of_xlsx(bytes)?,
        Sheets::Ods(_) => layout::of_ods(bytes)?,
        Sheets::Xls(_) => layout::of_xls(bytes, &workbook.sheet_names())?,
        _ => return Err(Fault::new("its hidden rows cannot be told from the others in this format; save it as xlsx")),
    };
    let mut sheets = Vec::new();
    for calamine::Sheet { name, visible, .. } in workbook.sheets_metadata().to_vec() {
        let layout = layouts.remove(&name).unwrap_or_default();
        let mut sheet = Sheet { name, is_hidden: visible != SheetVisible::Visible, layout, ..Sheet::default() };
        if is_wanted(&sheet, config) {
            sheet.read(&mut workbook, &mut budget)?;
        }
        sheets.push(sheet);
    }
    tables(sheets, config)
}

/// Excel 2003's XML, which CMT exports under the name `.xls`.
pub fn from_xml(worksheets: Option<&Value>, config: &InputConfig) -> Result<Vec<Table>, Fault> {
    let mut budget = Budget(limits::unpacked_bytes(0) * 4);
    tables(each(worksheets).map(|sheet| Sheet::from_xml(sheet, &mut budget)).collect::<Result<_, _>>()?, config)
}

fn is_wanted(sheet: &Sheet, config: &InputConfig) -> bool {
    config.sheet.as_ref().map_or(!sheet.is_hidden, |name| *name == sheet.name)
}

/// The visible sheets that have a header for papers, or the first sheet if none has.
fn tables(all: Vec<Sheet>, config: &InputConfig) -> Result<Vec<Table>, Fault> {
    let is_rejected = |sheet: &Sheet| sounds_rejected(&sheet.name);
    let is_committees = |sheet: &Sheet| concern(&sheet.name) == Some(Concern::Committee);
    let confidential = all.iter().any(|sheet| is_rejected(sheet) || is_committees(sheet));
    let names = all.iter().map(|sheet| sheet.name.as_str()).collect::<Vec<_>>().join(", ");
    let (sheets, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|sheet| is_wanted(sheet, config));
    let unread = |sheet: &Sheet, why: &str| format!("the sheet \"{}\" was not read: {why}", sheet.name);
    let mut notes: Vec<_> =
        others.iter().map(|sheet| unread(sheet, "it is hidden or not the one configured")).collect();
    if sheets.is_empty() {
        return Err(Fault::new(format!(
            "it has no sheet \"{}\", only {names}",
            config.sheet.as_deref().unwrap_or_default()
        )));
    }
    let score = |sheet: &Sheet| sheet.rows.values().take(HEADER_ROWS).map(Row::header_score).max().unwrap_or_default();
    let best =
        |test: &dyn Fn(&Sheet) -> bool| sheets.iter().filter(|sheet| test(sheet)).map(score).max().unwrap_or_default();
    let (best_open, best) = (best(&|sheet| !is_committees(sheet) && !is_rejected(sheet)), best(&|_| true));
    let mut tables = Vec::new();
    for sheet in sheets.into_iter().filter(|sheet| !sheet.rows.is_empty()) {
        if is_committees(&sheet) && best_open > 0 {
            notes.push(unread(&sheet, "by its name, it is the committee's"));
            continue;
        }
        let has_papers =
            score(&sheet) >= best.min(2) && (best > 0 || tables.is_empty()) || is_rejected(&sheet) && score(&sheet) > 0;
        let format = format!("the sheet \"{}\" of a workbook", sheet.name);
        let (rejected, why) =
            (is_rejected(&sheet) && config.sheet.is_none(), unread(&sheet, "it has no header for papers"));
        let is_hidden = |column| sheet.layout.hidden_columns.contains(column);
        match grid::table(format, sheet.rows.into_values().collect(), &is_hidden, config) {
            Ok(table) => {
                tables.push(Table { rejected, confidential, is_aside: !has_papers, label: sheet.name, ..table })
            }
            Err(fault) if has_papers => return Err(fault),
            Err(_) => notes.push(why),
        }
    }
    if tables.is_empty() {
        tables.push(Table::new("an empty workbook", Vec::new()));
    }
    tables[0].notes.extend(notes);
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
