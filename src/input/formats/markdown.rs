//! Markdown's structure: tables, lists of linked titles as "awesome" lists have them, and a page's summary.

use super::citation::{self, Span};
use super::grid::{self, Row};
use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::table::{Place, Record, Table};
use crate::input::words::pattern;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::collections::HashSet;

const NO_PAPER: &str = "an item that cites no paper";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Heading,
    Paragraph,
    /// An item of a list, at some depth.
    Item(usize),
    /// A cell of the table with this number.
    Cell(usize),
}

struct Block<'a> {
    kind: Kind,
    line: usize,
    source: &'a str,
    spans: Vec<Span>,
}

impl Block<'_> {
    fn text(&self) -> String {
        citation::text_of(&self.spans)
    }
}

pub fn has_table(text: &str) -> bool {
    pattern!(r"(?m)^ *\|? *:?-+:? *(?:\| *:?-+:? *)+\|? *$").is_match(text)
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let mut blocks = Vec::<Block>::new();
    let (mut line, mut counted, mut depth, mut tables, mut unseen) = (1, 0, 0, 0, 0);
    let mut style = Span::default();
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_MATH).into_offset_iter() {
        let (mut kind, mut piece) = (None, "");
        match &event {
            Event::Start(Tag::Heading { .. }) => kind = Some(Kind::Heading),
            Event::Start(Tag::Paragraph) if depth == 0 => kind = Some(Kind::Paragraph),
            Event::Start(Tag::Item) => kind = Some(Kind::Item(depth)),
            Event::Start(Tag::TableCell) => kind = Some(Kind::Cell(tables)),
            Event::Start(Tag::Table(_)) => tables += 1,
            Event::Start(Tag::List(_)) => depth += 1,
            Event::End(TagEnd::List(_)) => depth -= 1,
            Event::Start(Tag::Image { .. } | Tag::CodeBlock(_)) => unseen += 1,
            Event::End(TagEnd::Image | TagEnd::CodeBlock) => unseen -= 1,
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => style.is_bold = !style.is_bold,
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => style.is_italic = !style.is_italic,
            Event::Start(Tag::Link { dest_url, .. }) => style.link = Some(dest_url.to_string()),
            Event::End(TagEnd::Link) => style.link = None,
            Event::Text(text) | Event::Code(text) if unseen == 0 => piece = text,
            Event::InlineMath(_) | Event::DisplayMath(_) => piece = &text[range.clone()],
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph) => piece = "\n",
            Event::InlineHtml(tag) => {
                match pattern!(r#"^<(/?)(a|b|strong|br|img|!--)(?:.*?href=["']([^"']*))?"#).captures(tag) {
                    Some(found) if &found[2] == "a" && !tag.starts_with("<ab") => {
                        style.link = found.get(3).map(|url| url.as_str().to_owned())
                    }
                    Some(_) if tag.starts_with("<br") => piece = "\n",
                    Some(found) if matches!(&found[2], "b" | "strong") => style.is_bold = found[1].is_empty(),
                    Some(_) => {}
                    None => piece = tag,
                }
            }
            _ => {}
        }
        if let Some(kind) = kind {
            line += text[counted.min(range.start)..range.start].matches('\n').count();
            counted = counted.max(range.start);
            blocks.push(Block { kind, line, source: &text[range], spans: Vec::new() });
            style = Span::default();
        }
        let Some(Block { spans, .. }) = blocks.last_mut() else { continue };
        match spans.last_mut() {
            Some(last) if last.has_style_of(&style) => last.text.push_str(piece),
            _ if !piece.is_empty() || style.link.is_some() && unseen > 0 => {
                spans.push(Span { text: piece.into(), ..style.clone() })
            }
            _ => {}
        }
    }
    blocks
}

