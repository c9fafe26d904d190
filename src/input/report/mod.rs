//! What was understood, as a value: it serialises for programs, and displays for the person who runs the build.

mod file;
mod text;
#[cfg(all(feature = "builder", not(feature = "cli")))]
mod verdicts;

use super::audit::Doubt;
use super::markup::excerpt;
use super::table::column_key;
use crate::config::InputConfig;
use crate::paper::Paper;
use file::UNDECIDED;
pub(super) use file::{FileReport, RowVerdict};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

/// The formats, counts, columns, omissions and merges of a reading.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub papers: usize,
    /// One for each file, sheet or Markdown table.
    pub(super) files: Vec<FileReport>,
    /// Files in folders that are no lists.
    pub(super) ignored: Vec<String>,
    /// One line for each record that was merged into another.
    pub(super) merged: Vec<String>,
    pub(super) notes: Vec<String>,
    /// What may be misread or wrongly published. Each can be settled in the input or the settings.
    pub warnings: Vec<String>,
    pub(super) derived_titles: usize,
    /// The paper that has the most fields, as it is published.
    pub(super) example: Paper,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site: Option<Written>,
    /// The names under `[input.files]` that fit a file.
    #[serde(skip)]
    pub(super) patterns: BTreeSet<String>,
}

/// A site in a folder.
#[derive(Debug, Serialize)]
pub struct Written {
    pub folder: String,
    pub files: usize,
    pub bytes: usize,
}

impl Report {
    pub(super) fn add(&mut self, mut file: FileReport) {
        let unchosen = |name| format!("it has no \"{name}\" for [input.rows] to choose by, so that leaves out no row");
        file.warnings.extend(file.unchosen.iter().map(unchosen));
        file.warnings.retain(|_| !file.is_unread);
        file.notes.extend(file.is_undecided.then(|| UNDECIDED.into()));
        self.warnings.extend(take(&mut file.warnings).iter().map(|warning| format!("{}: {warning}", file.name)));
        self.files.push(file);
    }

    pub(super) fn raise_doubts(&mut self) {
        for list in self.files.chunk_by_mut(|one, other| one.name == other.name || one.is_like(other)) {
            let doubts = Doubt::all(&Vec::from_iter(list.iter().map(|file| (file.name.as_str(), &file.audit))));
            let others = if list.last().is_some_and(|last| last.name != list[0].name) { " and others" } else { "" };
            self.warnings.extend(doubts.iter().map(|doubt| format!("{}{others}: {doubt}", list[0].name)));
            list[0].doubts = doubts;
        }
    }

    /// A misspelt name in the settings would otherwise pass unnoticed, and `drop` would then hide nothing.
    pub(super) fn warn_of_unknown_names(&mut self, config: &InputConfig) {
        let unmatched = config.files.keys().filter(|name| !self.patterns.contains(*name));
        self.warnings.extend(
            unmatched.map(|name| format!("[input.files] names \"{name}\", which fits no file, so it has no effect")),
        );
        let known: BTreeMap<_, _> =
            self.files.iter().flat_map(|file| &file.names).map(|name| (column_key(name), name)).collect();
        let settings = (config.drop.iter().map(|name| ("drop", name, "NOTHING WAS DROPPED for it")))
            .chain(config.rows.keys().map(|name| ("rows", name, "NO ROW WAS LEFT OUT for it")))
            .chain(config.keep.iter().map(|name| ("keep", name, "it has no effect")))
            .chain(config.columns.values().map(|name| ("columns", name, "it has no effect")));
        for (setting, name, outcome) in settings {
            let key = column_key(name);
            if !name.is_empty() && !known.contains_key(&key) {
                let likeness = |other: &str| (strsim::jaro_winkler(&key, &excerpt(other)) * 1000.0) as u32;
                let nearest = known.iter().max_by_key(|(other, _)| likeness(other));
                let hint = nearest.map(|(_, name)| format!(". The nearest name is \"{name}\"")).unwrap_or_default();
                self.warnings
                    .push(format!("[input] {setting} names \"{name}\", which no file has, so {outcome}{hint}"));
            }
        }
    }
}
