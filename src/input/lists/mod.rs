//! Text and Markdown to records, by a small trained tagger and the shape that a list's entries share.
//!
//! `outline` finds the entries among the lines, `citation` and `entries` the parts of each, and `records` makes a table.

mod chain;
mod citation;
mod entries;
mod fields;
mod outline;
mod pattern;
mod records;
mod sections;
mod tables;
mod tagger;

use super::error::Fault;
use super::limits;
use super::policy::decisions::is_named_as_rejected;
use super::table::{Record, Table};
use super::words::pattern;
use crate::config::InputConfig;
pub use fields::complete;
pub use pattern::{REMEDY as PATTERN_REMEDY, pattern_of};
use records::has_any;
pub use records::sounds_like_list;
use regex::Captures;
use std::borrow::Cow;
use std::collections::HashMap;
pub use tables::has_table;

/// Stands for each line of what is not shown, so that lines keep their numbers and no blank one appears.
const HIDDEN: &str = "\x1f";

/// A text without its comments, code and templates, and with letters for its entities.
pub fn shown(text: &str) -> Cow<'_, str> {
    let hidden = pattern!(
        r"(?mx) <!--(?s:.*?)(?:-->|\z) | \[[^\[\]\n]*\]:\ *(?:\#|<>) (?:\ *\((?:.|\n.)*?\)\ *$ | [\ (].* | $) | ^\ *```[^`\n]*$(?s:.*?)\n\ *```
        | <(?:style|script)[\ >](?s:.*?)</(?:style|script)> | \{%-?\ *comment(?s:.*?)endcomment\ *-?%\} | \{::comment\}(?s:.*?)\{:/\w*\} | \{%.*?%\} | \{\{\ ?[a-z]+\.[a-z][^{}\n]*\}\} | &\#?\w+;"
    );
    hidden.replace_all(text, |found: &Captures| match &found[0] {
        entity if entity.starts_with('&') => {
            let text = html_escape::decode_html_entities(entity).replace(char::is_whitespace, " ");
            if text.contains(['&', '<', '>', '|', '*', '_', '[', ']']) { entity.to_owned() } else { text }
        }
        variable if variable.starts_with("{{") => String::new(),
        text => text.split('\n').map(|_| HIDDEN).collect::<Vec<_>>().join("\n"),
    })
}

/// Markdown's `[text][key]` as `[text](address)`, and without the lines that define the keys.
fn with_links_in_place(text: &str) -> Cow<'_, str> {
    let definition = pattern!(r#"(?m)^ {0,3}\[([^\[\]\n]+)\]: *<?([!-~&&[^>]]+)>?(?: +"[^"\n]*")? *$"#);
    let definitions = text.contains("]:").then(|| definition.captures_iter(text)).into_iter().flatten();
    let urls: HashMap<_, _> = definitions.map(|found| (found[1].to_lowercase(), found[2].to_owned())).collect();
    if urls.is_empty() {
        return text.into();
    }
    let inline = |found: &Captures| {
        let url =
            urls.get(&found.get(2).filter(|key| !key.is_empty()).map_or(&found[1], |key| key.as_str()).to_lowercase());
        url.filter(|_| found.get(3).is_none())
            .map_or_else(|| found[0].to_owned(), |url| format!("[{}]({url})", &found[1]))
    };
    let uses = pattern!(r"\[([^\[\]]+)\](?:\[([^\[\]\n]*)\])?(\()?");
    uses.replace_all(&definition.replace_all(text, HIDDEN), inline).into_owned().into()
}

/// The plausible readings of a text, the best first. Each has at least one table.
pub fn readings(text: &str, config: &InputConfig) -> Result<Vec<Vec<Table>>, Fault> {
    let mut readings = read(text, config)?;
    let is_rejected = |record: &mut Record| {
        record.values.get("section").and_then(|name| name.as_str()).is_some_and(is_named_as_rejected)
    };
    for tables in readings.iter_mut().filter(|_| config.rows.is_empty()) {
        let records: Vec<_> = tables.iter_mut().flat_map(|table| table.records.extract_if(.., is_rejected)).collect();
        tables.extend(
            (!records.is_empty())
                .then(|| Table { rejected: true, ..Table::new("a section of rejected papers", records) }),
        );
    }
    Ok(readings)
}

/// Whether every paragraph is one line of several sentences, so that nothing sets a title apart.
fn is_prose(text: &str) -> bool {
    let mut paragraphs = text.split("\n\n").map(str::trim).filter(|paragraph| !paragraph.is_empty());
    paragraphs.all(|paragraph| pattern!(r"^\p{Lu}[^\n]*\. [^\n]*[.!?]$").is_match(paragraph))
}

fn read(text: &str, config: &InputConfig) -> Result<Vec<Vec<Table>>, Fault> {
    if text.lines().filter(|line| !line.trim().is_empty()).nth(limits::LINES).is_some() {
        return Err(Fault::new("it has more than the limit of 2,000,000 lines for a text list"));
    }
    let text = shown(text);
    let text = with_links_in_place(&text);
    if let Some(pattern) = &config.pattern {
        return Ok(vec![vec![Table { free_text: Some(text.as_ref().into()), ..pattern::read(&text, pattern)? }]]);
    }
    let tagged = |text: &str, titles| {
        let lines = tagger::lines::split(text);
        Table { free_text: Some(text.into()), ..records::table(&lines, &outline::roles(&lines, titles)) }
    };
    let has_tables = config.titles != Some(false) && has_table(&text);
    let (mut tables, rest) = if has_tables { tables::extract(&text, config)? } else { Default::default() };
    let mut list = tagged(if has_tables { &rest } else { &text }, config.titles);
    let titled = list.records.iter().filter(|record| record.values.contains_key("title")).count();
    if tables.is_empty() {
        let cited = list.records.iter().filter(|record| has_any(record, "authors url year")).count();
        if config.titles.is_none() && titled > 0 && cited * 4 <= list.records.len() && is_prose(&text) {
            return Ok(vec![vec![tagged(&text, Some(false))]]);
        }
        let is_mixed = config.titles.is_none() && titled > 0 && titled * 2 < list.records.len();
        return Ok([vec![list]].into_iter().chain(is_mixed.then(|| vec![tagged(&text, Some(false))])).collect());
    }
    // Beside tables, what has no title is the page's own prose, and a few entries are more likely its news.
    tables[0].name = list.name.take();
    let rows: usize = tables.iter().map(|table| table.records.len()).sum();
    let bare =
        list.records.extract_if(.., |record| !has_any(record, "title") || !has_any(record, "url authors abstract"));
    list.skipped.extend(bare.map(|record| (record.place, records::NO_ENTRY.into())));
    if list.records.len() * 10 > rows {
        tables.push(list);
    } else {
        tables[0].skipped.extend(list.records.iter().map(|record| (record.place, "outside the tables".into())));
    }
    Ok(vec![tables])
}
