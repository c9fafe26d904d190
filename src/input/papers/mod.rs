//! Tables to papers: what each column means, which records are one paper, and what each paper is called.

mod attaching;
mod convert;
mod drafting;
mod dropping;
mod fields;
mod gaps;
mod ids;
mod merge;
mod plan;
mod reference;
mod refusals;
mod roles;
mod telling;

use super::error::InputError;
use super::programme::{self, Slot};
use super::report::{FileReport, Report};
use super::table::{Place, column_key};
use super::titles;
use super::values::links;
use crate::config::InputConfig;
use crate::paper::{Paper, Reference, Variable};
pub use drafting::Drafted;
use rayon::prelude::*;
use refusals::Refusals;
pub use roles::{Titles, titles_in};
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;

/// A paper as one record gives it. Its id is empty unless the record has one, and its title may be too.
pub struct Draft {
    paper: Paper,
    reference: Reference,
    /// The index of its file in the report.
    file: usize,
    /// The files of the records that were merged into it.
    also_in: Vec<usize>,
    place: Place,
    /// Its id is only a number in some program's own library, and gives way if another paper has it too.
    id_is_local: bool,
    /// Its id is a citation key, made of a name and a year or the like, and so may repeat.
    id_is_key: bool,
    /// The parts that `gaps` gave it.
    guessed: Vec<&'static str>,
    /// Its DOI, arXiv id and OpenReview id, as far as it has them.
    works: Vec<links::Work>,
    /// The `url` to use if no record of the paper has one.
    spare_url: Option<String>,
    slots: Vec<Slot>,
}

impl Draft {
    /// The paper and where it was found, for messages.
    fn describe(&self, files: &[FileReport]) -> String {
        let text = if self.paper.title.is_empty() { &self.paper.abstract_text } else { &self.paper.title };
        format!("\"{}\" ({})", super::markup::excerpt(text), self.origin(files))
    }

    /// The names of its files without folders and extensions: one, or a list of them.
    fn file_names(&self, files: &[FileReport]) -> Value {
        let stem = |&file: &usize| Path::new(files[file].name.trim_end_matches(".gz")).file_stem()?.to_str();
        let names: BTreeSet<_> = self.also_in.iter().chain([&self.file]).filter_map(stem).collect();
        if names.len() == 1 { names.first().copied().into() } else { names.into_iter().collect() }
    }

    fn origin(&self, files: &[FileReport]) -> String {
        format!("{}, {}", files[self.file].name, self.place)
    }
}

/// Joins, holds back and merges, then gives every paper an id, a title, its slots and its reference.
pub fn finish(
    Drafted { mut drafts, mut reports, mut refusals, attachments }: Drafted,
    config: &InputConfig,
    report: &mut Report,
) -> Result<(Vec<Paper>, Vec<Reference>), InputError> {
    attaching::apply(attachments, &mut drafts, &mut refusals, &mut reports);
    refusals.apply(&mut drafts, &mut reports);
    reports.into_iter().for_each(|file| report.add(file));
    let mut drafts = merge::merge(drafts, report);
    ids::assign(&mut drafts, report)?;
    telling::warn_of_gaps(&drafts, config, report);
    let slots = drafts.iter_mut().map(|draft| std::mem::take(&mut draft.slots)).collect();
    if let Some(field) = &config.file_field {
        drafts
            .iter_mut()
            .for_each(|draft| drop(draft.paper.fields.insert(field.clone(), draft.file_names(&report.files))));
    }
    let is_typed: Vec<_> = drafts.iter().map(|draft| draft.reference.has(Variable::Type)).collect();
    let (mut papers, references): (Vec<_>, Vec<_>) = drafts.into_par_iter().map(complete).unzip();
    let is_wanted =
        |name: &str| !config.columns.contains_key(name) && config.drop.iter().all(|other| column_key(other) != name);
    reference::add_fields(&mut papers, &references, &is_typed, is_wanted);
    programme::publish(&mut papers, slots, config, report);
    for field in ["area", "decision", "venue"] {
        fields::unify_case(&mut papers, field);
    }
    report.papers = papers.len();
    report.derived_titles = papers.iter().filter(|paper| paper.title_derived).count();
    let fullest = papers.iter().rev().max_by_key(|paper| paper.fields.len());
    report.example = fullest.cloned().unwrap_or_default();
    Ok((papers, references))
}

fn complete(Draft { mut paper, reference, spare_url, .. }: Draft) -> (Paper, Reference) {
    if paper.title.is_empty() {
        paper.title = titles::derive(&paper.abstract_text);
        paper.title_derived = true;
    }
    // An address that only follows from the DOI is no part of the record.
    let reference = reference::complete(reference, &paper);
    paper.url = paper.url.or(spare_url);
    (paper, reference)
}
