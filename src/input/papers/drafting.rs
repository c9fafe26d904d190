//! A file's tables to drafts of papers: the steps in their order, and what the report says of them.

use super::column::columns_of;
use super::convert::Converter;
use super::ids::normal_words;
use super::plan::Plan;
use super::privacy::Provenance;
use super::reference::Sources;
use super::{Draft, dropping, selection};
use crate::config::InputConfig;
use crate::input::error::Fault;
use crate::input::report::{FileReport, Report, counted};
use crate::input::table::Table;
use crate::input::values::contacts;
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
            own.skip(draft.place, selection::REJECTED)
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
    let columns = columns_of(&table)?;
    let mut provenance = Provenance::of(&table, &columns);
    let refusals = selection::refusals(&table, &columns, &mut provenance, config, report);
    let mut plan = Plan::new(&table, &columns, &provenance, config, report)?;
    let (by_column, by_field): (Vec<_>, Vec<_>) =
        config.rows.iter().partition(|(name, _)| selection::column_for(name, &columns, config).is_some());
    report.names.extend(by_column.into_iter().map(|(name, _)| name.clone()));
    plan.gone.extend(dropping::prune(&mut table.records, config, report));

    let sources = Sources::new(&plan, provenance.is_export, report);
    let converter = Converter::new(&plan, sources, config, file, table.braces);
    let mut records = Vec::with_capacity(refusals.len());
    for (record, refusal) in table.records.into_iter().zip(refusals) {
        match refusal {
            Some(why) => {
                let title = converter.title(&record).filter(|title| why == selection::REJECTED && !title.is_empty());
                rejected.extend(title.map(|title| (title_key(&title), file)));
                report.skip(record.place, why);
            }
            None => records.push(record),
        }
    }
    let converted: Vec<_> = records.into_par_iter().map(|record| converter.convert(record)).collect();
    let mut drafts = Vec::with_capacity(converted.len());
    let mut withheld = BTreeMap::<&str, usize>::new();
    for result in converted {
        let (draft, columns) = result?;
        columns.into_iter().for_each(|column| *withheld.entry(column).or_default() += 1);
        if draft.paper.title.is_empty() && draft.paper.abstract_text.is_empty() {
            report.skip(draft.place, "no title and no abstract");
        } else {
            drafts.push(draft);
        }
    }
    // `rows` may also name a field that no column holds, such as the year of a date.
    for (name, wanted) in by_field {
        if drafts.iter().any(|draft| draft.paper.fields.contains_key(name)) {
            report.names.insert(name.clone());
            let unwanted = drafts.extract_if(.., |draft| !selection::is_chosen(draft.paper.fields.get(name), wanted));
            unwanted.for_each(|draft| report.skip(draft.place, selection::NOT_CHOSEN));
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
