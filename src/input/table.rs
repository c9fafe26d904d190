//! What every format is parsed into: records whose columns still have the file's own names.

use super::markup::Braces;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

pub type Values = Map<String, Value>;

/// Where a record is in its file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Line(usize),
    Row(usize),
    Record(usize),
}

impl Place {
    pub fn number(self) -> usize {
        let (Self::Line(number) | Self::Row(number) | Self::Record(number)) = self;
        number
    }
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

#[derive(Clone, Debug)]
pub struct Record {
    pub place: Place,
    pub values: Values,
    /// The columns that a reader renamed, each with its name or path in the file.
    pub renamed: Vec<(&'static str, &'static str)>,
    /// The columns whose value is the link behind a cell.
    pub linked: Vec<String>,
    /// Its DOI was found in a citation. No id is derived from that, as earlier releases did not see it.
    pub is_doi_cited: bool,
}

impl Record {
    pub fn new(place: Place, values: Values) -> Self {
        Self { place, values, renamed: Vec::new(), linked: Vec::new(), is_doi_cited: false }
    }
}

/// The records of one file, or of one sheet of a workbook.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The format, as the report names it.
    pub format: String,
    /// The name that the file gives its collection.
    pub name: Option<String>,
    pub records: Vec<Record>,
    /// What was not read, and why.
    pub skipped: Vec<(Place, String)>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// The names of the columns, where the format has a header. Some may have no values.
    pub header: Vec<String>,
    /// The columns that a workbook hides.
    pub hidden: Vec<String>,
    /// Its name says that its papers were turned down.
    pub rejected: bool,
    /// Its name says so among other things, which holds unless its own decisions differ from row to row.
    pub may_be_rejected: bool,
    /// Other parts of its file hold reviews or rejected papers.
    pub confidential: bool,
    /// It is a copy of what anyone can read on the web, rejected papers included.
    pub public: bool,
    /// The format has no numbers of its own, so columns of digits are to become numbers.
    pub untyped: bool,
    /// A database wrote it, so columns that are not known to interest a reader are its bookkeeping.
    pub export: bool,
    /// The keys of columns that are bookkeeping in this format, with spaces between them.
    pub bookkeeping: &'static str,
    pub braces: Braces,
    /// The text that its records were found in, if they come from no columns.
    pub free_text: Option<Arc<str>>,
    /// The name of its sheet, or else of its file without the extension.
    pub label: String,
    /// Its file was only found in a folder.
    pub is_found: bool,
    /// It is a sheet with no header for papers, and is of use only if it can be joined.
    pub is_aside: bool,
    /// It is one paper's page.
    pub is_page: bool,
    /// Its records are a site's own pages.
    pub is_site: bool,
    /// What `[input.files]` gives all its records.
    pub set: Values,
    pub join: Option<Join>,
}

/// How a table that holds no papers belongs to others.
#[derive(Clone, Debug)]
pub struct Join {
    /// The column that was its key, and the value that each row had there.
    pub key: String,
    pub values: BTreeMap<Place, String>,
    /// What a row stands for, such as a session, if that is not a paper.
    pub thing: Option<String>,
    /// By the index of the other table, among those of all files.
    pub links: BTreeMap<usize, Vec<Link>>,
    /// It is greater than that of any table that this one is joined to.
    pub order: usize,
    /// It is the committee's, or lists rejected papers, so that none of its values go out.
    pub is_for_decisions: bool,
}

#[derive(Clone, Debug)]
pub struct Link {
    /// The other table's column.
    pub column: String,
    /// From each row of the other table to those that belong to it.
    pub rows: FxHashMap<Place, Vec<Place>>,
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
    if name.is_ascii() {
        return name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    }
    name.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
