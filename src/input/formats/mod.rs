//! Bytes to tables: tells a file's format by its content and its name, and parses it.

mod bibtex;
mod delimited;
mod dialects;
mod grid;
mod json;
mod list;
mod list_lines;
pub mod openreview;
mod tagged;
mod workbook;
mod xml;

use super::decode;
use super::error::Fault;
use super::markup::without_colours;
use super::table::Table;
use super::words::listed;
use crate::config::InputConfig;
use regex::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;

/// How much of a file's start is looked at to tell its format.
const HEAD_BYTES: usize = 1 << 18;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Json,
    Delimited,
    Workbook,
    Bibtex,
    Tagged,
    Xml,
    List,
}

impl Format {
    /// The format that an extension, or the setting `format`, stands for.
    fn named(name: &str) -> Option<Self> {
        let names = [
            (Self::Json, "json jsonl ndjson jsonlines"),
            (Self::Delimited, "csv tsv tab psv"),
            (Self::Workbook, "xlsx xlsm xls ods"),
            (Self::Bibtex, "bib bibtex biblatex"),
            (Self::Tagged, "ris nbib medline enw ciw"),
            (Self::Xml, "xml atom rss"),
            (Self::List, "txt text md markdown"),
        ];
        names.into_iter().find(|(_, names)| listed(names, &name.to_lowercase())).map(|(format, _)| format)
    }

    fn of_file(name: &str) -> Option<Self> {
        Self::named(name.to_lowercase().trim_end_matches(".gz").rsplit_once('.')?.1)
    }

    /// Content that is unmistakable wins over the name, since RIS in a `.txt` and CSV in a `.xls` are common.
    fn of_text(text: &str, by_name: Option<Self>, config: &InputConfig) -> Self {
        static JSON: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"^(?:\{\s*["'}]|\[\s*[\[{"\]]|[{\[]\s*$)"#).unwrap());
        static XML: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?i)^<(?:\?xml|!doctype|html|feed|rss|rdf:|PubmedArticleSet)").unwrap());
        let head = text[..text.floor_char_boundary(HEAD_BYTES)].trim_start();
        let is_table = || delimited::has_header(head, config);
        match by_name {
            _ if JSON.is_match(head) => Self::Json,
            _ if XML.is_match(head) => Self::Xml,
            Some(Self::Delimited) if is_table() => Self::Delimited,
            _ if tagged::is_tagged(head) => Self::Tagged,
            _ if bibtex::is_bibtex(head) => Self::Bibtex,
            _ if is_table() => Self::Delimited,
            None | Some(Self::Workbook) => Self::List,
            Some(format) => format,
        }
    }
}

pub fn has_known_extension(name: &str) -> bool {
    Format::of_file(name).is_some()
}

/// One table, or one for each sheet of a workbook.
pub fn parse(name: &str, bytes: Vec<u8>, config: &InputConfig) -> Result<Vec<Table>, Fault> {
    let unknown =
        |format| Fault::new(format!("format = \"{format}\" is none of json, csv, xlsx, bib, ris, xml and txt"));
    let configured =
        config.format.as_ref().map(|format| Format::named(format).ok_or_else(|| unknown(format))).transpose()?;
    let bytes = decode::gunzip(bytes)?;
    if bytes.starts_with(b"%PDF") {
        return Err(Fault::new("it is a PDF; papersift reads lists of papers, not the papers themselves"));
    }
    if workbook::is_workbook(&bytes) {
        return workbook::parse(&bytes, config);
    }
    let decoded = decode::text(&bytes, config.encoding.as_deref())?;
    let text = plain_lines(&decoded.text);
    if text.trim().is_empty() {
        return Ok(vec![Table::new("an empty file", Vec::new())]);
    }
    let mut table = match configured.unwrap_or_else(|| Format::of_text(&text, Format::of_file(name), config)) {
        Format::Json => json::parse(&text)?,
        Format::Delimited => delimited::parse(&text, config)?,
        Format::Workbook => return Err(Fault::new("it is not a workbook")),
        Format::Bibtex => bibtex::parse(&text)?,
        Format::Tagged => tagged::parse(&text)?,
        Format::Xml => xml::parse(&text)?,
        Format::List => list::parse(&text, config.titles),
    };
    table.format.extend(decoded.encoding.map(|encoding| format!(" in {encoding}")));
    table.notes.extend(decoded.doubt);
    Ok(vec![table])
}

/// Text with `\n` line ends, and without a terminal's colours or the Ctrl-Z with which DOS programs end a file.
fn plain_lines(text: &str) -> Cow<'_, str> {
    let text = without_colours(text.trim_end_matches(['\u{1a}', '\0']));
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}