/// The tables of papers and the list of citations in a text. With neither, it is a list of abstracts.
pub fn parse(text: &str, config: &InputConfig) -> Result<Vec<Table>, Fault> {
    let has_citations = pattern!(r"(?m)^ *(?:[-*+]|[0-9]+[.)]) |\]\(http").is_match(text)
        && !pattern!(r"(?mi)^[\s>*_+-]*(?:abstract|title)[*_]*:").is_match(text);
    if !has_citations && !has_table(text) {
        return Ok(Vec::new());
    }
    let blocks = blocks(text);
    let name =
        blocks.first().filter(|block| block.kind == Kind::Heading && block.source.starts_with("# ")).map(Block::text);
    let (mut tables, mut others, mut list) = (Vec::new(), Vec::new(), Table::new("a Markdown list", Vec::new()));
    let (mut section, mut read_bytes) = (None, 0);
    let is_prose =
        |block: &Block| block.kind == Kind::Paragraph && !(has_citations && citation::is_entry(&block.spans));
    let is_one_unit = |a: &Block, b: &Block| match (a.kind, b.kind) {
        (Kind::Cell(a), Kind::Cell(b)) => a == b,
        // What stands below a cited paper belongs to it: its authors, its links, a remark.
        (Kind::Item(_), Kind::Item(depth)) => depth > 1 && !citation::starts_with_title(&b.spans),
        _ => false,
    };
    for (index, unit) in blocks.chunk_by(is_one_unit).enumerate() {
        let mut records = Vec::new();
        match unit[0].kind {
            Kind::Heading => section = Some(unit[0].text()).filter(|_| index > 0 || name.is_none()),
            Kind::Cell(_) => {
                let rows: Vec<_> = unit.chunk_by(|a, b| a.line == b.line).map(row).collect();
                let is_for_papers = rows[0].header_score() > 0;
                let mut table = grid::table("a Markdown table".into(), rows, &|_| false, config)?;
                if is_for_papers {
                    read_bytes += unit.iter().map(|cell| cell.source.len() + 1).sum::<usize>();
                    place_in(section.as_ref(), &mut table.records);
                    tables.push(table);
                } else {
                    others.push(table);
                }
            }
            Kind::Item(_) | Kind::Paragraph if has_citations && !is_prose(&unit[0]) => {
                let lines = unit
                    .iter()
                    .flat_map(|item| item.spans.iter().cloned().chain([Span { text: "\n".into(), ..Span::default() }]));
                let spans: Vec<_> = lines.collect();
                let links = || spans.iter().filter_map(|span| span.link.as_ref());
                let is_contents = links().next().is_some() && links().all(|link| link.starts_with('#'));
                match citation::parse(&spans) {
                    Some(values) if !is_contents => {
                        read_bytes += unit.iter().map(|item| item.text().len()).sum::<usize>();
                        records.push(Record::new(Place::Line(unit[0].line), values));
                    }
                    _ if is_contents => {}
                    _ => list.skipped.push((Place::Line(unit[0].line), NO_PAPER.into())),
                }
            }
            _ => {}
        }
        place_in(section.as_ref(), &mut records);
        list.records.extend(records);
    }
    // An item without a link or a year is a paper only among others that are.
    let section_of = |record: &Record| record.values.get("section").map(ToString::to_string);
    let cited: Vec<_> =
        list.records.iter().filter(|record| citation::is_cited(&record.values)).map(section_of).collect();
    let (is_list, sections) =
        (cited.len() * 2 > list.records.len() + list.skipped.len(), HashSet::<_>::from_iter(cited));
    let apart = list.records.extract_if(.., |record| !sections.contains(&section_of(record)));
    list.skipped.extend(apart.map(|record| (record.place, NO_PAPER.into())));
    let prose: Vec<_> = blocks.iter().filter(|block| is_prose(block)).map(|block| block.text().len()).collect();
    let papers = list.records.len() + tables.iter().map(|table| table.records.len()).sum::<usize>();
    let abstracts = prose.iter().filter(|&&length| length > 150).count();
    if is_list {
        tables.push(list);
    }
    if tables.is_empty() && prose.iter().sum::<usize>() * 2 < text.len() && others.len() == 1 && abstracts == 0 {
        tables = others;
    } else if prose.iter().sum::<usize>() > read_bytes && abstracts * 2 > papers {
        tables.clear();
    } else if let Some(first) = tables.first_mut().filter(|_| !others.is_empty()) {
        first.notes.push(format!("{} of the tables have no header for papers, and were not read", others.len()));
    }
    tables.iter_mut().take(1).for_each(|first| first.name.clone_from(&name));
    Ok(tables)
}

fn place_in(section: Option<&String>, records: &mut [Record]) {
    for (record, section) in records.iter_mut().zip(section.iter().cycle()) {
        record.values.entry("section").or_insert(section.as_str().into());
    }
}

fn row(cells: &[Block]) -> Row {
    // Long text keeps its markup, in which a link is only a mention.
    let text = |cell: &Block| {
        Some(cell.text()).filter(|text| text.len() < 250).unwrap_or_else(|| cell.source.trim().replace("\\|", "|"))
    };
    let mut row = Row::new(Place::Line(cells[0].line), cells.iter().map(text).collect());
    let link = |cell: &Block| cell.spans.iter().find_map(|span| span.link.clone());
    row.links = cells.iter().enumerate().filter_map(|(column, cell)| Some((column, link(cell)?))).collect();
    row
}

/// The section called "Abstract", else the opening prose, without the lines that themes put there.
pub fn summary(body: &str) -> String {
    let blocks = blocks(body);
    let heading =
        blocks.iter().position(|block| block.kind == Kind::Heading && block.text().eq_ignore_ascii_case("abstract"));
    let below = blocks[heading.map_or(0, |at| at + 1)..].iter().skip_while(|block| block.kind == Kind::Heading);
    let is_prose = |block: &&Block| {
        let is_theme = pattern!(r"^(?:\{[{%]|Recommended citation|Use Google Scholar|The contents above will be part)");
        block.kind == Kind::Paragraph
            && !is_theme.is_match(block.source)
            && block.spans.iter().any(|span| span.link.is_none() && span.text.contains(char::is_alphabetic))
    };
    let paragraphs = below.take_while(|block| block.kind != Kind::Heading).filter(is_prose);
    paragraphs.map(|block| block.source).collect::<Vec<_>>().join(" ")
}
