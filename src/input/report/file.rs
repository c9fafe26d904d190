//! What became of the columns and rows of one file, sheet or table.

use crate::input::audit::{Audit, Doubt};
use crate::input::column::Column;
use crate::input::policy::{Fate, RowRule, Rule, Verdict};
use crate::input::table::{Place, Table, Values};
use crate::input::words::some_of;
use serde::{Serialize, Serializer};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

pub const UNDECIDED: &str = "no column gives the decisions, so every submission is published";

#[derive(Debug, Default)]
pub struct FileReport {
    pub name: String,
    pub format: String,
    pub papers: usize,
    pub columns: Vec<ColumnVerdict>,
    /// The rows that are held back, or would be but for the settings.
    pub rows: Vec<RowVerdict>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// Every name that a setting could mean in this file.
    pub names: BTreeSet<String>,
    /// The columns and nested values that are published under unknown names, each with a sample.
    pub unknown: Vec<(String, String)>,
    /// A column has said yes to its papers.
    pub is_decided: bool,
    /// Its papers are a review system's submissions, and nothing tells which were accepted.
    pub is_undecided: bool,
    /// The names under `[input.rows]` that it has nothing for.
    pub unchosen: Vec<String>,
    /// How it is joined to other tables, if it holds no papers itself.
    pub joined: Option<String>,
    /// What `[input.files]` gives its papers.
    pub set: Values,
    /// It is one paper's page.
    pub is_page: bool,
    pub is_site: bool,
    /// Its file was passed over.
    pub is_unread: bool,
    /// Its file is listed as ignored.
    pub is_aside: bool,
    pub audit: Audit,
    /// About its list, which may go on in the files after it.
    pub doubts: Vec<Doubt>,
}

#[derive(Debug)]
pub struct ColumnVerdict {
    /// The file's name for the column.
    pub name: String,
    /// Without the owner's choices of columns.
    pub default: Verdict,
    pub chosen: Verdict,
    /// The choices publish the column, or values in it, that would be left out as private.
    pub exposes: bool,
    /// Its first values, each with the number of rows that have it, and whether those are all.
    pub values: (Vec<(String, usize)>, bool),
}

#[derive(Debug)]
#[cfg_attr(feature = "cli", allow(dead_code, reason = "only the builder tells of single rows"))]
pub struct RowVerdict {
    pub place: Place,
    pub title: String,
    /// Without `[input.rows]`.
    pub default: Option<RowRule>,
    pub chosen: Option<RowRule>,
    /// The column that holds it back by default, and its value there.
    pub cause: Option<(String, String)>,
}

impl FileReport {
    /// Takes over what the parser had to say.
    pub fn new(name: &str, table: &mut Table) -> Self {
        let (format, notes, warnings) = (take(&mut table.format), take(&mut table.notes), take(&mut table.warnings));
        let names = table.header.iter().cloned().collect();
        let mut report = Self { name: name.to_owned(), format, notes, warnings, names, ..Self::default() };
        report.set = table.set.clone();
        (report.is_page, report.is_site) = (table.is_page, table.is_site);
        take(&mut table.skipped).into_iter().for_each(|(place, cause)| report.skip(place, "", RowRule::Unread(cause)));
        report
    }

    pub fn skip(&mut self, place: Place, title: &str, rule: RowRule) {
        let default = Some(rule.clone()).filter(|rule| *rule != RowRule::NotChosen);
        self.rows.push(RowVerdict { place, title: title.to_owned(), default, chosen: Some(rule), cause: None });
    }

    /// It takes the place of any earlier verdict on the column.
    pub fn decide(&mut self, name: &str, chosen: Verdict) {
        self.columns.retain(|column| column.name != name);
        let (name, default) = (name.to_owned(), chosen.clone());
        self.columns.push(ColumnVerdict { name, default, chosen, exposes: false, values: Default::default() });
    }

    pub fn leave_out(&mut self, name: &str, rule: Rule) {
        self.decide(name, Verdict::left_out(rule));
    }

    pub fn verdict(&self, name: &str) -> Option<&Verdict> {
        self.columns.iter().find(|column| column.name == name).map(|column| &column.chosen)
    }

    /// Adds the columns' values, and the verdicts of `unchosen`: the same table, planned without the owner's choices.
    pub fn compare(&mut self, unchosen: Option<&Self>, columns: &[Column], has_private: impl Fn(&Column) -> bool) {
        for own in &mut self.columns {
            let Some(column) = columns.iter().find(|column| column.name == own.name) else { continue };
            own.values = column.tally();
            own.default = unchosen.and_then(|other| other.verdict(&own.name)).unwrap_or(&own.chosen).clone();
            let is_field = own.default.rule == Rule::Unknown || matches!(own.default.fate, Some(Fate::Field(_)));
            let was_scrubbed = is_field && own.chosen.rule == Rule::Wanted;
            own.exposes =
                own.chosen.fate.is_some() && (own.default.rule.is_for_privacy() || was_scrubbed && has_private(column));
        }
    }

    /// A folder with a page for each paper is one list.
    pub fn is_like(&self, other: &Self) -> bool {
        self.format == other.format && [self, other].iter().all(|file| file.papers == 1 && file.skipped().is_empty())
    }

    pub fn published(&self) -> impl Iterator<Item = (&str, &Fate)> {
        self.columns.iter().filter_map(|column| Some((column.name.as_str(), column.chosen.fate.as_ref()?)))
    }

    /// The columns that are not published, by reason.
    pub fn left_out(&self) -> BTreeMap<String, Vec<&str>> {
        let columns = self.columns.iter().filter(|column| column.chosen.fate.is_none());
        grouped(columns.map(|column| (column.chosen.rule.to_string(), column.name.as_str())))
    }

    /// The records that are not published, by reason.
    pub fn skipped(&self) -> BTreeMap<String, Vec<Place>> {
        grouped(self.rows.iter().filter_map(|row| Some((row.chosen.as_ref()?.to_string(), row.place))))
    }

    /// One line for each reason.
    pub fn skipped_lines(&self) -> impl Iterator<Item = String> {
        self.skipped().into_iter().map(|(why, places)| match &places[..] {
            [place] => format!("skipped {place}: {why}"),
            _ => format!("skipped {} records ({}): {why}", places.len(), some_of(&places, ", ")),
        })
    }
}

fn grouped<T>(entries: impl Iterator<Item = (String, T)>) -> BTreeMap<String, Vec<T>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    entries.for_each(|(key, entry)| groups.entry(key).or_default().push(entry));
    groups
}

impl Serialize for FileReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { name, format, papers, notes, .. } = self;
        let columns: Vec<_> =
            self.published().map(|(name, fate)| json!({"name": name, "becomes": fate.to_string()})).collect();
        let unknown = Vec::from_iter(self.unknown.iter().map(|(name, sample)| json!({"name": name, "sample": sample})));
        json!({"name": name, "format": format, "papers": papers, "columns": columns, "leftOut": self.left_out(),
            "unknown": unknown, "skipped": self.skipped(), "notes": notes, "joined": self.joined})
        .serialize(serializer)
    }
}
