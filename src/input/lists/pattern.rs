//! `[input] pattern`: the owner's own description of one entry.

use super::citation::{add_links, unwrapped};
use super::entries::{part_contacts, plain, put, text_of};
use super::sections::Headings;
use super::tagger::lines::{self, Space};
use crate::input::error::Fault;
use crate::input::markup::excerpt;
use crate::input::table::{Place, Record, Table, Values};
use crate::input::words::pattern;
use regex::Regex;
use std::ops::Range;

pub const REMEDY: &str = "Describe one entry under [input], as in pattern = \"{authors}. {title}. {venue}, {year}\"";
const BULLET: &str = r"(?:[-*+•]|[0-9]+[.)]|\[[0-9]+\])[ \t]+";

/// The expression for an entry, and the names of its groups.
fn compile(pattern: &str) -> Result<(Regex, Vec<&str>), Fault> {
    let fault = |cause: &str| Fault::new(format!("pattern = {pattern:?} under [input] {cause}"));
    let (mut source, mut names, mut was_field) = (format!(r"(?m)^[ \t]*(?:{BULLET})?"), Vec::new(), false);
    for piece in pattern!(r"\{\{|\}\}|\{[^{}\n]+\}|\s+|.").find_iter(pattern.trim()) {
        let name = piece.as_str().strip_prefix('{').and_then(|name| name.strip_suffix('}'));
        source += &match (name, piece.as_str()) {
            (Some(_), _) if was_field => return Err(fault("has two fields with nothing between them")),
            (Some(name), _) if name != "_" && names.contains(&name) => {
                return Err(fault(&format!("has {{{name}}} twice")));
            }
            (Some("_"), _) => "(.*?)".into(),
            (Some("year"), _) => "([0-9]{4}|[0-9]{2})".into(),
            (Some("id" | "url" | "doi"), _) => r"(\S+?)".into(),
            // Their own commas and initials do not end the authors, if they can end elsewhere.
            (Some("authors"), _) if pattern.contains("{authors}, {") => "(.+)".into(),
            (Some("authors"), _) => r"(.+?[^\s.]{2}|.+?)".into(),
            (Some(_), _) => "(.+?)".into(),
            (_, "{" | "}") => {
                return Err(fault("has a brace without its partner; write {{ or }} for a brace in the text"));
            }
            (_, space) if space.contains('\n') => r"[ \t]*[\r\n]\s*".into(),
            (_, space) if space.contains('\t') => r" *\t[ \t]*".into(),
            (_, space) if space.trim().is_empty() => r"[^\S\n]+".into(),
            (_, ".") => r"(?:\.|\B)".into(),
            (_, text) => regex::escape(&text[..text.ceil_char_boundary(1)]),
        };
        was_field = name.is_some();
        names.extend(name);
    }
    if !names.iter().any(|name| ["title", "abstract"].contains(name)) {
        return Err(fault("has neither {title} nor {abstract}"));
    }
    Ok((Regex::new(&(source + r"[ \t]*$")).map_err(|_| fault("is too long"))?, names))
}

