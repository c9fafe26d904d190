//! A file's tables to drafts of papers: the steps in their order.

use super::attaching::{Attachment, Row};
use super::convert::Converter;
use super::plan::Plan;
use super::reference::Sources;
use super::{Draft, Refusals, dropping, gaps, telling};
use crate::config::InputConfig;
use crate::input::audit::{self, Audit, Entry};
use crate::input::column::columns_of;
use crate::input::error::Fault;
use crate::input::policy::rows::{self, Rows};
use crate::input::policy::{Provenance, RowRule, Rule};
use crate::input::report::{FileReport, RowVerdict};
use crate::input::table::{Place, Table, column_key};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// What the tables so far give.
#[derive(Default)]
pub struct Drafted {
    pub(super) drafts: Vec<Draft>,
    /// One for each table, so that a table's index is that of its report.
    pub reports: Vec<FileReport>,
    pub(super) refusals: Refusals,
    pub(super) attachments: Vec<Attachment>,
}

/// The verdicts on a table's rows, with `[input.rows]` and without.
struct Verdicts {
    chosen: Rows,
    default: Option<Rows>,
}

impl Drafted {
    /// Adds the tables of one file. Of several, those that hold no papers are passed over.
    pub fn add(&mut self, file: &str, tables: Vec<Table>, head: &str, config: &InputConfig) -> Result<(), Fault> {
        let (first, first_draft, mut faults) = (self.reports.len(), self.drafts.len(), Vec::new());
        for mut table in tables {
            let mut report = FileReport::new(file, &mut table);
            let outcome = match table.is_aside && table.join.is_none() {
                true => Err(Fault::no_list("it has no header for papers, and no key to another table")),
                false => self.add_table(table, config, &mut report),
            };
            match outcome {
                Err(fault) if fault.is_no_list => {
                    report.notes.push(format!("not read: {}", fault.cause));
                    faults.push(fault);
                }
                outcome => outcome?,
            }
            self.reports.push(report);
        }
        let reports = &mut self.reports[first..];
        let held = reports.iter().flat_map(|report| &report.rows).map(|row| row.title.clone()).take(5000);
        let titles = self.drafts[first_draft..].iter().take(5000).map(|draft| draft.paper.title.clone());
        let titles = Vec::from_iter(titles.chain(held));
        if let Some(report) = reports.iter_mut().max_by_key(|report| report.papers).filter(|it| it.papers > 1) {
            report.audit.add_lost_records(head, &titles, config);
        }
        if faults.len() == reports.len() { faults.into_iter().next().map_or(Ok(()), Err) } else { Ok(()) }
    }

    fn add_table(&mut self, mut table: Table, config: &InputConfig, report: &mut FileReport) -> Result<(), Fault> {
        if table.records.is_empty() {
            return Ok(());
        }
        let config = &*settings_for(&table, config);
        if table.join.is_none() && !table.is_site {
            crate::input::lists::complete(&mut table, config);
        }
        let (index, mut columns) = (self.reports.len(), columns_of(&table)?);
        let mut from = Provenance::of(&table, &columns);
        let mut chosen = rows::judge(&table, &columns, &mut from, config);
        let unchosen = (!config.rows.is_empty()).then(|| InputConfig { rows: BTreeMap::new(), ..config.clone() });
        let default = unchosen.map(|config| rows::judge(&table, &columns, &mut from, &config));
        report.notes.append(&mut chosen.notes);
        report.warnings.append(&mut chosen.warnings);
        (report.is_decided, report.is_undecided) = (chosen.are_decided, chosen.are_undecided && table.join.is_none());
        let (by_column, by_field): (Vec<_>, Vec<_>) =
            config.rows.iter().partition(|(name, _)| rows::column_for(name, &columns, config).is_some());
        report.names.extend(by_column.iter().map(|(name, _)| name.to_string()));
        if table.join.is_some() && (table.is_found || table.is_aside || chosen.has_decisions) {
            let sign = if chosen.has_decisions { "it gives decisions" } else { "it was not named as input" };
            from.confidential.get_or_insert(sign.into());
        }
        // The rows are judged first, so that `set` cannot overwrite a no.
        if !table.set.is_empty() || table.join.as_ref().is_some_and(|join| join.is_for_decisions) {
            rewrite(&mut table);
            columns = columns_of(&table)?;
        }
        let mut plan = Plan::new(&table, &columns, &from, config, report)?;
        let sources = Sources::new(&plan, from.is_export, report);
        telling::compare_choices(&table, &columns, &from, config, report);
        plan.gone.extend(dropping::prune(&mut table.records, config, report));

        let is_open =
            |name: &str| report.verdict(name).is_some_and(|it| it.rule.publishes() || it.rule == Rule::Bookkeeping);
        let sampled = audit::sources(&table, is_open);
        let converter = Converter::new(&plan, sources, config, index, &table);
        let mut rows = convert(&mut table, &converter, Verdicts { chosen, default }, report)?;
        let gone = &plan.gone;
        if let Some(join) = table.join {
            rows.iter_mut().for_each(|(_, row)| dropping::forget(&mut row.draft, gone, config, report));
            telling::tell_of_values(
                rows.iter().filter(|(_, row)| row.held.is_none()).map(|(_, row)| &row.draft),
                report,
            );
            let lacking = [(report.is_decided, RowRule::NotAccepted), (!by_column.is_empty(), RowRule::NotChosen)];
            let lacking = lacking.into_iter().find(|(holds, _)| *holds).map(|(_, rule)| rule);
            self.attachments.push(Attachment::new(index, join, rows.into_iter().map(|(_, row)| row), lacking));
            return Ok(());
        }
        let (indices, mut drafts) = self.sort_out(rows, report);
        if !table.is_site {
            let is_dropped = |part: &str| gone.iter().chain(&config.drop).any(|name| column_key(name) == part);
            let is_wanted = |part: &str| !config.columns.contains_key(part) && !is_dropped(part);
            report.notes.extend(gaps::fill(&mut drafts, from.is_export || !table.bookkeeping.is_empty(), is_wanted));
            report.audit = audit_of(&drafts, &indices, &sampled, table.free_text.is_some(), config);
        }
        // `rows` may also name a field that no column holds, such as the year of a date.
        for (name, wanted) in by_field {
            if drafts.iter().any(|draft| draft.paper.fields.contains_key(name)) {
                report.names.insert(name.clone());
                let unwanted = drafts.extract_if(.., |draft| !rows::is_chosen(draft.paper.fields.get(name), wanted));
                unwanted.for_each(|draft| report.skip(draft.place, &draft.paper.title, RowRule::NotChosen));
            } else {
                report.unchosen.push(name.clone());
            }
        }
        drafts.iter_mut().for_each(|draft| dropping::forget(draft, gone, config, report));
        telling::tell_of_values(drafts.iter(), report);
        report.papers = drafts.len();
        self.drafts.append(&mut drafts);
        Ok(())
    }

