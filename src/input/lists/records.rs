//! Lines with their roles to a table: the entries' values, the sections above them, and the list's name.

use super::chain::MODEL;
use super::citation::{Citation, unwrapped};
use super::outline::{is_private, usual};
use super::tagger::lines::{Line, Space};
use super::tagger::text::{Text, append};
use super::tagger::{Content, Position, Role};
use crate::input::markup::excerpt;
use crate::input::policy::concerns::{Concern, concern};
use crate::input::policy::decisions::is_named_as_rejected;
use crate::input::schema::has_word;
use crate::input::table::{Place, Record, Table, Values};
use crate::input::values::{contacts, dates, links};
use crate::input::words::listed;
use rayon::prelude::*;
use serde_json::Value;

pub const NO_ENTRY: &str = "not part of a paper's entry";
/// The headings of a structured abstract, which are part of its text.
const PARTS: &str = "background introduction context motivation objective objectives purpose aim aims goal method methods \
    design setting participants approach result results findings discussion conclusion conclusions significance 方法 结果 结论";
/// So many entries in a row vote on their shape, which may change in a long list.
pub const VOTERS: usize = 200;

/// A line's tokens, all of them.
pub fn text_of(source: &str) -> Text<'_> {
    let mut text = Text::default();
    text.push(source, usize::MAX, &MODEL);
    text
}

pub fn plain(source: &str) -> String {
    text_of(source).plain(0..usize::MAX).trim().to_owned()
}

pub fn sounds_like_list(name: &str) -> bool {
    let words = "papers abstracts list proceedings publications bibliography programme posters";
    name.len() < 80 && (name.to_lowercase().split(' ').any(|word| listed(words, word)) || name.contains("列表"))
}

/// Adds a line to a column.
pub fn put(values: &mut Values, column: &str, text: &str) {
    if let Value::String(earlier) = values.entry(column).or_insert("".into()) {
        text.lines().for_each(|line| append(earlier, line.trim(), true));
    }
}

/// Keeps apart the sentences of an abstract that give an e-mail address or a phone number.
pub fn part_contacts(values: &mut Values) {
    let Some(text) = values.get("abstract").and_then(Value::as_str).filter(|text| contacts::has_contact(text)) else {
        return;
    };
    let sentences = text.split_inclusive(". ").flat_map(|sentence| sentence.split_inclusive('。'));
    let (contact, rest): (String, String) = sentences.partition(|sentence| contacts::has_contact(sentence));
    values.insert("abstract".into(), rest.into());
    put(values, "contact", &contact);
}

/// Whether a labelled line only leads somewhere.
fn is_link(name: &str, value: &str) -> bool {
    let text = text_of(value);
    !text.links.is_empty() && !is_private(name) && (links::is_label(name) || text.tokens.len() < 4)
}

