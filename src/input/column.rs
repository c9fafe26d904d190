//! A table seen by column, for guessing from names and values.

use crate::input::error::Fault;
use crate::input::limits;
use crate::input::table::{Table, column_key, is_blank};
use crate::input::values::lists;
use rustc_hash::FxHashMap;
use serde_json::Value;

const TALLIED: usize = 50;

pub struct Column<'a> {
    pub name: &'a str,
    pub key: String,
    pub values: Vec<&'a Value>,
    /// The table's, those with no value here too.
    pub rows: usize,
}

impl<'a> Column<'a> {
    pub fn empty(name: &'a str, table: &Table) -> Self {
        Self { name, key: column_key(name), values: Vec::new(), rows: table.records.len() }
    }

    /// Whether a name in the settings means this column. It also means the repeats of its header.
    pub fn is_called(&self, name: &str) -> bool {
        let key = column_key(name);
        let first = self.name.rsplit_once(" (column ").map(|(first, _)| column_key(first));
        name == self.name || !key.is_empty() && (key == self.key || Some(key) == first)
    }

    pub fn is_among(&self, names: &[String]) -> bool {
        names.iter().any(|name| self.is_called(name))
    }

    /// Some of the values that are text, from all over the table.
    pub fn sample(&self) -> impl Iterator<Item = &'a str> {
        self.values.iter().step_by(self.values.len() / 500 + 1).filter_map(|value| value.as_str())
    }

    /// The first distinct values, each with the number of rows that have it, and whether those are all.
    pub fn tally(&self) -> (Vec<(String, usize)>, bool) {
        let mut counts = Vec::<(String, usize)>::new();
        for text in self.values.iter().flat_map(|value| items_of(value)) {
            match counts.iter().position(|(other, _)| *other == text) {
                Some(at) => counts[at].1 += 1,
                None if counts.len() < TALLIED => counts.push((text, 1)),
                None => return (counts, false),
            }
        }
        counts.extend((self.rows > self.values.len()).then(|| (String::new(), self.rows - self.values.len())));
        (counts, true)
    }

    /// The part of the sample that passes a test.
    pub fn share(&self, test: impl Fn(&str) -> bool) -> f64 {
        self.sample().filter(|text| test(text)).count() as f64 / self.sample().count().max(1) as f64
    }
}

/// The text of a cell, or of the member of a nested one that holds the answer.
pub fn text_of(value: &Value) -> String {
    let inner = ["decision", "status", "value", "label", "result", "outcome"].iter().find_map(|name| value.get(name));
    match inner.map_or(value, |inner| inner.get("value").unwrap_or(inner)) {
        Value::Bool(answer) => answer.to_string(),
        value => lists::text(value.clone()).trim().to_owned(),
    }
}

/// The texts that `[input.rows]` can choose a cell by.
pub fn items_of(value: &Value) -> Vec<String> {
    value.as_array().map_or_else(|| vec![text_of(value)], |items| items.iter().map(text_of).collect())
}

/// In the order in which they first have a value.
pub fn columns_of(table: &Table) -> Result<Vec<Column<'_>>, Fault> {
    let mut columns = Vec::new();
    let mut positions = FxHashMap::default();
    for record in &table.records {
        for (name, value) in record.values.iter().filter(|(_, value)| !is_blank(value)) {
            let position = *positions.entry(name).or_insert_with(|| {
                columns.push(Column::empty(name, table));
                columns.len() - 1
            });
            columns[position].values.push(value);
        }
        limits::check_columns(record.place, columns.len())?;
    }
    Ok(columns)
}
