//! What every format is parsed into: records whose columns still have the file's own names.

use super::markup::Braces;
use serde_json::{Map, Value};
use std::fmt;

pub type Values = Map<String, Value>;

/// Where a record is in its file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Line(usize),
    Row(usize),
    Record(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Row(number) => write!(f, "row {number}"),
            Self::Record(number) => write!(f, "record {number}"),
        }
    }
}

#[derive(Debug)]
pub struct Record {
    pub place: Place,
    pub values: Values,
}

/// The records of one file, or of one sheet of a workbook.
#[derive(Debug, Default)]
pub struct Table {
    /// The format, as the report names it.
    pub format: String,
    /// The name that the file gives its collection.
    pub name: Option<String>,
    pub records: Vec<Record>,
    /// What was not read, and why.
    pub skipped: Vec<(Place, String)>,
    pub notes: Vec<String>,
    /// The format has no numbers of its own, so columns of digits are to become numbers.
    pub untyped: bool,
    /// A database wrote it, so columns that are not known to interest a reader are its bookkeeping.
    pub export: bool,
    /// The keys of columns that are bookkeeping in this format, with spaces between them.
    pub bookkeeping: &'static str,
    pub braces: Braces,
}

impl Table {
    pub fn new(format: impl Into<String>, records: Vec<Record>) -> Self {
        Self { format: format.into(), records, ..Self::default() }
    }
}

/// Whether a value says nothing.
pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.iter().all(is_blank),
        Value::Object(members) => members.values().all(is_blank),
        _ => false,
    }
}

/// A column's name without case, spacing and punctuation.
pub fn column_key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
