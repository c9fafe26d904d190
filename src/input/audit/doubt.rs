//! What the audit finds, when that is enough to warn of, and the words for it.

use super::Audit;
use crate::input::lists::PATTERN_REMEDY;
use crate::input::markup::excerpt;
use crate::input::table::Place;
use serde::Serialize;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Titles,
    Abstracts,
    Names,
    Links,
    UnlikeTheRest,
    UnusedNames,
    UnusedYears,
    UnusedLinks,
    LostRecords,
}

/// Each kind with the part that it is about, the share of the papers from which it is told, and its words. A few odd
/// values are in any real list.
const KINDS: [(Kind, &str, f64, &str); 9] = [
    (
        Kind::Titles,
        "title",
        0.08,
        "have a title that does not read like one, so another part may have been taken for it",
    ),
    (
        Kind::Abstracts,
        "abstract",
        0.1,
        "have no title, and a text that is no prose, so several entries may have been run together",
    ),
    (Kind::Names, "authors", 0.08, "have an author who does not look like a person, so the names may be split wrongly"),
    (Kind::Links, "url", 0.05, "have a link that looks broken, as where it was written with markup"),
    (
        Kind::UnlikeTheRest,
        "title",
        0.04,
        "lack all that the others have, so they may be headings, news or parts of another entry",
    ),
    (Kind::UnusedNames, "authors", 0.15, "have no authors, though there seem to be names in the input"),
    (Kind::UnusedYears, "year", 0.25, "have no year, though there is one in the input"),
    (Kind::UnusedLinks, "url", 0.15, "have no link, though there is one in the input"),
    (
        Kind::LostRecords,
        "title",
        0.1,
        "more may be missing, as some lines begin like the others' titles and became no paper",
    ),
];

impl Kind {
    pub fn part(self) -> &'static str {
        KINDS[self as usize].1
    }
}

#[derive(Debug)]
pub struct Finding {
    pub kind: Kind,
    pub place: Place,
    pub example: String,
}

impl Finding {
    pub fn new(kind: Kind, place: Place, example: &str) -> Self {
        Self { kind, place, example: excerpt(example.trim()) }
    }
}

#[derive(Debug)]
pub struct Doubt {
    pub kind: Kind,
    pub percent: usize,
    pub is_free_text: bool,
    /// Of the first example.
    #[cfg_attr(feature = "cli", allow(dead_code, reason = "the builder page shows that entry"))]
    pub place: Place,
    pub examples: Vec<String>,
}

impl Doubt {
    /// For the tables of one list, such as a folder's pages, each with the name of its file.
    pub fn all(audits: &[(&str, &Audit)]) -> Vec<Self> {
        let checked: usize = audits.iter().map(|(_, audit)| audit.checked).sum();
        let is_one_file = audits.iter().all(|(file, _)| *file == audits[0].0);
        let all = audits.iter().flat_map(|(file, audit)| audit.findings.iter().map(move |it| (*file, it)));
        let example = |(file, it): (&str, &Finding)| {
            format!("\"{}\" ({})", it.example, if is_one_file { it.place.to_string() } else { file.to_owned() })
        };
        let doubt = |&(kind, _, share, _): &(Kind, &str, f64, &str)| {
            let found: Vec<_> = all.clone().filter(|(_, it)| it.kind == kind).collect();
            let is_enough = found.len() as f64 >= share * checked as f64 && found.len() >= checked.clamp(1, 2);
            is_enough.then(|| Self {
                kind,
                percent: found.len() * 100 / checked.max(1),
                is_free_text: audits[0].1.is_free_text,
                place: found[0].1.place,
                examples: found.into_iter().take(3).map(example).collect(),
            })
        };
        KINDS.iter().filter_map(doubt).collect()
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (_, part, _, what) = KINDS[self.kind as usize];
        let whom = if self.kind == Kind::LostRecords { "" } else { " of the papers" };
        write!(f, "{}%{whom} {what}: {}. ", self.percent, self.examples.join(", "))?;
        let is_unused = matches!(self.kind, Kind::UnusedNames | Kind::UnusedYears | Kind::UnusedLinks);
        let as_it_is = if is_unused { "" } else { part };
        match self.is_free_text {
            true => f.write_str(PATTERN_REMEDY)?,
            false => write!(f, "Name the right column under [input.columns], as in {part} = \"NAME\"")?,
        }
        match is_unused || self.is_free_text {
            true => write!(f, "; if all is well, set columns.{part} = \"{as_it_is}\""),
            false => write!(f, ", which also confirms the present one"),
        }
    }
}
