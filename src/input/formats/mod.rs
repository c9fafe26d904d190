//! Bytes to tables: tells a file's format by its content and its name, and parses it.

mod dialects;
mod json;
mod list;
mod list_lines;

use super::error::Fault;
use super::table::{Table, listed};
use crate::config::InputConfig;

pub fn has_known_extension(name: &str) -> bool {
    listed("json jsonl txt md", name.trim_end_matches(".gz").rsplit('.').next().unwrap_or_default())
}

pub fn parse(_name: &str, bytes: Vec<u8>, config: &InputConfig) -> Result<Vec<Table>, Fault> {
    let text = String::from_utf8(bytes).map_err(|_| Fault::new("it is not UTF-8"))?;
    let text = text.trim_start_matches('\u{feff}');
    Ok(vec![if text.trim_start().starts_with(['{', '[']) {
        json::parse(text)?
    } else {
        list::parse(text, config.titles)
    }])
}
