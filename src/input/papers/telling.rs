//! What the report says of the values that go out, and of the files taken together.

use super::Draft;
use super::plan::Plan;
use super::reference::Sources;
use crate::config::InputConfig;
use crate::input::column::{Column, text_of};
use crate::input::markup::excerpt;
use crate::input::policy::{Fate, Provenance, Rule, Scrutiny, unknown_members};
use crate::input::report::{FileReport, Report};
use crate::input::table::{Place, Table, column_key};
use crate::input::values::contacts;
use crate::input::words::{counted, some_of};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// `withheld` has the places of the values that each column lost.
pub fn tell_of_withheld(withheld: BTreeMap<&str, Vec<Place>>, report: &mut FileReport) {
    for (column, places) in withheld {
        let (values, places) = (counted(places.len(), "value"), some_of(&places, ", "));
        let why = "contact details, local paths, not web links, or parts not known to be public";
        report.notes.push(format!("left out {values} of \"{column}\" ({places}): {why}"));
    }
}

/// Tells of the columns and nested values that go out though nothing shows them to be public, and of addresses.
pub fn tell_of_values<'a>(drafts: impl Iterator<Item = &'a Draft> + Clone, report: &mut FileReport) {
    let mut found = Vec::new();
    for column in &report.columns {
        let Some(Fate::Field(field)) = &column.chosen.fate else { continue };
        let mut values = drafts.clone().filter_map(|draft| draft.paper.fields.get(field));
        match column.chosen.rule {
            Rule::Unknown => found.extend(values.next().map(|value| (column.name.clone(), value))),
            Rule::Known => values.for_each(|value| unknown_members(&column.name, value, &mut found)),
            _ => {}
        }
    }
    let mut seen = HashSet::new();
    found.retain(|(name, _)| seen.insert(name.clone()));
    let sample = |value| Some(text_of(value)).filter(|text| !text.is_empty()).unwrap_or_else(|| value.to_string());
    report.unknown = found.into_iter().map(|(name, value)| (name, excerpt(&sample(value)))).collect();
    let count = drafts.filter(|draft| contacts::has_email(&draft.paper.abstract_text)).count();
    let note = || format!("e-mail addresses in {} are published as written", counted(count, "abstract"));
    report.notes.extend((count > 0).then(note));
}

/// Adds what the owner's choices changed, which only the builder shows.
pub fn compare_choices(
    table: &Table,
    columns: &[Column],
    from: &Provenance,
    config: &InputConfig,
    report: &mut FileReport,
) {
    if cfg!(feature = "cli") {
        return;
    }
    let has_choices =
        !config.columns.is_empty() || [&config.keep, &config.drop, &config.shown].iter().any(|names| !names.is_empty());
    // Without any choice, or with only those that the table is unreadable without.
    let unchosen = [&[][..], &["title", "abstract"]].iter().filter(|_| has_choices).find_map(|needed| {
        let mut plain = InputConfig { keep: Vec::new(), drop: Vec::new(), shown: Vec::new(), ..config.clone() };
        plain
            .columns
            .retain(|role, column| needed.contains(&role.as_str()) || table.join.is_some() && column.is_empty());
        let mut unchosen = FileReport { format: report.format.clone(), ..FileReport::default() };
        let plan = Plan::new(table, columns, from, &plain, &mut unchosen).ok()?;
        Sources::new(&plan, from.is_export, &mut unchosen);
        Some(unchosen)
    });
    let has_private =
        |column: &Column| column.values.iter().any(|&value| Scrutiny::of(column.name, false).scrub(&mut value.clone()));
    report.compare(unchosen.as_ref(), columns, has_private);
}

/// Choosing a year or a venue would hide the papers of a list that gives none.
pub fn warn_of_gaps(drafts: &[Draft], config: &InputConfig, report: &mut Report) {
    for (field, example) in [("year", "2026"), ("venue", "\"NAME\"")] {
        let mut counts = BTreeMap::<&str, [usize; 2]>::new();
        for draft in drafts {
            let file = &report.files[draft.file];
            let has_it = draft.paper.fields.contains_key(field);
            if !file.is_page && !file.is_site && (has_it || !file.set.contains_key(field)) {
                counts.entry(&file.name).or_default()[usize::from(has_it)] += 1;
            }
        }
        let lacking = Vec::from_iter(counts.iter().filter(|(_, [_, with])| *with == 0).map(|(file, _)| *file));
        let having =
            BTreeSet::from_iter(counts.iter().filter(|(_, [without, with])| with > without).map(|(file, _)| *file));
        let is_settled = config.columns.contains_key(field) || config.drop.iter().any(|name| column_key(name) == field);
        if let (Some(first), Some(other), false) = (lacking.first(), having.first(), is_settled) {
            let name = first.rsplit(['/', '\\']).next().unwrap_or(first);
            report.warnings.push(format!(
                "{other} gives a {field}, but no paper has one in {}, so choosing a {field} hides those. Give it under \
                 [input.files.\"{name}\"], as in set = {{ {field} = {example} }}; if all is well, set it to \"\"",
                some_of(&lacking, ", ")
            ));
        }
    }
}
