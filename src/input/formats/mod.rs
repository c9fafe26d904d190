//! Bytes to tables: a reader for each syntax. Those of services then apply their `dialects`.

mod bibtex;
mod delimited;
mod json;
pub mod markdown;
mod nested;
pub mod openreview;
pub mod outline;
pub mod pages;
mod sniff;
mod tagged;
mod workbook;
mod xml;
pub mod yaml;

use super::decode;
use super::error::Fault;
use super::lists;
use super::markup::without_colours;
use super::table::Table;
use crate::config::InputConfig;
use sniff::Format;
pub use sniff::{has_known_extension, is_seldom_a_list};
use std::borrow::Cow;

/// How much of a file's start is looked at to tell its format.
const HEAD_BYTES: usize = 1 << 18;

pub struct Parsed {
    /// The plausible ones, the likeliest first. Each is a table, or one for each sheet, list or Markdown table.
    pub readings: Vec<Vec<Table>>,
    /// The start of the file, if it is text.
    pub head: String,
}

pub fn parse(name: &str, bytes: Vec<u8>, config: &InputConfig) -> Result<Parsed, Fault> {
    let unknown = |format| {
        Fault::new(format!("format = \"{format}\" is none of json, yaml, toml, csv, xlsx, bib, ris, xml, html and txt"))
    };
    let configured =
        config.format.as_ref().map(|format| Format::named(format).ok_or_else(|| unknown(format))).transpose()?;
    let bytes = decode::gunzip(bytes)?;
    if bytes.starts_with(b"%PDF") {
        return Err(Fault::new("it is a PDF; papersift reads lists of papers, not the papers themselves"));
    }
    if workbook::is_workbook(&bytes) {
        return Ok(Parsed { readings: vec![workbook::parse(&bytes, config)?], head: String::new() });
    }
    let decoded = decode::text(&bytes, config.encoding.as_deref())?;
    let text = plain_lines(&decoded.text);
    let text = unfenced(&text);
    if text.trim().is_empty() {
        return Ok(Parsed { readings: vec![vec![Table::new("an empty file", Vec::new())]], head: String::new() });
    }
    let mut readings = readings(configured.map_or_else(|| Format::of(name, text, config), Ok)?, text, config)?;
    let doubt = decoded.doubt.as_ref().zip(decoded.encoding);
    for first in readings.iter_mut().map(|tables| &mut tables[0]) {
        first.format.extend(decoded.encoding.map(|encoding| format!(" in {encoding}")));
        first.warnings.extend(doubt.map(|(doubt, name)| format!("{doubt}. To be sure, {} \"{name}\"", decode::REMEDY)));
    }
    Ok(Parsed { readings, head: text[..text.floor_char_boundary(HEAD_BYTES)].to_owned() })
}

fn readings(format: Format, text: &str, config: &InputConfig) -> Result<Vec<Vec<Table>>, Fault> {
    let tables = match format {
        Format::Json => json::parse(text, config)?,
        Format::Yaml => nested::tables("YAML", yaml::documents(text)?, config)?,
        Format::Toml => nested::tables("TOML", vec![yaml::toml(text)?.into()], config)?,
        Format::Delimited if lists::has_table(text) && text.trim_start().starts_with('|') => {
            return lists::readings(text, config);
        }
        Format::Delimited => vec![delimited::parse(text, config)?],
        Format::Workbook => return Err(Fault::new("it is not a workbook")),
        Format::Bibtex => vec![bibtex::parse(text)?],
        Format::Tagged => vec![tagged::parse(text)?],
        Format::Xml => xml::parse(text, config)?,
        Format::Html => vec![pages::html(text)?],
        Format::List if pages::has_front_matter(text) => pages::front_matter(text, config)?,
        Format::List => return lists::readings(text, config),
    };
    Ok(vec![tables])
}

/// Text with `\n` line ends, and without a terminal's colours or the Ctrl-Z with which DOS programs end a file.
fn plain_lines(text: &str) -> Cow<'_, str> {
    let text = without_colours(text.trim_end_matches(['\u{1a}', '\0']));
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// What was copied from a chat or a README, without the code fence around it.
fn unfenced(text: &str) -> &str {
    let inner = text.strip_prefix("```").and_then(|text| text.trim_end().strip_suffix("```"));
    inner.and_then(|inner| Some(&inner[inner.find('\n')?..])).filter(|inner| !inner.contains("\n```")).unwrap_or(text)
}
