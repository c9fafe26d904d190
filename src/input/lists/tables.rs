//! Markdown's tables.

use super::citation::{Citation, VOTERS, add_links};
use super::entries::{plain, text_of};
use super::sections::Headings;
use super::tagger::lines::{self, Line};
use super::tagger::text::{MARKED, Token};
use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::grid::{self, Row};
use crate::input::schema::has_word;
use crate::input::table::{Place, Table, Values, column_key};
use crate::input::words::pattern;
use serde_json::Value;
use std::collections::BTreeMap;

pub fn has_table(text: &str) -> bool {
    pattern!(r"(?m)^ *\|? *:?-+:? *(?:\| *:?-+:? *)+\|? *$").is_match(text)
}

fn cells(line: &str) -> Vec<String> {
    let line = line.trim().replace("\\|", "\0");
    line.strip_prefix('|').unwrap_or(&line).split('|').map(|cell| cell.trim().replace('\0', "|")).collect()
}

fn row(number: usize, cells: &[String]) -> Row {
    // Long text keeps its markup, in which a link is only a mention.
    let text = |cell: &String| Some(plain(cell)).filter(|text| text.len() < 250).unwrap_or_else(|| cell.clone());
    let mut row = Row::new(Place::Line(number), cells.iter().map(text).collect());
    // A badge may stand before the title.
    let link = |cell| Some(text_of(cell).links.iter().min_by_key(|link| link.label.starts_with("[!"))?.url.to_owned());
    row.links = cells.iter().enumerate().filter_map(|(column, cell)| Some((column, link(cell)?))).collect();
    row
}

/// A title's cell may hold a whole citation. Gives what else the tagger finds in it, and the paper's link in any cell.
fn part_titles(rows: &mut [Row], sources: &[Vec<String>], column: usize) -> Vec<Values> {
    let is_mixed = |cell: &&String| {
        let tokens = text_of(cell).tokens;
        let is_marked = |pair: &[Token]| pair[0].style & MARKED != pair[1].style & MARKED || pair[1].gap.has("\n");
        tokens.len() > 3 && (tokens.windows(2).any(is_marked) || tokens[0].gap.has("["))
    };
    let texts = sources.iter().map(|cells| cells.get(column).filter(is_mixed).map_or("", String::as_str));
    let mut citations: Vec<_> = texts.map(|text| Citation::of(text, Some(true))).collect();
    citations.chunks_mut(VOTERS).for_each(Citation::vote);
    let part = |((row, cells), citation): ((&mut Row, &Vec<String>), &Citation)| {
        let (mut values, whole) = (citation.values(), cells.join(" | "));
        if let (Some(Value::String(title)), Some(cell)) = (values.shift_remove("title"), row.cells.get_mut(column)) {
            *cell = title;
            row.links.retain(|link| link.0 != column);
            row.links.extend(values.get("url").and_then(Value::as_str).map(|url| (column, url.to_owned())));
        }
        add_links(&mut values, None, &text_of(&whole).links.iter().collect::<Vec<_>>());
        values
    };
    rows.iter_mut().zip(sources).zip(&citations).map(part).collect()
}

fn table(header: Row, body: &[(usize, &str)], config: &InputConfig) -> Result<Table, Fault> {
    let body: Vec<_> = body.iter().filter(|(_, line)| *line != super::HIDDEN).collect();
    let sources: Vec<Vec<_>> =
        body.iter().map(|(_, line)| cells(line).into_iter().take(header.width).collect()).collect();
    let mut rows: Vec<_> = body.iter().zip(&sources).map(|((number, _), cells)| row(*number, cells)).collect();
    let title =
        ["title", "paper"].into_iter().find_map(|word| header.cells.iter().position(|name| has_word(name, word)));
    let found = title.map(|column| part_titles(&mut rows, &sources, column)).unwrap_or_default();
    let mut found: BTreeMap<_, _> = rows.iter().map(|row| row.place).zip(found).collect();
    rows.insert(0, header);
    let mut table = grid::table("a Markdown table".into(), rows, &|_| false, config)?;
    let has = |words: &str| {
        table.header.iter().enumerate().any(|(column, name)| Some(column) != title && has_word(name, words))
    };
    let gaps = [
        ("authors", "author authors"),
        ("venue", "venue journal conference"),
        ("year", "year date"),
        ("url", "url link"),
    ];
    let gaps: Vec<_> = gaps.into_iter().filter(|(_, words)| !has(words)).map(|gap| gap.0).collect();
    for record in &mut table.records {
        let values = found.remove(&record.place).into_iter().flatten();
        for (name, value) in values.filter(|(name, _)| gaps.contains(&name.as_str())) {
            let name = if name == "url" { grid::CELL_LINK.into() } else { name };
            record.linked.extend((name == grid::CELL_LINK).then(|| name.clone()));
            record.values.entry(name).or_insert(value);
        }
    }
    Ok(table)
}

/// The tables that have a header for papers, and the text without them.
pub fn extract(text: &str, config: &InputConfig) -> Result<(Vec<Table>, String), Fault> {
    let (mut tables, mut rest, mut headings) = (Vec::new(), String::new(), Headings::default());
    let numbered: Vec<_> = (1..).zip(text.lines()).collect();
    let is_row = |line: &str| line.contains('|') && !line.starts_with('#') || line == super::HIDDEN;
    let is_named = |cell: &str| config.columns.values().any(|name| column_key(name) == column_key(cell));
    let is_for_papers =
        |header: &Row| header.header_score() > 0 || config.header_row.is_some() || header.filled().any(is_named);
    // A comment may stand above a table, and one table right below another.
    let blocks = numbered
        .chunk_by(|a, b| is_row(a.1) && is_row(b.1) && !numbered.get(b.0).is_some_and(|next| has_table(next.1)));
    for block in blocks {
        let (number, first) = block[0];
        let header = block.get(1).filter(|(_, line)| has_table(line)).map(|_| row(number, &cells(first)));
        if let Some(header) = header.filter(is_for_papers) {
            let mut table = table(header, &block[2..], config)?;
            table.records.iter_mut().for_each(|record| headings.describe(record));
            tables.push(table);
            rest += &"\n".repeat(block.len());
        } else {
            let is_name = |line: &Line| line.level == 1 && rest.trim().is_empty();
            lines::split(first)
                .iter()
                .filter(|line| line.level > 0 && !is_name(line))
                .for_each(|line| headings.enter(line));
            rest.extend(block.iter().flat_map(|(_, line)| [line, "\n"]));
        }
    }
    Ok((tables, rest))
}