pub fn read(text: &str, pattern: &str) -> Result<Table, Fault> {
    let ((entry, names), lines) = (compile(pattern)?, lines::split(text));
    // A field may go on where a line was only wrapped, so those line ends become `\r`.
    let mut wraps = lines
        .iter()
        .flat_map(|line| {
            (line.number..)
                .take(line.whole.lines().count())
                .skip(usize::from(line.space != Space::Wrap || line.bullet > 0))
        })
        .peekable();
    let text: String = (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| [if wraps.next_if_eq(&number).is_some() { "\r" } else { "\n" }, line])
        .collect();
    let count = |span: Range<usize>| text[span].matches(['\r', '\n']).count();
    let (mut table, mut headings, mut misfits) =
        (Table::new("a text list, by the pattern", Vec::new()), Headings::default(), Vec::new());
    let (mut lines, mut number, mut counted) = (lines.iter().peekable(), 0, 0);
    for found in entry.captures_iter(&text).map(Some).chain([None]) {
        let span = found.as_ref().map(|found| found.get_match().range());
        let first = span.as_ref().map_or(usize::MAX, |span| number + count(counted..span.start));
        while let Some(line) = lines.next_if(|line| line.number < first) {
            match table.records.last_mut() {
                _ if line.number <= number => {}
                _ if line.level > 0
                    || line.text.len() < 40 && crate::input::policy::decisions::is_named_as_rejected(line.text) =>
                {
                    headings.enter(line)
                }
                Some(above) if pattern.trim().ends_with("{abstract}") && line.label.is_none() => {
                    put(&mut above.values, "abstract", line.text)
                }
                above => {
                    misfits.extend(above.map(|_| line));
                    table.skipped.push((Place::Line(line.number), "does not fit the pattern".into()));
                }
            }
        }
        let (Some(found), Some(span)) = (found, span) else { break };
        let mut record = Record::new(Place::Line(first), Values::new());
        for (&name, value) in names.iter().zip(found.iter().skip(1).flatten()).filter(|(name, _)| **name != "_") {
            let value = value.as_str().replace('\r', " ");
            let value = match name {
                "abstract" | "url" | "doi" | "id" => value,
                "title" => unwrapped(&plain(&value)).to_owned(),
                _ => plain(&value),
            };
            record.values.insert(name.into(), value.into());
        }
        if !names.contains(&"abstract") {
            add_links(&mut record.values, None, &text_of(&found[0]).links.iter().collect::<Vec<_>>());
        }
        headings.describe(&mut record);
        table.records.push(record);
        (number, counted) = (first + count(span.clone()), span.end);
    }
    if table.records.is_empty() {
        return Err(Fault::no_list(format!(
            "no entry fits pattern = {pattern:?} under [input]. All text outside braces must stand in the entry, and {{_}} skips some"
        )));
    }
    table.records.iter_mut().for_each(|record| part_contacts(&mut record.values));
    let warning = |line: &&lines::Line| {
        format!(
            "{} of the lines among the entries do not fit the pattern, and are left out. The first is line {}: \"{}\"",
            misfits.len(),
            line.number,
            excerpt(line.whole)
        )
    };
    table.warnings.extend(misfits.first().map(warning));
    Ok(table)
}

/// The pattern of an entry in which some ranges of bytes are marked with the names of their fields.
pub fn pattern_of(entry: &str, marks: &[(Range<usize>, &str)]) -> Result<String, Fault> {
    // Of unmarked text the punctuation stays, as do labels. Its words differ from entry to entry.
    let between = |text: &str| {
        let words = pattern!(r"(?m)(^[ \t*]*\pL+:|</?[a-z]+ ?/?>|\bby\b)|[\pL\pN](?:.*[\pL\pN])?");
        let text = text.replace('{', "{{").replace('}', "}}");
        words
            .replace_all(&text, |found: &regex::Captures| found.get(1).map_or("{_}", |kept| kept.as_str()).to_owned())
            .into_owned()
    };
    let mut marks = marks.to_vec();
    marks.sort_by_key(|(span, _)| span.start);
    let bullet = Regex::new(&format!(r"^\s*{BULLET}")).ok().and_then(|bullet| bullet.find(entry));
    let (mut pattern, mut at) =
        (String::new(), bullet.map_or(0, |bullet| bullet.end()).min(marks.first().map_or(0, |mark| mark.0.start)));
    for (span, name) in marks {
        let marked = entry.get(span.clone()).filter(|text| span.start >= at && !text.trim().is_empty());
        let marked = marked.ok_or_else(|| Fault::new(format!("the mark for {name} is empty, or overlaps another")))?;
        pattern += &format!("{}{{{name}}}", between(&entry[at..span.end - marked.trim_start().len()]));
        at = span.start + marked.trim_end().len();
    }
    // What follows the last words of a line is as little shared as they are.
    let rest = pattern!(r"(?m)\{_\}.*$").replace_all(&between(&entry[at..]), "{_}").into_owned();
    let pattern = (pattern + &rest).trim().to_owned();
    compile(&pattern).map(drop).map(|()| pattern)
}
