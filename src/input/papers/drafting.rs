//! A file's tables to drafts of papers: the steps in their order, and what the report says of them.

use super::convert::Converter;
use super::plan::Plan;
use super::reference::Sources;
use super::{Draft, Refusals, dropping, gaps};
use crate::config::InputConfig;
use crate::input::audit::{self, Audit, Entry};
use crate::input::column::{Column, columns_of, text_of};
use crate::input::error::Fault;
use crate::input::markup::excerpt;
use crate::input::policy::{Fate, Provenance, RowRule, Rule, Scrutiny, rows, unknown_members};
use crate::input::report::{FileReport, RowVerdict};
use crate::input::table::{Place, Table, column_key};
use crate::input::values::contacts;
use crate::input::words::{counted, some_of};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// What the tables of one file give.
#[derive(Default)]
pub struct Drafted {
    pub drafts: Vec<Draft>,
    /// One for each table.
    pub reports: Vec<FileReport>,
    pub refusals: Refusals,
    /// The file has decisions and no titles, which is a fault unless they belong to another file's papers.
    pub untitled: Option<Fault>,
}

/// Of several tables, those that hold no papers are passed over. `first` is the index that the first report will have.
pub fn draft(file: &str, tables: Vec<Table>, head: &str, first: usize, config: &InputConfig) -> Result<Drafted, Fault> {
    let (mut all, mut faults) = (Drafted::default(), Vec::new());
    for (index, mut table) in (first..).zip(tables) {
        let mut report = FileReport::new(file, &mut table);
        match draft_table(table, index, config, &mut report, &mut all.refusals) {
            Ok(drafts) => {
                report.papers = drafts.len();
                all.drafts.extend(drafts);
            }
            Err(fault) if fault.is_no_list => {
                let has_decisions = all.refusals.has_untitled(index);
                let note = "it has no titles, and is read for its decisions alone";
                report.notes.push(if has_decisions { note.into() } else { format!("not read: {}", fault.cause) });
                faults.push((fault, has_decisions));
            }
            Err(fault) => return Err(fault),
        }
        all.reports.push(report);
    }
    let held = all.reports.iter().flat_map(|report| &report.rows).map(|row| row.title.clone());
    let titles =
        Vec::from_iter(all.drafts.iter().take(5000).map(|draft| draft.paper.title.clone()).chain(held.take(5000)));
    if let Some(report) = all.reports.iter_mut().max_by_key(|report| report.papers).filter(|it| it.papers > 1) {
        report.audit.add_lost_records(head, &titles, config);
    }
    if faults.len() == all.reports.len() && !faults.is_empty() {
        let has_decisions = faults.iter().any(|(_, has_decisions)| *has_decisions);
        let fault = faults.swap_remove(0).0;
        if !has_decisions {
            return Err(fault);
        }
        all.untitled = Some(fault);
    }
    Ok(all)
}