/// The values of the lines that are whole fields, and the other lines' citation.
fn entry<'a>(lines: &[(&Line<'a>, Role)]) -> (Values, Citation<'a>) {
    let (mut values, mut tagged, mut last, mut has_title) = (Values::new(), Vec::new(), ("", Content::Details), None);
    let abstract_end = lines.iter().rposition(|(_, role)| matches!(role, Role::Entry(_, Content::Abstract)));
    for (at, &(line, role)) in lines.iter().enumerate() {
        let Role::Entry(_, content) = role else { continue };
        let (name, value) = line.label.unwrap_or(("", line.text));
        let is_terse = line.text.len() < 300
            && line.text.split(' ').filter(|word| word.starts_with(char::is_lowercase) && !word.contains('@')).count()
                < 4;
        // A review may go on for lines and paragraphs.
        let is_aside = !last.0.is_empty()
            && is_private(last.0)
            && values.contains_key("abstract")
            && !matches!(concern(last.0), None | Some(Concern::Email | Concern::Contact));
        let (column, text) = match (content, usual(name)) {
            (Content::Abstract, Some(column)) => (column, value.to_owned()),
            (Content::Title, Some(column)) => {
                tagged.extend(text_of(value).links.first().map(|_| (line, None)));
                (column, unwrapped(&plain(value)).to_owned())
            }
            (Content::Authors, Some(column)) => (column, plain(value)),
            (Content::Field, Some(column @ ("url" | "pdf" | "doi" | "arxiv"))) if !values.contains_key(column) => {
                (column, text_of(value).links.first().map_or(value, |link| link.url).to_owned())
            }
            (Content::Field, _) if last.0 == "abstract" && listed(PARTS, &name.to_lowercase()) => {
                (last.0, line.text.to_owned())
            }
            (Content::Field, _) if name == "PMID" => (name, value.split(' ').next().unwrap_or(value).to_owned()),
            (Content::Field, _) if is_link(name, value) => ("", String::new()),
            (Content::Field, column) if !name.is_empty() => (column.unwrap_or(name), plain(value)),
            (Content::Field, _) if last.1 == content => (last.0, line.text.to_owned()),
            (Content::Title | Content::Authors, _) if last.1 == content && line.space < Space::Blank => {
                (last.0, plain(line.text))
            }
            _ if is_aside => (last.0, line.text.to_owned()),
            _ if line.space == Space::Wrap && last.0 == "abstract" && (content == Content::Abstract || !is_terse) => {
                (last.0, line.whole.to_owned())
            }
            (Content::Abstract | Content::Place | Content::Details, _)
                if is_terse && contacts::has_contact(line.text) =>
            {
                ("contact", line.text.to_owned())
            }
            (Content::Abstract | Content::Place, _)
                if is_terse && !line.text.ends_with('.') && contacts::has_postal_address(line.text) =>
            {
                ("address", line.text.to_owned())
            }
            (Content::Title, _) if is_terse && contacts::has_phone(line.text) => ("contact", line.text.to_owned()),
            (Content::Abstract, _) => ("abstract", line.text.to_owned()),
            _ if last.0 == "abstract" && Some(at) < abstract_end => (last.0, line.text.to_owned()),
            (Content::Place, _) => ("affiliation", plain(line.text)),
            _ => ("", String::new()),
        };
        if column.is_empty() {
            has_title = has_title.or(content.has_title().then_some(true));
            // What follows an abstract tells of its source or its copyright.
            let is_late = content == Content::Details && values.contains_key("abstract");
            tagged.push((line, Some(if is_late { Content::Abstract } else { content })));
        } else {
            put(&mut values, column, &text);
        }
        last = (column, content);
    }
    let has_title = if values.contains_key("title") { Some(false) } else { has_title };
    (values, Citation::new(&tagged, has_title))
}

/// Each entry's record, and whether it is unlike the others.
fn records(entries: &[&[(&Line, Role)]]) -> Vec<(Record, bool)> {
    let (values, mut citations): (Vec<_>, Vec<_>) = entries.iter().map(|lines| entry(lines)).unzip();
    Citation::vote(&mut citations);
    let record = |((mut labelled, citation), lines): ((Values, Citation), &&[(&Line, Role)])| {
        let (mut values, is_doi_cited) = (citation.values(), !labelled.contains_key("doi"));
        citation.description().into_iter().for_each(|part| put(&mut values, "abstract", part));
        labelled
            .shift_remove("abstract")
            .into_iter()
            .for_each(|rest| put(&mut values, "abstract", rest.as_str().unwrap_or_default()));
        values.extend(labelled);
        part_contacts(&mut values);
        (Record { is_doi_cited, ..Record::new(Place::Line(lines[0].0.number), values) }, citation.is_odd)
    };
    values.into_iter().zip(citations).zip(entries).map(record).collect()
}

/// The headings above a place, with their levels.
#[derive(Default)]
pub struct Headings(Vec<(usize, String)>);

impl Headings {
    pub fn enter(&mut self, line: &Line) {
        let level = if line.level > 0 { line.level } else { 9 };
        self.0.retain(|(above, _)| *above < level);
        self.0.push((level, plain(line.text).trim_matches(|c: char| " =:[]".contains(c)).to_owned()));
    }

