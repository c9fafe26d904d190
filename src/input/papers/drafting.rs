//! A file's tables to drafts of papers: the steps in their order, and what the report says of them.

use super::convert::Converter;
use super::ids::normal_words;
use super::plan::Plan;
use super::reference::Sources;
use super::{Draft, dropping, gaps};
use crate::config::InputConfig;
use crate::input::column::{Column, columns_of};
use crate::input::error::Fault;
use crate::input::policy::{self, Provenance, RowRule, rows};
use crate::input::report::{FileReport, Report, RowVerdict};
use crate::input::table::{Table, column_key};
use crate::input::values::contacts;
use crate::input::words::counted;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap};

/// The titles of a file's rejected papers, without case and punctuation, each with the index of its table.
type Rejected = HashMap<String, usize>;

/// The papers of one file. Of several tables, those that hold no papers are passed over.
pub fn draft(file: &str, tables: Vec<Table>, config: &InputConfig, report: &mut Report) -> Result<Vec<Draft>, Fault> {
    let (first, count) = (report.files.len(), tables.len());
    let (mut drafts, mut reports, mut faults, mut rejected) = (Vec::new(), Vec::new(), Vec::new(), Rejected::new());
    for mut table in tables {
        let mut own = FileReport::new(file, &mut table);
        match draft_table(table, first + reports.len(), config, &mut own, &mut rejected) {
            Ok(more) => drafts.extend(more),
            Err(fault) if fault.is_no_list => {
                own.notes.push(format!("not read: {}", fault.cause));
                faults.push(fault);
            }
            Err(fault) => return Err(fault),
        }
        reports.push(own);
    }
    if faults.len() == count && count > 0 {
        return Err(faults.swap_remove(0));
    }
    // A sheet of all submissions may stand beside the one that says which were rejected.
    drafts.retain(|draft| {
        let is_undecided = !rejected.is_empty() && !draft.paper.fields.contains_key("decision");
        let is_rejected =
            is_undecided && rejected.get(&title_key(&draft.paper.title)).is_some_and(|&table| table != draft.file);
        let own = &mut reports[draft.file - first];
        if is_rejected {
            own.skip(draft.place, &draft.paper.title, RowRule::Rejected)
        } else {
            own.papers += 1
        }
        !is_rejected
    });
    reports.into_iter().for_each(|own| report.add(own));
    Ok(drafts)
}

fn title_key(title: &str) -> String {
    normal_words(title).collect()
}

