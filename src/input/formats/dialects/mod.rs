//! Dialects: tables of paths that turn one service's records into plain columns.
//!
//! The JSON, YAML, XML, HTML and tagged readers all give nested values, so one path language serves them:
//!
//! | step | selects |
//! | --- | --- |
//! | `name` | that member, of an object or of each item of a list. XML's attributes are `@name` |
//! | `0` | that item |
//! | `*`, `**` | every member; the nearest descendants that have the next step |
//! | `name[key=a\|b]`, `name[key!=a]` | those whose own member `key` is, or is not, one of the values |

pub mod json;
pub mod pages;
pub mod tagged;
pub mod xml;

use crate::input::table::{Record, Table, Values, is_blank};
use crate::input::values::{dates, links, lists};
use crate::input::words::listed;
use rayon::prelude::*;
use serde_json::Value;

pub struct Dialect {
    pub name: &'static str,
    /// How it is recognised, which each reader defines.
    pub signs: &'static [&'static str],
    /// Each column, and the paths to try in order.
    pub columns: &'static [(&'static str, &'static str)],
    /// What paths cannot say. It runs on the columns.
    pub amend: fn(&mut Table),
}

const PLAIN: Dialect = Dialect { name: "", signs: &[], columns: &[], amend: |_| {} };

impl Dialect {
    /// With `keeps_rest`, what no column takes stays, so that the report can list it and the settings can keep it.
    pub fn apply(&self, table: &mut Table, keeps_rest: bool) {
        let paths = self.columns.iter().flat_map(|(_, paths)| paths.split(' ')).filter(|path| !listed("id doi", path));
        let taken: Vec<_> = paths.filter_map(|path| path.split(['/', '[']).next()).collect();
        table.export = true;
        table.records.par_iter_mut().for_each(|record| {
            let whole = Value::Object(std::mem::take(&mut record.values));
            let flat = self.flatten(&whole, record);
            if let (Value::Object(rest), true) = (whole, keeps_rest) {
                let is_free =
                    |name: &str| !taken.contains(&name) && self.columns.iter().all(|(column, _)| *column != name);
                record.values.extend(rest.into_iter().filter(|(name, _)| is_free(name)));
            }
            record.values.extend(flat);
        });
        (self.amend)(table);
    }

    fn flatten(&self, whole: &Value, record: &mut Record) -> Values {
        let mut flat = Values::new();
        for &(column, paths) in self.columns {
            // RIS's `BT` is a book's title, and a chapter's venue.
            let is_title = |path: &&str| column == "venue" && record.renamed.contains(&("title", path));
            let mut found = paths
                .split(' ')
                .filter(|path| !is_title(path))
                .filter_map(|path| Some((path, cell(column, whole, path)?)));
            if let Some((path, value)) = found.next() {
                flat.insert(column.into(), value);
                record.renamed.extend((path != column).then_some((column, path)));
            }
        }
        flat
    }

    /// The column that a top-level member fills.
    pub fn column<'a>(&self, member: &'a str) -> &'a str {
        self.columns.iter().find(|(_, paths)| listed(paths, member)).map_or(member, |(column, _)| column)
    }
}

/// What a path gives for a column. Names keep their parts.
fn cell(column: &str, whole: &Value, path: &str) -> Option<Value> {
    let mut found = Found::default();
    found.select(whole, path);
    let mut values = found.values.into_iter().filter(|value| !is_blank(value)).cloned().peekable();
    values.peek()?;
    let text = |value: Value| if value.is_object() { lists::text(value).into() } else { value };
    let fits = |value: &Value| match (column, value.as_str().map(str::trim)) {
        ("doi", Some(text)) => links::doi_in(text).is_some() && !text.ends_with("[pii]"),
        ("url" | "pdf", Some(text)) => !text.ends_with(']') && links::url(text).is_some(),
        ("year", Some(text)) => dates::year_of(text).is_some(),
        (_, Some(text)) => !text.is_empty() && !text.starts_with("[Not Available]"),
        _ => true,
    };
    match column {
        "authors" | "editor" | "keywords" if found.is_list => Some(values.collect()),
        "authors" | "editor" | "keywords" | "inverted" | "issued" => values.next(),
        "abstract" => Some(lists::text(values.collect()).into()).filter(fits),
        _ => values.map(text).find(fits),
    }
}