    /// Gives a record its section, and the year of its venue or its heading. "Rejected" counts at any level.
    pub fn describe(&self, record: &mut Record) {
        let mut headings = self.0.iter().rev().map(|(_, text)| text.as_str());
        let called = |names| record.values.iter().find(|(name, _)| has_word(name, names)).map(|(_, value)| value);
        let venue = called("venue journal conference published publisher intro").and_then(Value::as_str);
        let names_year = |text: &&str| text.len() < 30 && text.matches(char::is_numeric).count() == 4;
        let heading =
            headings.clone().find(names_year).filter(|text| !has_word(text, "before") && called("date").is_none());
        let year = venue.into_iter().chain(heading).find_map(dates::year_in).filter(|_| called("year").is_none());
        record.values.extend(year.map(|year| ("year".into(), year.into())));
        if let Some(section) = headings.clone().find(|text| is_named_as_rejected(text)).or(headings.next()) {
            record.values.entry("section").or_insert(section.into());
        }
    }
}

pub fn table(lines: &[Line], roles: &[(Role, usize)]) -> Table {
    let lines: Vec<_> = lines.iter().zip(roles.iter().map(|role| role.0)).collect();
    let blocks: Vec<_> = lines
        .chunk_by(|_, (_, role)| matches!(role, Role::Entry(position, _) if *position != Position::First))
        .collect();
    let entries: Vec<_> = blocks.iter().copied().filter(|block| matches!(block[0].1, Role::Entry(..))).collect();
    let chunks = entries.par_chunks(entries.len().div_ceil(entries.len().div_ceil(VOTERS).max(1)).max(1));
    let records: Vec<_> = chunks.flat_map_iter(records).collect();
    let is_cited =
        |record: &Record| ["authors", "year", "abstract"].iter().any(|name| record.values.contains_key(*name));
    let are_cited =
        records.len() > 5 && records.iter().filter(|(record, _)| is_cited(record)).count() * 5 > records.len() * 4;
    // Among citations, a bare title that looks like no other is a remark.
    let mut records = records.into_iter();
    let mut next = |at: usize| records.next().filter(|(record, _)| !are_cited || is_cited(record) || roles[at].1 > 1);
    let (mut table, mut headings, mut doubts, mut at) =
        (Table::new("a text list", Vec::new()), Headings::default(), Vec::new(), 0);
    let is_heading = |(line, role): &(&Line, Role)| *role == Role::Heading || *role == Role::Other && line.level > 0;
    for block in blocks {
        let (line, role) = block[0];
        let is_alone = || {
            lines[1..].iter().all(|other| !is_heading(other) || other.0.level != line.level)
                || lines.get(1).is_some_and(is_heading)
        };
        if at == 0
            && is_heading(&block[0])
            && line.text.contains(char::is_alphabetic)
            && !is_named_as_rejected(line.text)
            && (is_alone() || sounds_like_list(line.text))
        {
            table.name = Some(crate::input::readable(&plain(line.text)));
        } else if is_heading(&block[0]) {
            headings.enter(line);
        } else if let Some((mut record, is_odd)) = matches!(role, Role::Entry(..)).then(|| next(at)).flatten() {
            let has = |name| record.values.contains_key(name);
            doubts.extend((is_odd || !has("title") && !has("abstract")).then_some(line));
            doubts.extend(
                block.iter().zip(&roles[at..]).skip(1).filter(|(_, role)| role.1 > 1).map(|(inner, _)| inner.0),
            );
            headings.describe(&mut record);
            table.records.push(record);
        } else if line.space != Space::Wrap && !line.text.contains("](#") {
            doubts.extend((roles[at].1 > 1).then_some(line));
            table.skipped.push((Place::Line(line.number), NO_ENTRY.into()));
        }
        at += block.len();
    }
    if doubts.len() > 1 && doubts.len() * 6 > table.records.len() {
        let examples: Vec<_> = doubts
            .iter()
            .take(3)
            .map(|line| format!("line {} (\"{}\")", line.number, excerpt(&plain(line.text))))
            .collect();
        table.warnings.push(format!(
            "{} entries are unlike the rest of the list, and may be misread or left out: {}. {}",
            doubts.len(),
            examples.join(", "),
            super::pattern::REMEDY
        ));
    }
    table
}