    /// The drafts that go out, with the indices of their records. The no's among the others hold in all files.
    fn sort_out(&mut self, rows: Vec<(usize, Row)>, report: &mut FileReport) -> (Vec<usize>, Vec<Draft>) {
        let kept = rows.into_iter().filter_map(|(index, Row { draft, held, default })| {
            match (held, default) {
                (Some(_), Some(rule)) => self.refusals.add(draft, rule),
                (Some(_), None) => {}
                (None, _) if draft.paper.title.is_empty() && draft.paper.abstract_text.is_empty() => {
                    report.skip(draft.place, "", RowRule::Empty)
                }
                (None, _) => return Some((index, draft)),
            }
            None
        });
        kept.unzip()
    }
}

/// The owner's settings, with what the kind of a table implies.
fn settings_for<'a>(table: &Table, config: &'a InputConfig) -> Cow<'a, InputConfig> {
    let mut config = Cow::Borrowed(config);
    table.set.keys().for_each(|name| config.to_mut().keep.push(name.clone()));
    if table.is_site {
        config.to_mut().keep.extend(["image", "date", "description", "category", "badge"].map(String::from));
        config.to_mut().markup = Some(false);
    }
    if let Some(join) = &table.join {
        // The link and the people of a session are not those of its papers.
        let roles = &["title", "abstract", "url", "authors", "keywords"][..if join.thing.is_some() { 5 } else { 2 }];
        config.to_mut().columns.extend(roles.iter().map(|role| (role.to_string(), String::new())));
    }
    config
}

/// Gives the records the values of `[input.files]`. A committee's table keeps none of its own.
fn rewrite(Table { records, set, join, hidden, .. }: &mut Table) {
    let is_kept = |name: &String| {
        join.as_ref().is_none_or(|join| !join.is_for_decisions)
            && set.keys().all(|own| column_key(own) != column_key(name))
    };
    hidden.retain(is_kept);
    for record in records {
        record.values.retain(|name, _| is_kept(name));
        record.values.extend(set.clone());
    }
}

/// Each record's index, draft and verdicts. A fault counts only in a row that goes out.
fn convert(
    table: &mut Table,
    converter: &Converter,
    Verdicts { chosen, default }: Verdicts,
    report: &mut FileReport,
) -> Result<Vec<(usize, Row)>, Fault> {
    let records = std::mem::take(&mut table.records);
    let converted: Vec<_> = records.into_par_iter().map(|record| (record.place, converter.convert(record))).collect();
    let (mut rows, mut withheld) = (Vec::with_capacity(converted.len()), BTreeMap::<&str, Vec<Place>>::new());
    let defaults = default.as_ref().unwrap_or(&chosen);
    for (index, (place, result)) in converted.into_iter().enumerate() {
        let (held, default) = (chosen.held[index].clone(), defaults.held[index].clone());
        let (draft, columns) = match result {
            Err(_) if held.is_some() => (converter.blank(place), Vec::new()),
            result => result?,
        };
        if held.is_some() || default.is_some() {
            let (title, cause) = (draft.paper.title.clone(), defaults.causes.get(&index).cloned());
            report.rows.push(RowVerdict { place, title, default: default.clone(), chosen: held.clone(), cause });
        }
        columns
            .into_iter()
            .filter(|_| held.is_none())
            .for_each(|column| withheld.entry(column).or_default().push(place));
        rows.push((index, Row { draft, held, default }));
    }
    telling::tell_of_withheld(withheld, report);
    Ok(rows)
}

fn audit_of(
    drafts: &[Draft],
    indices: &[usize],
    sampled: &FxHashMap<usize, String>,
    is_free_text: bool,
    config: &InputConfig,
) -> Audit {
    let entries = drafts.iter().zip(indices).filter_map(|(Draft { paper, place, spare_url, .. }, index)| {
        let has_link = paper.url.is_some() || spare_url.is_some();
        Some(Entry { paper, has_link, place: *place, source: sampled.get(index)? })
    });
    Audit::of(&Vec::from_iter(entries), is_free_text, config)
}
