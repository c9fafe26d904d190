//! Dialects: how one service's records become plain columns. The TOML files here describe them, one for each syntax.

mod paths;
mod rules;

use crate::input::table::{Record, Table, Values, is_blank};
use crate::input::values::{dates, links, lists};
use crate::input::words::listed;
pub use paths::{Found, append, each};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;
use std::sync::LazyLock;

pub static JSON: LazyLock<Vec<Dialect>> = LazyLock::new(|| load(include_str!("json.toml")));
pub static XML: LazyLock<Vec<Dialect>> = LazyLock::new(|| load(include_str!("xml.toml")));
pub static TAGGED: LazyLock<Vec<Dialect>> = LazyLock::new(|| load(include_str!("tagged.toml")));
pub static PAGES: LazyLock<Vec<Dialect>> = LazyLock::new(|| load(include_str!("pages.toml")));
pub static TABLES: LazyLock<Vec<Dialect>> = LazyLock::new(|| load(include_str!("csv.toml")));

fn load(source: &str) -> Vec<Dialect> {
    let files: HashMap<String, Vec<Dialect>> = toml::from_str(source).expect("the dialects are valid");
    files.into_values().flatten().collect()
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dialect {
    pub name: String,
    /// How it is recognised, which each file defines.
    pub signs: Vec<String>,
    /// Each column, ` = `, and the [`paths`] to try in order.
    columns: Vec<String>,
    /// The tagged dialect whose columns it has.
    like: Option<String>,
    /// What paths cannot say. They run on the columns, in order.
    rules: Vec<rules::Rule>,
    /// Members that are of no use.
    drops: String,
    /// Anyone can read its records on the web, rejected papers included.
    public: bool,
    /// A further line of a list continues its item, and is no new one.
    pub wraps: bool,
}

impl Dialect {
    pub fn columns(&'static self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let model = self.like.as_ref().and_then(|like| TAGGED.iter().find(|dialect| dialect.name == *like));
        model.unwrap_or(self).columns.iter().filter_map(|column| column.split_once(" = "))
    }

    /// Whether `has` holds for all parts of one of its signs.
    pub fn is_shown_by(&self, has: impl Fn(&str) -> bool) -> bool {
        self.signs.iter().any(|sign| sign.split(' ').all(&has))
    }

    /// With `keeps_rest`, what no column takes stays, so that the report can list it and the settings can keep it.
    pub fn apply(&'static self, table: &mut Table, keeps_rest: bool) {
        let columns: Vec<_> = self.columns().collect();
        let paths = columns.iter().flat_map(|(_, paths)| paths.split(' ')).filter(|path| !listed("id doi", path));
        let sources = paths.flat_map(|path| path.split('+')).filter_map(|path| path.split(['/', '[']).next());
        let taken: Vec<_> = sources.chain(columns.iter().map(|column| column.0)).chain(self.drops.split(' ')).collect();
        (table.export, table.public) = (true, table.public || self.public);
        table.records.par_iter_mut().for_each(|record| {
            let whole = Value::Object(std::mem::take(&mut record.values));
            let flat = flatten(&columns, &whole, record);
            if let (Value::Object(rest), true) = (whole, keeps_rest) {
                record.values.extend(rest.into_iter().filter(|(name, _)| !taken.contains(&name.as_str())));
            }
            record.values.extend(flat);
        });
        self.rules.iter().for_each(|rule| rule.apply(table));
    }
}

fn flatten(columns: &[(&'static str, &'static str)], whole: &Value, record: &mut Record) -> Values {
    let mut flat = Values::new();
    for &(column, paths) in columns {
        // RIS's `BT` is a book's title, and a chapter's venue. No member is both, nor both the first and the last page.
        let rival = match column {
            "venue" => "title",
            "last page" => "pages",
            _ => "",
        };
        let mut paths = paths.split(' ').filter(|path| !record.renamed.contains(&(rival, path)));
        let Some((path, value)) = paths.find_map(|path| Some((path, cell(column, whole, path)?))) else { continue };
        record.renamed.extend((path != column).then_some((column, path)));
        match (column, flat.get_mut("pages")) {
            ("last page", Some(Value::String(first))) => first.extend(["–", &lists::text(value)]),
            ("last page", _) => {}
            _ => drop(flat.insert(column.into(), value)),
        }
    }
    flat
}

/// What a path gives for a column. Names keep their parts.
fn cell(column: &str, whole: &Value, path: &str) -> Option<Value> {
    let found = Found::at(whole, path);
    let mut values =
        found.values.into_iter().filter(|value| !is_blank(value)).map(|value| value.into_owned()).peekable();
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
        // XML cannot tell one author from a list of one.
        "authors" | "editor" | "keywords" | "links" | "slots" if found.is_list || path.ends_with("authors/author") => {
            Some(values.collect())
        }
        "authors" | "editor" | "keywords" | "inverted" | "issued" => values.next(),
        "abstract" => Some(lists::text(values.collect()).into()).filter(fits),
        _ => values.map(text).find(fits),
    }
}

/// The service whose JSON a record is.
pub fn of_json(record: &Values) -> Option<&'static Dialect> {
    let has = |path: &str| {
        let mut steps = path.split('/');
        let first = record.get(steps.next()?)?;
        steps.try_fold(first, |value, step| if step == "0" { value.get(0) } else { value.get(step) })
    };
    JSON.iter().find(|dialect| dialect.is_shown_by(|path| has(path).is_some()))
}

/// The dialect in which `element` is a record of a document with this root. The last one is for any other list.
pub fn of_xml(root: &str, element: &str) -> Option<&'static Dialect> {
    let mut known = XML.iter().filter(|dialect| listed(&dialect.signs[0], root)).peekable();
    // These roots are also plain words, which any list may use.
    let is_open = known.peek().is_none() && root != "Workbook"
        || listed("xml collection volume result article schedule", root) && element != root;
    let generic = XML.last().filter(|generic| is_open && listed(&generic.signs[1], &element.to_lowercase()));
    known.find(|dialect| listed(&dialect.signs[1], element)).or(generic)
}
