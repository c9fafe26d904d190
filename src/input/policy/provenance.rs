//! Where a table comes from: a committee, a form, a bibliography or the open web.

use super::concern_of;
use super::concerns::{Concern, concern};
use crate::input::column::Column;
use crate::input::schema::{BOOKKEEPING, EXPORT_SIGNS, OPENREVIEW_IDS, has_word};
use crate::input::table::Table;
use crate::input::values::{dates, lists};
use crate::input::words::{listed, pattern};
use serde_json::Value;
use std::collections::BTreeSet;

/// Columns that show a review system together, even in an export that has no reviews.
const REVIEW_SYSTEMS: [(&str, &str); 11] = [
    ("CMT", "paperid papertitle lastmodified"),
    ("CMT", "paperid papertitle trackname"),
    ("CMT", "paperid papertitle primarysubjectarea"),
    ("EasyChair", "title submitted lastupdated"),
    ("HotCRP", "pid status"),
    ("HotCRP", "pid decision"),
    ("HotCRP", "pid submitted"),
    ("HotCRP", "pid submission"),
    ("HotCRP", "title collaborators topics"),
    ("pretalx", "proposaltitle"),
    ("reviews", "rating confidence"),
];

/// Where a table comes from, as far as its columns show.
pub struct Provenance {
    /// A bibliographic database wrote it.
    pub is_export: bool,
    /// It lists publications of many years or venues, as a lab's page does, and so no one's submissions.
    pub is_bibliography: bool,
    /// Its papers, rejected or not, can be read on the web with their scores.
    pub is_public: bool,
    /// It holds the committee's business.
    pub has_reviews: bool,
    /// What shows that it was not made for the public. Then only columns that are known to be public go out.
    pub confidential: Option<String>,
}

impl Provenance {
    pub fn of(table: &Table, columns: &[Column]) -> Self {
        let is_export = table.export || columns.iter().any(|column| listed(EXPORT_SIGNS, &column.key));
        let mut names = BTreeSet::new();
        if !is_export {
            // A column counts even if it is empty so far, or deep inside another.
            names.extend(table.header.iter().map(String::as_str));
            columns.iter().flat_map(|column| &column.values).for_each(|value| nested_names(value, &mut names));
        }
        let lists_publications = is_export || !table.bookkeeping.is_empty() || spans_publications(columns);
        // A contact in a few entries of a bibliography says nothing of the others, and its `address` is a publisher's.
        let is_stray = |column: &Column| {
            lists_publications
                && table.header.is_empty()
                && (column.values.len() * 2 <= column.rows || column.key == "address")
                && concern(column.name) != Some(Concern::Committee)
        };
        let counts = |column: &&Column| {
            !is_stray(column) && !listed(table.bookkeeping, &column.key) && !listed(BOOKKEEPING, &column.key)
        };
        let mut concerns: Vec<_> =
            columns.iter().filter(counts).filter_map(|column| Some((column.name, concern_of(column)?))).collect();
        concerns.extend(names.into_iter().filter_map(|name| Some((name, concern(name)?))));
        let leads_to_openreview = |column: &Column| {
            column.share(|text| text.starts_with("https://openreview.net/")) > 0.5
                || listed(OPENREVIEW_IDS, &column.key) && column.share(is_openreview_id) > 0.5
        };
        // OpenReview's console for chairs exports such links too, beside the committee's names.
        let names_committee = concerns.iter().any(|&(name, concern)| {
            concern == Concern::Committee && has_word(name, "reviewer reviewers ac sac chair chairs confidential")
        });
        let is_public = table.public || columns.iter().any(leads_to_openreview) && !names_committee;
        concerns.retain(|&(_, concern)| match concern {
            _ if table.public => false,
            Concern::Committee => true,
            Concern::Scores => !is_public && !is_export,
            Concern::LocalFile => false,
            _ => !is_export,
        });
        let is_review = |concern| matches!(concern, Concern::Committee | Concern::Scores);
        let has = |key: &str| columns.iter().any(|column| column.key == key);
        let system = REVIEW_SYSTEMS.iter().find(|(_, keys)| !is_public && keys.split(' ').all(has));
        let has_reviews =
            table.confidential || system.is_some() || concerns.iter().any(|&(_, concern)| is_review(concern));
        let sign = concerns.first().map(|(name, concern)| format!("\"{name}\" is for {}", concern.reason()));
        let sign = system.map(|(name, _)| format!("it looks like an export of {name}")).or(sign);
        let confidential = sign.or(table.confidential.then(|| "the file holds reviews or rejected papers".into()));
        let is_bibliography =
            lists_publications && (confidential.is_none() || !has_reviews && (is_export || has("doi")));
        Self { is_export, is_bibliography, is_public, has_reviews, confidential }
    }
}

/// Ten or so random letters and digits, which a word such as "Industry" is not.
fn is_openreview_id(text: &str) -> bool {
    pattern!(r"^[A-Za-z0-9_-]{8,14}$").is_match(text)
        && pattern!(r"[0-9]|.[A-Z].*[A-Z]").is_match(text)
        && text != text.to_uppercase()
}

fn spans_publications(columns: &[Column]) -> bool {
    let is_programme = columns.iter().any(|column| has_word(column.name, "time room session slot track"));
    columns.iter().any(|column| {
        let texts = column.values.iter().take(2000).map(|&value| lists::text(value.clone()));
        if listed("year date publicationyear jahr année año ano 年份", &column.key) {
            BTreeSet::from_iter(texts.filter_map(|text| dates::year_of(&text))).len() > 1
        } else if listed("venue journal booktitle conference", &column.key) && !is_programme {
            column.values.len() < column.rows || BTreeSet::from_iter(texts).len() > 1
        } else {
            column.key == "doi"
        }
    })
}

fn nested_names<'a>(value: &'a Value, names: &mut BTreeSet<&'a str>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| nested_names(item, names)),
        Value::Object(members) => members.iter().for_each(|(name, member)| {
            names.insert(name);
            nested_names(member, names);
        }),
        _ => {}
    }
}
