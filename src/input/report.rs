//! What was understood, told to the person who runs the build.

use super::markup::printable;
use super::table::{Place, Table, column_key};
use crate::config::InputConfig;
use std::collections::BTreeMap;
use std::fmt;
use std::mem::take;

/// Long lists are counted in full and shown up to this many entries.
const SHOWN: usize = 20;

/// The formats, counts, columns, omissions and merges of a reading. It displays as lines with no final line break.
#[derive(Debug, Default)]
pub struct Report {
    pub(super) files: Vec<FileReport>,
    /// Files in folders that are of no known format.
    pub(super) ignored: Vec<String>,
    /// One line for each record that was merged into another.
    pub(super) merged: Vec<String>,
    pub(super) notes: Vec<String>,
    pub(super) papers: usize,
    pub(super) derived_titles: usize,
}

#[derive(Debug, Default)]
pub(super) struct FileReport {
    pub name: String,
    pub format: String,
    pub papers: usize,
    /// Each published column, and what it became.
    pub columns: Vec<(String, String)>,
    /// The columns that are not published, by reason.
    pub left_out: BTreeMap<&'static str, Vec<String>>,
    pub skipped: Vec<(Place, String)>,
    pub notes: Vec<String>,
}

impl FileReport {
    /// Takes over what the parser had to say.
    pub fn new(name: &str, table: &mut Table) -> Self {
        let (format, skipped, notes) = (take(&mut table.format), take(&mut table.skipped), take(&mut table.notes));
        Self { name: name.to_owned(), format, skipped, notes, ..Self::default() }
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("{}: {}, {}", self.name, self.format, counted(self.papers, "paper"))];
        let became = |(column, meaning): &(String, String)| {
            if column == meaning { column.clone() } else { format!("{column} → {meaning}") }
        };
        lines.push(format!("  columns: {}", self.columns.iter().map(became).collect::<Vec<_>>().join(", ")));
        lines.extend(self.left_out.iter().map(|(why, columns)| format!("  left out ({why}): {}", columns.join(", "))));
        lines.extend(self.notes.iter().map(|note| format!("  note: {note}")));
        let mut by_reason = BTreeMap::<&str, Vec<String>>::new();
        for (place, reason) in &self.skipped {
            by_reason.entry(reason).or_default().push(place.to_string());
        }
        lines.extend(by_reason.iter().map(|(why, places)| format!("  skipped {}: {why}", some_of(places, ", "))));
        lines
    }
}

impl Report {
    /// A misspelt name in the settings would otherwise pass unnoticed, and `drop` would then hide nothing.
    pub(super) fn note_unknown_columns(&mut self, config: &InputConfig) {
        let named = config.columns.values().chain(&config.keep).chain(&config.drop);
        for name in named.filter(|name| !name.is_empty()) {
            let mut known = self
                .files
                .iter()
                .flat_map(|file| file.columns.iter().map(|(column, _)| column).chain(file.left_out.values().flatten()));
            if !known.any(|column| column_key(column) == column_key(name)) {
                self.notes.push(format!("[input] names the column \"{name}\", but no file has values in it"));
            }
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lines: Vec<String> = self.files.iter().flat_map(FileReport::lines).collect();
        if !self.ignored.is_empty() {
            lines.push(format!("ignored, as not paper lists: {}", some_of(&self.ignored, ", ")));
        }
        if !self.merged.is_empty() {
            lines.push(format!("merged {}:", counted(self.merged.len(), "duplicate")));
            lines.extend(some_of(&self.merged, "\0").split('\0').map(|line| format!("  {line}")));
        }
        lines.extend(self.notes.iter().map(|note| format!("note: {note}")));
        if self.derived_titles > 0 {
            lines.push(format!("derived {} from the abstracts", counted(self.derived_titles, "title")));
        }
        if self.files.len() > 1 || !self.merged.is_empty() {
            lines.push(format!("{} in all", counted(self.papers, "paper")));
        }
        f.write_str(&lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"))
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first entries of a list, and how many more there are.
pub(super) fn some_of(entries: &[String], separator: &str) -> String {
    let shown = entries[..entries.len().min(SHOWN)].join(separator);
    match entries.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown}{separator}and {more} more"),
    }
}
