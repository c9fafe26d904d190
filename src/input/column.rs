//! A table seen by column, for guessing from names and values.

use crate::input::error::Fault;
use crate::input::limits;
use crate::input::markup::excerpt;
use crate::input::table::{Table, column_key, is_blank};
use rustc_hash::FxHashMap;
use serde_json::Value;

const TALLIED: usize = 50;

/// A column that has values.
pub struct Column<'a> {
    pub name: &'a str,
    pub key: String,
    pub values: Vec<&'a Value>,
}

impl<'a> Column<'a> {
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

    /// The first distinct values, cut short, each with the number of rows that have it.
    pub fn tally(&self) -> Vec<(String, usize)> {
        let mut counts = Vec::<(&Value, usize)>::new();
        for (read, &value) in self.values.iter().enumerate() {
            match counts.iter().position(|(other, _)| *other == value) {
                Some(at) => counts[at].1 += 1,
                None if counts.len() < TALLIED => counts.push((value, 1)),
                None if read == TALLIED => break,
                None => {}
            }
        }
        let text = |value: &Value| value.as_str().map_or_else(|| excerpt(&value.to_string()), excerpt);
        counts.into_iter().map(|(value, count)| (text(value), count)).collect()
    }

    /// The part of the sample that passes a test.
    pub fn share(&self, test: impl Fn(&str) -> bool) -> f64 {
        self.sample().filter(|text| test(text)).count() as f64 / self.sample().count().max(1) as f64
    }
}

/// In the order in which they first have a value.
pub fn columns_of(table: &Table) -> Result<Vec<Column<'_>>, Fault> {
    let mut columns = Vec::new();
    let mut positions = FxHashMap::default();
    for record in &table.records {
        for (name, value) in record.values.iter().filter(|(_, value)| !is_blank(value)) {
            let position = *positions.entry(name).or_insert_with(|| {
                columns.push(Column { name, key: column_key(name), values: Vec::new() });
                columns.len() - 1
            });
            columns[position].values.push(value);
        }
        limits::check_columns(record.place, columns.len())?;
    }
    Ok(columns)
}
