//! Citations that sit in a field of a record, which may be all that tells of its authors or its venue.

use super::citation::Citation;
use crate::config::InputConfig;
use crate::input::schema::{DATES, PLAIN_FIELDS, Role, names_text};
use crate::input::table::{Table, column_key, is_blank};
use crate::input::words::{listed, pattern};
use rayon::prelude::*;
use serde_json::Value;
use std::collections::BTreeSet;

const CITATIONS: &str = "citation reference recommendedcitation fullcitation bibliographiccitation link linkdisplay";

/// Fills in the title, authors, venue, year and DOI that records have only in a citation, and takes the affiliations out of
/// authors such as "Ann Lee, Coast College; Bo Chen, Hill University".
pub fn complete(table: &mut Table, config: &InputConfig) {
    let columns: BTreeSet<_> =
        table.records.iter().take(200).flat_map(|record| record.values.keys()).cloned().collect();
    let called = |names: &str| columns.iter().find(|column| listed(names, &column_key(column)));
    let authors = called(Role::Authors.sure_names()).or(called(Role::Authors.likely_names()));
    if let Some(column) = authors.filter(|_| config.author_separator.is_none()) {
        let place = pattern!(r"^[^(\[]*, [^,;(]*(?:Universi|Institut|College|Laborator|\bInc\b)");
        let has_place = |value: &Value| value.as_str().is_some_and(|text| place.is_match(text));
        let count = table
            .records
            .iter()
            .take(50)
            .filter_map(|record| record.values.get(column))
            .filter(|value| has_place(value))
            .count();
        let records = if count * 4 > table.records.len().min(50) { &mut table.records[..] } else { &mut [] };
        records.par_iter_mut().filter_map(|record| record.values.get_mut(column)).for_each(|value| {
            let names = value.as_str().map(|text| Citation::of(text, Some(false)).authors());
            names.filter(|names| !names.is_empty()).into_iter().for_each(|names| *value = names.into());
        });
    }
    let is_dropped = |column: &str| {
        config.drop.iter().any(|name| column_key(name).starts_with(&column_key(column)) || table.hidden.contains(name))
    };
    let sources: Vec<_> = columns
        .iter()
        .filter(|column| {
            listed(CITATIONS, &column_key(column)) && !is_dropped(column) && !table.hidden.contains(column)
        })
        .collect();
    let plain = PLAIN_FIELDS
        .iter()
        .filter(|(name, _)| listed("venue year doi", name))
        .map(|&(name, names)| (name, called(names)));
    let is_untitled = !columns.iter().any(|column| names_text(column)) && !config.columns.contains_key("abstract");
    let is_wanted =
        |(name, _): &(&str, _)| !config.columns.contains_key(*name) && (*name != "year" || called(DATES).is_none());
    let targets: Vec<_> = plain
        .chain([("authors", authors)])
        .chain(is_untitled.then_some(("title", None)))
        .filter(is_wanted)
        .map(|(name, column)| (name, column.map_or(name, String::as_str)))
        .collect();
    let records = if sources.is_empty() { &mut [] } else { &mut table.records[..] };
    records.par_iter_mut().for_each(|record| {
        let texts = sources.iter().filter_map(|column| {
            record.values.get(*column).and_then(|value| value.get("display").unwrap_or(value).as_str())
        });
        let Some(text) = texts.into_iter().find(|text| text.contains(' ') && !text.starts_with(['@', 'h'])) else {
            return;
        };
        let lacks = |column: &str| record.values.get(column).is_none_or(is_blank);
        let missing: Vec<_> =
            targets.iter().filter(|(name, column)| lacks(column) && (*name != "doi" || text.contains("10."))).collect();
        let mut found = if missing.is_empty() { return } else { Citation::of(&super::shown(text), None).values() };
        for (name, column) in missing.into_iter().filter(|_| found.contains_key("year")).collect::<Vec<_>>() {
            record.is_doi_cited |= *name == "doi";
            record.values.extend(found.remove(*name).map(|value| ((*column).to_owned(), value)));
        }
    });
}