/// `file` is the index that `report` will have.
fn draft_table(
    mut table: Table,
    file: usize,
    config: &InputConfig,
    report: &mut FileReport,
    rejected: &mut Rejected,
) -> Result<Vec<Draft>, Fault> {
    if table.records.is_empty() {
        return Ok(Vec::new());
    }
    crate::input::lists::complete(&mut table, config);
    let columns = columns_of(&table)?;
    let mut provenance = Provenance::of(&table, &columns);
    let refusals = rows::refusals(&table, &columns, &mut provenance, config, &mut report.notes, &mut report.warnings);
    let defaults = (!config.rows.is_empty()).then(|| {
        let config = InputConfig { rows: BTreeMap::new(), ..config.clone() };
        rows::refusals(&table, &columns, &mut provenance, &config, &mut Vec::new(), &mut Vec::new())
    });
    let mut plan = Plan::new(&table, &columns, &provenance, config, report)?;
    let sources = Sources::new(&plan, provenance.is_export, report);
    let unchosen = without_choices(&table, &columns, &provenance, config, &report.format);
    let has_private = |column: &Column| column.values.iter().any(|&value| policy::scrub(&mut value.clone()));
    report.compare(unchosen.as_ref(), &columns, has_private);
    let (by_column, by_field): (Vec<_>, Vec<_>) =
        config.rows.iter().partition(|(name, _)| rows::column_for(name, &columns, config).is_some());
    report.names.extend(by_column.into_iter().map(|(name, _)| name.clone()));
    plan.gone.extend(dropping::prune(&mut table.records, config, report));

    let converter = Converter::new(&plan, sources, config, file, table.braces);
    let mut records = Vec::with_capacity(refusals.len());
    for (index, (record, chosen)) in table.records.into_iter().zip(refusals).enumerate() {
        let default = defaults.as_ref().map_or(&chosen, |defaults| &defaults[index]).clone();
        if default.is_some() || chosen.is_some() {
            let title = converter.title(&record).unwrap_or_default();
            let is_rejected = chosen == Some(RowRule::Rejected) && !title.is_empty();
            rejected.extend(is_rejected.then(|| (title_key(&title), file)));
            report.rows.push(RowVerdict { place: record.place, title, default, chosen: chosen.clone() });
        }
        records.extend(chosen.is_none().then_some(record));
    }
    let converted: Vec<_> = records.into_par_iter().map(|record| converter.convert(record)).collect();
    let mut drafts = Vec::with_capacity(converted.len());
    let mut withheld = BTreeMap::<&str, usize>::new();
    for result in converted {
        let (draft, columns) = result?;
        columns.into_iter().for_each(|column| *withheld.entry(column).or_default() += 1);
        if draft.paper.title.is_empty() && draft.paper.abstract_text.is_empty() {
            report.skip(draft.place, "", RowRule::Empty);
        } else {
            drafts.push(draft);
        }
    }
    let is_bibliography = provenance.is_export || !table.bookkeeping.is_empty();
    let is_dropped = |part: &str| plan.gone.iter().chain(&config.drop).any(|name| column_key(name) == part);
    report.notes.extend(gaps::fill(&mut drafts, is_bibliography, |part| {
        !config.columns.contains_key(part) && !is_dropped(part)
    }));
    // `rows` may also name a field that no column holds, such as the year of a date.
    for (name, wanted) in by_field {
        if drafts.iter().any(|draft| draft.paper.fields.contains_key(name)) {
            report.names.insert(name.clone());
            let unwanted = drafts.extract_if(.., |draft| !rows::is_chosen(draft.paper.fields.get(name), wanted));
            unwanted.for_each(|draft| report.skip(draft.place, &draft.paper.title, RowRule::NotChosen));
        } else {
            report
                .warnings
                .push(format!("it has no \"{name}\" for [input.rows] to choose by, so that leaves out no row"));
        }
    }
    drafts.iter_mut().for_each(|draft| dropping::forget(draft, &plan.gone, config, report));
    for (column, count) in withheld {
        let values = counted(count, "value");
        report.notes.push(format!("left out {values} of \"{column}\": contact details, local paths or not web links"));
    }
    let with_address = drafts.iter().filter(|draft| contacts::has_email(&draft.paper.abstract_text)).count();
    if with_address > 0 {
        report
            .notes
            .push(format!("e-mail addresses in {} are published as written", counted(with_address, "abstract")));
    }
    Ok(drafts)
}

/// The verdicts on the columns if the owner had chosen none, or only those that the table is unreadable without.
fn without_choices(
    table: &Table,
    columns: &[Column],
    from: &Provenance,
    config: &InputConfig,
    format: &str,
) -> Option<FileReport> {
    if config.columns.is_empty() && [&config.keep, &config.drop, &config.shown].iter().all(|names| names.is_empty()) {
        return None;
    }
    [&[][..], &["title", "abstract"]].iter().find_map(|needed| {
        let mut plain = InputConfig { keep: Vec::new(), drop: Vec::new(), shown: Vec::new(), ..config.clone() };
        plain.columns.retain(|role, _| needed.contains(&role.as_str()));
        let mut report = FileReport { format: format.to_owned(), ..FileReport::default() };
        let plan = Plan::new(table, columns, from, &plain, &mut report).ok()?;
        Sources::new(&plan, from.is_export, &mut report);
        Some(report)
    })
}