#[derive(Default)]
struct Found<'a> {
    values: Vec<&'a Value>,
    /// The path went through a list, so one text is one item and is not to be split.
    is_list: bool,
}

impl<'a> Found<'a> {
    fn select(&mut self, value: &'a Value, path: &str) {
        let (step, rest) = path.split_once('/').unwrap_or((path, ""));
        match (value, step.parse::<usize>()) {
            (Value::Array(items), Ok(index)) => items.get(index).into_iter().for_each(|item| self.select(item, rest)),
            // XML cannot tell one element from a list of one.
            (_, Ok(0)) => self.select(value, rest),
            (Value::Array(items), _) => {
                self.is_list = true;
                items.iter().for_each(|item| self.select(item, path));
            }
            _ if step.is_empty() => self.values.push(value),
            (Value::Object(members), _) if step == "*" => members.values().for_each(|member| self.select(member, rest)),
            (Value::Object(members), _) if step == "**" => {
                let before = self.values.len();
                self.select(value, rest);
                if self.values.len() == before {
                    members.values().for_each(|member| self.select(member, path));
                }
            }
            (Value::Object(members), _) => match step.strip_suffix(']').and_then(|step| step.split_once('[')) {
                Some((name, test)) => {
                    self.is_list |= members.get(name).is_some_and(Value::is_array);
                    each(members.get(name)).filter(|item| passes(item, test)).for_each(|item| self.select(item, rest));
                }
                None => members.get(step).into_iter().for_each(|member| self.select(member, rest)),
            },
            _ => {}
        }
    }
}

fn passes(item: &Value, test: &str) -> bool {
    let (key, wanted) = test.split_once('=').unwrap_or((test, ""));
    let found = item[key.trim_end_matches('!')].as_str().unwrap_or_default();
    wanted.split('|').any(|value| value.eq_ignore_ascii_case(found)) != key.ends_with('!')
}

/// The items of a list, or a lone value as the only one.
pub fn each(value: Option<&Value>) -> impl Iterator<Item = &Value> {
    value.into_iter().flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
}

/// Adds a member to an object, where a name that repeats makes a list.
pub fn append(members: &mut Values, name: &str, value: Value) {
    match members.get_mut(name) {
        Some(Value::Array(items)) => items.push(value),
        Some(first) => *first = Value::Array(vec![first.take(), value]),
        None => drop(members.insert(name.to_owned(), value)),
    }
}

/// Rewrites one column's text in every record.
fn rewrite(table: &mut Table, column: &str, change: impl Fn(&str) -> Value) {
    for value in table.records.iter_mut().filter_map(|record| record.values.get_mut(column)) {
        if let Some(text) = value.as_str() {
            *value = change(text);
        }
    }
}

/// Leaves out the records that pass a test, and says why.
fn skip(table: &mut Table, why: &str, test: impl Fn(&Values) -> bool) {
    let skipped = table.records.extract_if(.., |record| test(&record.values));
    table.skipped.extend(skipped.map(|record| (record.place, why.to_owned())));
}

fn text<'a>(values: &'a Values, column: &str) -> &'a str {
    values.get(column).and_then(Value::as_str).unwrap_or_default()
}

/// arXiv puts spaces between a paper's categories, the first of which is its main one. Its id gives the link.
fn amend_arxiv(table: &mut Table) {
    rewrite(table, "keywords", |categories| categories.split_whitespace().collect());
    rewrite(table, "area", |categories| categories.split_whitespace().next().into());
    for record in &mut table.records {
        let page = links::Work::named_by(text(&record.values, "arxiv")).map(|work| work.url());
        record.values.extend(page.map(|page| ("url".into(), page.into())));
    }
}

/// A library's notes are its owner's, and its attachments are no works.
fn skip_notes(table: &mut Table) {
    let is_note = |values: &Values| listed("attachment note annotation", text(values, "type"));
    skip(table, "a note or an attachment, not a work", is_note);
}
