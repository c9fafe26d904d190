//! Who wrote a paper and where it appeared, as the static pages and the elements show it.
//!
//! The elements set the authors, the venue and the year by themselves. A paper with more to say carries it in the field
//! [`FIELD`], which `www/common/byline.js` reads.

use serde::Serialize;
use serde_json::{Value, json};

use super::wording::Wording;
use crate::paper::Variable::{self, *};
use crate::paper::{NameParts, Paper, Reference};

const FIELD: &str = "_byline";
/// How far along a work without a year is, in the order of a list.
pub const STAGES: [&str; 3] = ["In press", "Submitted", "In preparation"];

/// The fields that a reference line may repeat, each with what it is in a reference.
const IN_LINE: [(&str, &[Variable]); 9] = [
    ("volume", &[Volume]),
    ("issue", &[Issue]),
    ("number", &[Issue, Number]),
    ("pages", &[Page]),
    ("publisher", &[Publisher]),
    ("institution", &[Publisher]),
    ("school", &[Publisher]),
    ("eprint", &[ArchiveLocation]),
    ("pubstate", &[Status]),
];

#[derive(Default, PartialEq, Serialize)]
pub struct Byline {
    /// The editors, for a work without authors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub names: Option<Vec<String>>,
    /// One for each author, or none at all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub end: String,
    /// As in "Weir Letters 12(3), 101–119, 2019".
    #[serde(skip_serializing_if = "String::is_empty")]
    pub line: String,
    /// The fields that the line stands for, besides the venue and the date.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub said: Vec<&'static str>,
}

impl Byline {
    pub fn new(paper: &Paper, reference: &Reference, wording: &Wording) -> Self {
        let is_edited = paper.authors.is_empty() && reference.has(Editor);
        let people = reference.names(if is_edited { Editor } else { Author });
        let mut end = if people.last().is_some_and(NameParts::is_others) { wording.and_others } else { "" }.to_owned();
        if is_edited {
            end += wording.edited[usize::from(people.len() > 1)];
        }
        let mark = |name| reference.marks.iter().find(|(own, _)| own == name).map(|(_, mark)| mark.clone());
        let mut marks: Vec<_> = paper.authors.iter().map(|name| mark(name).unwrap_or_default()).collect();
        if marks.iter().all(String::is_empty) {
            marks.clear();
        }
        let line = line(reference, wording);
        let is_in_line = |variable: &Variable| {
            reference.text(*variable).is_some_and(|text| matches!(variable, Page | Status) || line.contains(text))
        };
        let said =
            IN_LINE.into_iter().filter(|(name, all)| paper.fields.contains_key(*name) && all.iter().any(is_in_line));
        let said = said.map(|(name, _)| name).chain(reference.undated().map(|_| "status")).collect();
        Self { names: is_edited.then(|| editors(reference)), marks, end, line, said }
    }
}

pub fn editors(reference: &Reference) -> Vec<String> {
    reference.names(Editor).iter().filter(|name| !name.is_others()).map(NameParts::spoken).collect()
}

/// A place in [`STAGES`].
pub fn stage(status: &str) -> usize {
    match status {
        "submitted" | "under review" => 1,
        "in preparation" => 2,
        _ => 0,
    }
}

fn joined<const N: usize>(parts: [&str; N], between: &str) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(between)
}

fn line(reference: &Reference, wording: &Wording) -> String {
    let text = |variable| reference.text(variable).unwrap_or_default();
    let genre = |usual| wording.term(reference.text(Genre).unwrap_or(usual));
    let issue = reference.text(Volume).and(reference.text(Issue)).map(|issue| format!("({issue})"));
    let volume = format!("{}{}", text(Volume), issue.unwrap_or_default());
    let (container, pages) = (text(ContainerTitle), reference.pages("–"));
    let place = match text(Type) {
        "article" if reference.has(ArchiveLocation) => {
            format!("{}, arXiv:{}", genre("Preprint"), text(ArchiveLocation))
        }
        _ if !container.is_empty() => joined([&joined([container, &volume], " "), &pages], ", "),
        "article" => joined([genre("Preprint"), text(Publisher)], ", "),
        "report" => joined([&joined([genre("Technical report"), text(Number)], " "), text(Publisher)], ", "),
        "thesis" => joined([genre("Thesis"), text(Publisher)], ", "),
        _ => {
            let series = reference.text(CollectionTitle).map(|series| joined([series, &volume], " "));
            joined([genre(""), &series.unwrap_or_default(), text(Publisher), &pages], ", ")
        }
    };
    let year = reference
        .date()
        .first()
        .map(i64::to_string)
        .filter(|year| !container.contains(year) || !place.starts_with(container));
    let status = reference.text(Status).filter(|status| !place.to_lowercase().contains(status));
    let status = status.map(|status| wording.translation(STAGES[stage(status)]).unwrap_or(status));
    joined([&place, &year.unwrap_or_default(), status.unwrap_or_default()], ", ")
}

/// Gives papers the field [`FIELD`] where they need it, and `status` where it takes the place of a year.
pub fn add(papers: &mut [Paper], references: &[Reference], wording: &Wording) {
    for (paper, reference) in papers.iter_mut().zip(references) {
        let mut byline = Byline::new(paper, reference, wording);
        let venue = paper.fields.get("venue").and_then(Value::as_str).unwrap_or_default();
        let year = reference.date().first().map(i64::to_string).filter(|year| !venue.contains(year));
        if reference.is_implied || byline.line == joined([venue, &year.unwrap_or_default()], ", ") {
            byline.line.clear();
        }
        if let Some(status) = reference.undated() {
            paper.fields.entry("status").or_insert(wording.term(STAGES[stage(status)]).into());
        }
        // The input may be an earlier site's papers.
        paper.fields.shift_remove(FIELD);
        paper.fields.extend((byline != Byline::default()).then(|| (FIELD.into(), json!(byline))));
    }
}
