//! The report in words, for the terminal and the builder page alike.

use super::Report;
use super::file::FileReport;
use crate::input::markup::{excerpt, printable};
use crate::input::words::{counted, some_of};
use crate::paper::Paper;
use serde::Serialize;
use std::collections::BTreeSet;
use std::fmt;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    File,
    Columns,
    Rows,
    Note,
    Merged,
    Warning,
    Example,
}

/// A line of the report, and those that stand under it.
#[derive(Serialize)]
pub struct Section {
    kind: Kind,
    text: String,
    details: Vec<Section>,
}

impl Kind {
    fn line(self, text: String) -> Section {
        self.over(text, Vec::new())
    }

    fn over(self, text: String, details: Vec<Section>) -> Section {
        Section { kind: self, text: printable(&text).to_string(), details }
    }
}

fn distinct<T: Ord + Clone>(entries: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    entries.filter(|entry| seen.insert(entry.clone())).collect()
}

fn section_of(files: &[FileReport]) -> Section {
    let columns = files.iter().flat_map(FileReport::published).map(|(name, fate)| match fate.to_string() {
        becomes if becomes == name => becomes,
        becomes => format!("{name} → {becomes}"),
    });
    let columns = Some(distinct(columns).join(", ")).filter(|all| !all.is_empty());
    let mut lines = Vec::from_iter(columns.map(|all| Kind::Columns.line(format!("columns: {all}"))));
    let left_out: Vec<_> = files.iter().map(FileReport::left_out).collect();
    for why in left_out.iter().flat_map(|file| file.keys()).collect::<BTreeSet<_>>() {
        let columns = left_out.iter().filter_map(|file| file.get(why)).flatten().copied();
        lines.push(Kind::Columns.line(format!("left out ({why}): {}", distinct(columns).join(", "))));
    }
    let mut seen = BTreeSet::new();
    let unknown = files.iter().flat_map(|file| &file.unknown).filter(|(name, _)| seen.insert(name));
    let unknown = Vec::from_iter(unknown.map(|(name, sample)| format!("{name} (\"{sample}\")"))).join(", ");
    let setting = "published under unknown names, which publish = \"known\" under [input] withholds";
    lines.extend((!unknown.is_empty()).then(|| Kind::Columns.line(format!("{setting}: {unknown}"))));
    let notes = distinct(files.iter().flat_map(|file| &file.notes));
    lines.extend(notes.iter().map(|note| Kind::Note.line(format!("note: {note}"))));
    lines.extend(files[0].skipped_lines().map(|line| Kind::Rows.line(line)));
    let others = if files.len() > 1 { format!(" and {} more", files.len() - 1) } else { String::new() };
    let papers =
        files[0].joined.clone().unwrap_or_else(|| counted(files.iter().map(|file| file.papers).sum(), "paper"));
    Kind::File.over(format!("{}{others}: {}, {papers}", files[0].name, files[0].format), lines)
}

fn example(Paper { id, title, abstract_text, authors, keywords, url, fields, .. }: &Paper) -> Section {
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
    let lines = filled.map(|(name, text)| Kind::Example.line(format!("{name}: {text}")));
    Kind::Example.over("One paper, as the public will see it:".into(), lines.collect())
}

impl Report {
    pub fn sections(&self) -> Vec<Section> {
        let mut sections: Vec<_> = self.files.chunk_by(FileReport::is_like).map(section_of).collect();
        if !self.ignored.is_empty() {
            sections.push(Kind::Note.line(format!("ignored, as not paper lists: {}", some_of(&self.ignored, ", "))));
        }
        if !self.merged.is_empty() {
            let lines = some_of(&self.merged, "\0").split('\0').map(|line| Kind::Merged.line(line.into())).collect();
            sections.push(Kind::Merged.over(format!("merged {}:", counted(self.merged.len(), "duplicate")), lines));
        }
        sections.extend(self.notes.iter().map(|note| Kind::Note.line(format!("note: {note}"))));
        if self.derived_titles > 0 {
            let titles = counted(self.derived_titles, "title");
            sections.push(Kind::Note.line(format!("derived {titles} from the abstracts")));
        }
        if self.files.len() > 1 || !self.merged.is_empty() {
            sections.push(Kind::Note.line(format!("{} in all", counted(self.papers, "paper"))));
        }
        sections.extend(self.warnings.iter().map(|warning| Kind::Warning.line(format!("warning: {warning}"))));
        sections.extend((self.papers > 0).then(|| example(&self.example)));
        sections
    }
}

/// Lines with no final line break.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.sections().iter().enumerate().try_for_each(|(index, Section { text, details, .. })| {
            write!(f, "{}{text}", if index > 0 { "\n" } else { "" })?;
            details.iter().try_for_each(|detail| write!(f, "\n  {}", detail.text))
        })
    }
}
