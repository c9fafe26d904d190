//! Tables to papers: what each column means, which records are one paper, and what each paper is called.

mod column;
mod convert;
mod drafting;
mod dropping;
mod fields;
mod ids;
mod merge;
mod plan;
mod privacy;
mod roles;
mod selection;

use super::error::{Fault, InputError};
use super::report::{FileReport, Report};
use super::table::Place;
use super::titles;
use super::values::links;
use crate::paper::Paper;
pub use drafting::draft;
use rayon::prelude::*;

/// A paper as one record gives it. Its id is empty unless the record has one, and its title may be too.
pub struct Draft {
    paper: Paper,
    /// The index of its file in the report.
    file: usize,
    place: Place,
    /// Its id is only a number in some program's own library, and gives way if another paper has it too.
    id_is_local: bool,
    /// Its DOI, arXiv id and OpenReview id, as far as it has them.
    works: Vec<links::Work>,
    /// The `url` to use if no record of the paper has one.
    spare_url: Option<String>,
}

impl Draft {
    /// The paper and where it was found, for messages.
    fn describe(&self, files: &[FileReport]) -> String {
        let text = if self.paper.title.is_empty() { &self.paper.abstract_text } else { &self.paper.title };
        format!("\"{}\" ({})", super::markup::excerpt(text), self.origin(files))
    }

    fn origin(&self, files: &[FileReport]) -> String {
        format!("{}, {}", files[self.file].name, self.place)
    }
}

/// Merges duplicates, then gives every paper an id and a title.
pub fn finish(drafts: Vec<Draft>, report: &mut Report) -> Result<Vec<Paper>, InputError> {
    if drafts.is_empty() {
        let names: Vec<_> = report.files.iter().map(|file| file.name.as_str()).collect();
        let skipped = report.files.iter().find_map(|file| file.skipped_lines().next());
        let why = skipped.map(|line| format!("; {line}")).unwrap_or_default();
        let format = report.files.first().map_or("", |file| &file.format);
        return Err(Fault::new(format!("no papers in it, read as {format}{why}")).in_file(&names.join(", ")));
    }
    let mut drafts = merge::merge(drafts, report);
    ids::assign(&mut drafts, report)?;
    let mut papers: Vec<_> = drafts.into_par_iter().map(complete).collect();
    for field in ["area", "decision", "venue"] {
        fields::unify_case(&mut papers, field);
    }
    report.papers = papers.len();
    report.derived_titles = papers.iter().filter(|paper| paper.title_derived).count();
    let fullest = papers.iter().rev().max_by_key(|paper| paper.fields.len());
    report.example = fullest.cloned().unwrap_or_default();
    Ok(papers)
}

fn complete(Draft { mut paper, spare_url, .. }: Draft) -> Paper {
    paper.url = paper.url.or(spare_url);
    if paper.title.is_empty() {
        paper.title = titles::derive(&paper.abstract_text);
        paper.title_derived = true;
    }
    paper
}
