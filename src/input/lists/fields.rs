//! Citations that sit in a field of a record, which may be all that tells of its authors or its venue.

use super::citation::Citation;
use crate::config::InputConfig;
use crate::input::schema::{DATES, PLAIN_FIELDS, Role, names_text};
use crate::input::table::{Record, Table, column_key, is_blank};
use crate::input::words::{listed, pattern};
use rayon::prelude::*;
use regex::Regex;
use std::collections::BTreeSet;

const CITATIONS: &str = "citation reference recommendedcitation fullcitation bibliographiccitation link linkdisplay";
/// So many records show what a table's columns are.
const SAMPLE: usize = 200;

/// The percentage of records whose text in a column has a sign.
fn share(records: &[Record], column: &str, sign: &Regex) -> usize {
    let texts = records.iter().take(SAMPLE).filter_map(|record| record.values.get(column)?.as_str());
    texts.filter(|text| sign.is_match(text)).count() * 100 / records.len().clamp(1, SAMPLE)
}

/// Takes the affiliations out of authors such as "Ann Lee, Coast College; Bo Chen, Hill University".
fn keep_names(records: &mut [Record], column: &str) {
    if share(records, column, pattern!(r"^[^(\[]*, [^,;(]*(?:Universi|Institut|College|Laborator|\bInc\b)")) > 25 {
        records.par_iter_mut().filter_map(|record| record.values.get_mut(column)).for_each(|value| {
            let names = value.as_str().map(|text| Citation::of(text, Some(false)).authors());
            names.into_iter().filter(|names| !names.is_empty()).for_each(|names| *value = names.into());
        });
    }
}

/// Fills the empty ones of `targets`, each a part of a citation and its column, from the first citation in `sources`.
fn fill(record: &mut Record, sources: &[&String], targets: &[(&str, &str)]) {
    let values = sources.iter().filter_map(|column| record.values.get(*column));
    let mut texts = values.filter_map(|value| value.get("display").unwrap_or(value).as_str());
    let Some(text) = texts.find(|text| text.contains(' ') && !text.starts_with('@') && !text.starts_with("http"))
    else {
        return;
    };
    let lacks = |column: &str| record.values.get(column).is_none_or(is_blank) || sources[0] == column;
    let missing: Vec<_> =
        targets.iter().filter(|(part, column)| lacks(column) && (*part != "doi" || text.contains("10."))).collect();
    let found = (!missing.is_empty()).then(|| Citation::of(&super::shown(text), None).values());
    // Without a year it may be any text.
    let Some(mut found) = found.filter(|found| found.contains_key("year")) else { return };
    // Where no title follows them, names are more often a venue's.
    if !found.contains_key("title") && !text.contains(" et al") {
        found.remove("authors");
    }
    for (part, column, value) in
        missing.into_iter().filter_map(|&(part, column)| Some((part, column, found.remove(part)?)))
    {
        record.is_doi_cited |= part == "doi";
        record.values.insert(column.to_owned(), value);
    }
}

/// Gives records the title, authors, venue, year and DOI that they have only in a citation.
pub fn complete(table: &mut Table, config: &InputConfig) {
    let columns: BTreeSet<_> =
        table.records.iter().take(SAMPLE).flat_map(|record| record.values.keys().cloned()).collect();
    let called = |names: &str| columns.iter().find(|column| listed(names, &column_key(column)));
    let authors = called(Role::Authors.sure_names()).or(called(Role::Authors.likely_names()));
    if let Some(column) = authors.filter(|_| config.author_separator.is_none()) {
        keep_names(&mut table.records, column);
    }
    let initials_and_year = pattern!(r"^\S+(?: \S+)?,? \p{Lu}{1,3}[.,].*[ (](?:19|20)[0-9]{2}\b");
    let cites = |column: &&String| authors.is_none() && share(&table.records, column, initials_and_year) > 70;
    let cited_title = called(Role::Title.sure_names()).filter(cites).filter(|_| !config.columns.contains_key("title"));
    let is_dropped = |column: &String| config.drop.iter().any(|name| column_key(name).starts_with(&column_key(column)));
    let named = columns.iter().filter(|column| listed(CITATIONS, &column_key(column)));
    let sources: Vec<_> = cited_title
        .into_iter()
        .chain(named)
        .filter(|column| !is_dropped(column) && !table.hidden.contains(column))
        .collect();
    let is_untitled = !columns.iter().any(|column| names_text(column)) && !config.columns.contains_key("abstract");
    let plain =
        PLAIN_FIELDS.iter().filter(|(part, _)| listed("venue doi", part) || *part == "year" && called(DATES).is_none());
    let title = (is_untitled || cited_title.is_some()).then_some(("title", cited_title));
    let targets = plain.map(|&(part, names)| (part, called(names))).chain([("authors", authors)]).chain(title);
    let targets = targets.filter(|(part, _)| !config.columns.contains_key(*part));
    let targets: Vec<_> = targets.map(|(part, column)| (part, column.map_or(part, String::as_str))).collect();
    if !sources.is_empty() {
        table.records.par_iter_mut().for_each(|record| fill(record, &sources, &targets));
    }
}
