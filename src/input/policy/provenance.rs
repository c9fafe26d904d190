//! Which tables are confidential, and which values must not reach a public site unasked.

use crate::input::column::Column;
use crate::input::policy::concerns::{Concern, concern};
use crate::input::schema::{BOOKKEEPING, EXPORT_SIGNS, OPENREVIEW_IDS, has_word};
use crate::input::table::Table;
use crate::input::values::contacts::{has_email, has_phone, has_postal_address, is_local_path, is_private};
use crate::input::words::{contains_any, listed};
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
        let is_own = |column: &&Column| !listed(table.bookkeeping, &column.key) && !listed(BOOKKEEPING, &column.key);
        let mut concerns: Vec<_> =
            columns.iter().filter(is_own).filter_map(|column| Some((column.name, concern_of(column)?))).collect();
        concerns.extend(names.into_iter().filter_map(|name| Some((name, concern(name)?))));
        // A cell that is nothing but an address shows what its column is for, even if few rows use it so.
        let is_address = |text: &str| !text.trim().contains(' ') && !text.contains('/') && has_email(text);
        let with_address = columns
            .iter()
            .filter(is_own)
            .find(|column| column.values.iter().filter_map(|value| value.as_str()).any(is_address));
        concerns.extend(with_address.map(|column| (column.name, Concern::Email)));
        let leads_to_openreview = |column: &Column| {
            column.share(|text| text.starts_with("https://openreview.net/")) > 0.5
                || listed(OPENREVIEW_IDS, &column.key)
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
        Self { is_export, is_public, has_reviews, confidential }
    }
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

/// Why a column is not published, by its name or its values.
pub fn concern_of(column: &Column) -> Option<Concern> {
    // An abstract that ends in an address is still an abstract.
    let mostly = |test: fn(&str) -> bool| column.share(|text| text.split(' ').nth(40).is_none() && test(text)) > 0.5;
    let is_affiliation = contains_any(&column.key, "affil institution location");
    concern(column.name)
        .or_else(|| mostly(has_email).then_some(Concern::Email))
        .or_else(|| mostly(has_phone).then_some(Concern::Contact))
        .or_else(|| mostly(is_local_path).then_some(Concern::LocalFile))
        .or_else(|| (is_affiliation && column.values.iter().any(|value| is_postal(value))).then_some(Concern::Contact))
}

fn is_postal(value: &Value) -> bool {
    match value {
        Value::String(text) => has_postal_address(text),
        Value::Array(items) => items.iter().any(is_postal),
        _ => false,
    }
}

/// Blanks what is private in a value of a column that is otherwise public. Says whether there was any.
pub fn scrub(value: &mut Value) -> bool {
    match value {
        Value::String(text) if is_private(text) => {
            *value = Value::Null;
            true
        }
        Value::Array(items) => {
            let found = items.iter_mut().fold(false, |found, item| scrub(item) | found);
            items.retain(|item| !item.is_null());
            found
        }
        Value::Object(members) => {
            let before = members.len();
            members.retain(|name, _| concern(name).is_none() && !is_private(name));
            let found = members.values_mut().fold(false, |found, member| scrub(member) | found);
            found || members.len() < before
        }
        _ => false,
    }
}
