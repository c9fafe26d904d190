//! Markdown's tables.

use super::records::{Headings, plain, text_of};
use super::tagger::lines;
use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::formats::grid::{self, Row};
use crate::input::table::{Place, Table, column_key};
use crate::input::words::pattern;

pub fn has_table(text: &str) -> bool {
    pattern!(r"(?m)^ *\|? *:?-+:? *(?:\| *:?-+:? *)+\|? *$").is_match(text)
}

fn row(number: usize, line: &str, width: usize) -> Row {
    let line = line.trim().replace("\\|", "\0");
    let cells: Vec<_> = line
        .strip_prefix('|')
        .unwrap_or(&line)
        .split('|')
        .take(width)
        .map(|cell| cell.trim().replace('\0', "|"))
        .collect();
    // Long text keeps its markup, in which a link is only a mention.
    let text = |cell: &String| Some(plain(cell)).filter(|text| text.len() < 250).unwrap_or_else(|| cell.clone());
    let mut row = Row::new(Place::Line(number), cells.iter().map(text).collect());
    // A badge may stand before the title.
    let link = |cell| {
        text_of(cell).links.iter().min_by_key(|link| link.label.starts_with("[!")).map(|link| link.url.to_owned())
    };
    row.links = cells.iter().enumerate().filter_map(|(column, cell)| Some((column, link(cell)?))).collect();
    row
}

/// The tables that have a header for papers, and the text without them.
pub fn extract(text: &str, config: &InputConfig) -> Result<(Vec<Table>, String), Fault> {
    let (mut tables, mut rest, mut headings) = (Vec::new(), String::new(), Headings::default());
    let numbered: Vec<_> = (1..).zip(text.lines()).collect();
    let is_row = |line: &str| line.contains('|') && !line.starts_with('#') || line == super::HIDDEN;
    for block in numbered.chunk_by(|a, b| is_row(a.1) && is_row(b.1)) {
        let header = block.get(1).filter(|(_, line)| has_table(line)).map(|_| row(block[0].0, block[0].1, usize::MAX));
        let is_named = |cell: &str| config.columns.values().any(|name| column_key(name) == column_key(cell));
        let Some(header) = header
            .filter(|header| header.header_score() > 0 || config.header_row.is_some() || header.filled().any(is_named))
        else {
            lines::split(block[0].1)
                .iter()
                .filter(|line| line.level > 0 && line.level + block[0].0 > 2)
                .for_each(|line| headings.enter(line));
            rest.extend(block.iter().flat_map(|(_, line)| [line, "\n"]));
            continue;
        };
        let (width, body) = (header.width, block[2..].iter().filter(|(_, line)| *line != super::HIDDEN));
        let rows = [header].into_iter().chain(body.map(|&(number, line)| row(number, line, width))).collect();
        let mut table = grid::table("a Markdown table".into(), rows, &|_| false, config)?;
        let is_dated = table.header.iter().any(|name| crate::input::schema::has_word(name, "year date"));
        table.records.iter_mut().for_each(|record| headings.describe(record, is_dated));
        tables.push(table);
        rest += &"\n".repeat(block.len());
    }
    Ok((tables, rest))
}
