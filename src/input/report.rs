//! What was understood, as a value: it serialises for programs, and displays for the person who runs the build.

use super::markup::{excerpt, printable};
use super::schema::Role;
use super::schema::privacy::is_for_privacy;
use super::table::{Place, Table, column_key};
use crate::config::InputConfig;
use crate::paper::Paper;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::mem::take;

/// Long lists are counted in full and displayed up to this many entries.
const SHOWN: usize = 20;
/// What follows the role of a column that only adds to another.
pub(super) const WHERE_MISSING: &str = " (where missing)";
pub(super) const AFTER_A_COLON: &str = " (after a colon)";

/// The formats, counts, columns, omissions and merges of a reading. It displays as lines with no final line break.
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
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FileReport {
    pub name: String,
    pub format: String,
    pub papers: usize,
    pub columns: Vec<Published>,
    /// The columns that are not published, by reason.
    pub left_out: BTreeMap<&'static str, Vec<String>>,
    /// The records that are not published, by reason.
    pub skipped: BTreeMap<String, Vec<Place>>,
    pub notes: Vec<String>,
    #[serde(skip)]
    pub warnings: Vec<String>,
    /// Every name that a setting could mean in this file.
    #[serde(skip)]
    pub names: BTreeSet<String>,
}

#[derive(Debug, Serialize)]
pub(super) struct Published {
    /// The file's name for the column.
    pub name: String,
    /// The site's.
    pub becomes: String,
}

/// What became of one column of one file.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ColumnReport<'a> {
    file: &'a str,
    name: &'a str,
    /// A role's name, or `field`.
    role: Option<&'static str>,
    becomes: Option<&'a str>,
    left_out: Option<&'static str>,
    private: bool,
}

impl FileReport {
    fn column_reports(&self) -> impl Iterator<Item = ColumnReport<'_>> {
        let file = self.name.as_str();
        let published = self.columns.iter().map(move |Published { name, becomes }| {
            let bare = becomes.trim_end_matches(WHERE_MISSING).trim_end_matches(AFTER_A_COLON);
            let role = Role::ALL.map(Role::name).into_iter().find(|role| *role == bare).or(Some("field"));
            ColumnReport { file, name, role, becomes: Some(becomes), left_out: None, private: false }
        });
        let left_out = self.left_out.iter().flat_map(move |(&why, names)| {
            let (left_out, private) = (Some(why), is_for_privacy(why));
            names.iter().map(move |name| ColumnReport { file, name, role: None, becomes: None, left_out, private })
        });
        published.chain(left_out)
    }

    /// Takes over what the parser had to say.
    pub fn new(name: &str, table: &mut Table) -> Self {
        let (format, notes, warnings) = (take(&mut table.format), take(&mut table.notes), take(&mut table.warnings));
        let names = table.header.iter().cloned().collect();
        let mut report = Self { name: name.to_owned(), format, notes, warnings, names, ..Self::default() };
        take(&mut table.skipped).into_iter().for_each(|(place, why)| report.skip(place, why));
        report
    }

    pub fn skip(&mut self, place: Place, why: impl Into<String>) {
        self.skipped.entry(why.into()).or_default().push(place);
    }

    pub fn leave_out(&mut self, column: &str, why: &'static str) {
        let columns = self.left_out.entry(why).or_default();
        if !columns.iter().any(|other| other == column) {
            columns.push(column.to_owned());
        }
    }

    /// One line for each reason.
    pub fn skipped_lines(&self) -> impl Iterator<Item = String> {
        self.skipped.iter().map(|(why, places)| match &places[..] {
            [place] => format!("skipped {place}: {why}"),
            _ => format!("skipped {} records ({}): {why}", places.len(), some_of(places, ", ")),
        })
    }

    /// A folder with a page for each paper is told as one list.
    fn is_like(&self, other: &Self) -> bool {
        self.format == other.format && [self, other].iter().all(|file| file.papers == 1 && file.skipped.is_empty())
    }
}

fn lines_of(files: &[FileReport]) -> Vec<String> {
    let first = &files[0];
    let others = if files.len() > 1 { format!(" and {} more", files.len() - 1) } else { String::new() };
    let papers = counted(files.iter().map(|file| file.papers).sum(), "paper");
    let mut lines = vec![format!("{}{others}: {}, {papers}", first.name, first.format)];
    let columns = files
        .iter()
        .flat_map(|file| &file.columns)
        .map(|Published { name, becomes }| if name == becomes { name.clone() } else { format!("{name} → {becomes}") });
    lines.extend(
        Some(distinct(columns).join(", ")).filter(|all| !all.is_empty()).map(|all| format!("  columns: {all}")),
    );
    for why in files.iter().flat_map(|file| file.left_out.keys()).collect::<BTreeSet<_>>() {
        let columns = files.iter().filter_map(|file| file.left_out.get(why)).flatten().cloned();
        lines.push(format!("  left out ({why}): {}", distinct(columns).join(", ")));
    }
    lines.extend(distinct(files.iter().flat_map(|file| &file.notes).map(|note| format!("  note: {note}"))));
    lines.extend(first.skipped_lines().map(|line| format!("  {line}")));
    lines
}

fn distinct(entries: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    entries.filter(|entry| seen.insert(entry.clone())).collect()
}

impl Report {
    pub fn columns(&self) -> Vec<ColumnReport<'_>> {
        self.files.iter().flat_map(FileReport::column_reports).collect()
    }

    pub(super) fn add(&mut self, mut file: FileReport) {
        self.warnings.extend(take(&mut file.warnings).iter().map(|warning| format!("{}: {warning}", file.name)));
        self.files.push(file);
    }

    /// A misspelt name in the settings would otherwise pass unnoticed, and `drop` would then hide nothing.
    pub(super) fn warn_of_unknown_names(&mut self, config: &InputConfig) {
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

    fn example_lines(&self) -> Vec<String> {
        let Paper { id, title, abstract_text, authors, keywords, url, fields, .. } = &self.example;
        let parts = [
            ("id", id.clone()),
            ("title", title.clone()),
            ("authors", some_of(authors, "; ")),
            ("abstract", excerpt(abstract_text)),
            ("keywords", some_of(keywords, "; ")),
            ("url", url.clone().unwrap_or_default()),
        ];
        let fields = fields
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str().map_or_else(|| excerpt(&value.to_string()), excerpt)));
        let filled = parts.into_iter().chain(fields).filter(|(_, text)| !text.is_empty());
        filled.map(|(name, text)| format!("  {name}: {text}")).collect()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lines: Vec<String> = self.files.chunk_by(FileReport::is_like).flat_map(lines_of).collect();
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
        lines.extend(self.warnings.iter().map(|warning| format!("warning: {warning}")));
        lines.push("One paper, as the public will see it:".into());
        lines.extend(self.example_lines());
        f.write_str(&lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"))
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first entries of a list, and how many more there are.
pub(super) fn some_of(entries: &[impl ToString], separator: &str) -> String {
    let shown = entries.iter().take(SHOWN).map(ToString::to_string).collect::<Vec<_>>().join(separator);
    match entries.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown}{separator}and {more} more"),
    }
}
