//! An entry's lines to its record. A labelled line is a value as it stands, and the others are tagged as a citation.

use super::chain::MODEL;
use super::citation::{Citation, unwrapped};
use super::outline::{is_private, is_text, usual};
use super::tagger::lines::{Line, Space};
use super::tagger::text::{Text, append};
use super::tagger::{Content, Role};
use crate::input::policy::concerns::{Concern, concern};
use crate::input::table::{Place, Record, Values};
use crate::input::values::{contacts, links};
use crate::input::words::listed;
use serde_json::Value;

/// The headings of a structured abstract, which are part of its text.
const PARTS: &str = "background introduction context motivation objective objectives purpose aim aims goal method methods \
    design setting participants approach result results findings discussion conclusion conclusions significance 方法 结果 结论";

/// A line's tokens, all of them.
pub fn text_of(source: &str) -> Text<'_> {
    let mut text = Text::default();
    text.push(source, usize::MAX, &MODEL);
    text
}

pub fn plain(source: &str) -> String {
    let has_markup = source.contains(['*', '_', '[', ']', '<', '\\', '{', '\n']) || source.matches(':').count() > 1;
    if has_markup { text_of(source).plain(0..usize::MAX).trim().to_owned() } else { source.trim().to_owned() }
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
    let abstract_label =
        lines.iter().position(|(line, _)| line.label.is_some_and(|(name, _)| usual(name) == Some("abstract")));
    for (at, &(line, role)) in lines.iter().enumerate() {
        let Role::Entry(_, content) = role else { continue };
        let (name, value) = line.label.unwrap_or(("", line.text));
        let is_terse = line.text.len() < 300
            && line.text.split(' ').filter(|word| word.starts_with(char::is_lowercase) && !word.contains('@')).count()
                < 4;
        // A review may go on for lines and paragraphs.
        let is_aside = !last.0.is_empty()
            && !is_text(Some(last.0))
            && is_private(last.0)
            && values.contains_key("abstract")
            && !matches!(concern(last.0), None | Some(Concern::Email | Concern::Contact));
        let is_part = listed(PARTS, &name.to_lowercase())
            || Some(at) < abstract_end && !name.is_empty() && !name.contains(char::is_lowercase) && !is_private(name);
        let (column, text) = match (content, usual(name)) {
            (Content::Abstract, None) if !name.is_empty() && !is_part && Some(at) < abstract_label => {
                (name, plain(value))
            }
            (Content::Abstract, Some(column @ "abstract")) => (column, value.to_owned()),
            (Content::Title, Some(column @ "title")) => {
                tagged.extend((value.contains(['[', '<']) && !text_of(value).links.is_empty()).then_some((line, None)));
                (column, unwrapped(&plain(value)).to_owned())
            }
            (Content::Authors, Some(column @ "authors")) => (column, plain(value)),
            (Content::Field, Some(column @ ("url" | "pdf" | "doi" | "arxiv"))) if !values.contains_key(column) => {
                (column, text_of(value).links.first().map_or(value, |link| link.url).to_owned())
            }
            (Content::Field, None) if last.0 == "abstract" && is_part => (last.0, line.text.to_owned()),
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

/// Each entry's record, and whether it is in doubt.
pub fn records(entries: &[&[(&Line, Role)]]) -> Vec<(Record, bool)> {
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
        (Record { is_doi_cited, ..Record::new(Place::Line(lines[0].0.number), values) }, citation.is_doubtful())
    };
    values.into_iter().zip(citations).zip(entries).map(record).collect()
}