/// `file` is the index that `report` will have.
fn draft_table(
    mut table: Table,
    file: usize,
    config: &InputConfig,
    report: &mut FileReport,
    refusals: &mut Refusals,
) -> Result<Vec<Draft>, Fault> {
    if table.records.is_empty() {
        return Ok(Vec::new());
    }
    crate::input::lists::complete(&mut table, config);
    let columns = columns_of(&table)?;
    let mut provenance = Provenance::of(&table, &columns);
    let mut chosen = rows::judge(&table, &columns, &mut provenance, config);
    let defaults = (!config.rows.is_empty()).then(|| {
        rows::judge(&table, &columns, &mut provenance, &InputConfig { rows: BTreeMap::new(), ..config.clone() })
    });
    report.notes.append(&mut chosen.notes);
    report.warnings.append(&mut chosen.warnings);
    report.is_decided = chosen.are_decided;
    let mut plan = Plan::new(&table, &columns, &provenance, config, report).inspect_err(|_| {
        if chosen.has_decisions || table.rejected {
            refusals.add_untitled(&table, &columns, file, chosen.held.clone());
        }
    })?;
    refusals.add_table(&table, &columns, file);
    report.is_undecided = chosen.are_undecided;
    let sources = Sources::new(&plan, provenance.is_export, report);
    let unchosen = without_choices(&table, &columns, &provenance, config, &report.format);
    let has_private =
        |column: &Column| column.values.iter().any(|&value| Scrutiny::of(column.name, false).scrub(&mut value.clone()));
    report.compare(unchosen.as_ref(), &columns, has_private);
    let (by_column, by_field): (Vec<_>, Vec<_>) =
        config.rows.iter().partition(|(name, _)| rows::column_for(name, &columns, config).is_some());
    report.names.extend(by_column.into_iter().map(|(name, _)| name.clone()));
    plan.gone.extend(dropping::prune(&mut table.records, config, report));

    let is_open =
        |name: &str| report.verdict(name).is_some_and(|it| it.rule.publishes() || it.rule == Rule::Bookkeeping);
    let sampled = audit::sources(&table, is_open);
    let converter = Converter::new(&plan, sources, config, file, table.braces);
    let converted: Vec<_> =
        table.records.into_par_iter().map(|record| (record.place, converter.convert(record))).collect();
    let (mut drafts, mut indices) = (Vec::with_capacity(converted.len()), Vec::new());
    let mut withheld = BTreeMap::<&str, Vec<Place>>::new();
    let defaults = defaults.as_ref().unwrap_or(&chosen);
    for (index, (place, result)) in converted.into_iter().enumerate() {
        let (held, default) = (chosen.held[index].clone(), defaults.held[index].clone());
        if held.is_some() || default.is_some() {
            let title = result.as_ref().map(|(draft, _)| draft.paper.title.clone()).unwrap_or_default();
            let cause = defaults.causes.get(&index).cloned();
            report.rows.push(RowVerdict { place, title, default: default.clone(), chosen: held.clone(), cause });
        }
        if held.is_some() {
            result
                .ok()
                .zip(default)
                .into_iter()
                .for_each(|((draft, _), rule)| refusals.add_row(draft, rule, &report.name));
            continue;
        }
        let (draft, columns) = result?;
        columns.into_iter().for_each(|column| withheld.entry(column).or_default().push(place));
        if draft.paper.title.is_empty() && draft.paper.abstract_text.is_empty() {
            report.skip(place, "", RowRule::Empty);
        } else {
            drafts.push(draft);
            indices.push(index);
        }
    }
    let is_bibliography = provenance.is_export || !table.bookkeeping.is_empty();
    let is_dropped = |part: &str| plan.gone.iter().chain(&config.drop).any(|name| column_key(name) == part);
    report.notes.extend(gaps::fill(&mut drafts, is_bibliography, |part| {
        !config.columns.contains_key(part) && !is_dropped(part)
    }));
    let entries = drafts.iter().zip(indices).filter_map(|(Draft { paper, place, spare_url, .. }, index)| {
        let has_link = paper.url.is_some() || spare_url.is_some();
        Some(Entry { paper, has_link, place: *place, source: sampled.get(&index)? })
    });
    report.audit = Audit::of(&Vec::from_iter(entries), table.free_text.is_some(), config);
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
    report.unknown = unknown_names(&drafts, report);
    for (column, places) in withheld {
        let (values, places) = (counted(places.len(), "value"), some_of(&places, ", "));
        let why = "contact details, local paths, not web links, or parts not known to be public";
        report.notes.push(format!("left out {values} of \"{column}\" ({places}): {why}"));
    }
    let with_address = drafts.iter().filter(|draft| contacts::has_email(&draft.paper.abstract_text)).count();
    if with_address > 0 {
        report
            .notes
            .push(format!("e-mail addresses in {} are published as written", counted(with_address, "abstract")));
    }
    Ok(drafts)
}

/// The columns and nested values that go out though nothing shows them to be public, each with a published value.
fn unknown_names(drafts: &[Draft], report: &FileReport) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for column in &report.columns {
        let Some(Fate::Field(field)) = &column.chosen.fate else { continue };
        let mut values = drafts.iter().filter_map(|draft| draft.paper.fields.get(field));
        match column.chosen.rule {
            Rule::Unknown => found.extend(values.next().map(|value| (column.name.clone(), value))),
            Rule::Known => values.for_each(|value| unknown_members(&column.name, value, &mut found)),
            _ => {}
        }
    }
    let mut seen = std::collections::HashSet::new();
    found.retain(|(name, _)| seen.insert(name.clone()));
    let sample = |value| Some(text_of(value)).filter(|text| !text.is_empty()).unwrap_or_else(|| value.to_string());
    found.into_iter().map(|(name, value)| (name, excerpt(&sample(value)))).collect()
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
