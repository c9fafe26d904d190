//! `[input]`: overrides for what is otherwise guessed from the files.

use serde::Deserialize;
use std::collections::BTreeMap;

/// `[input]`: how files become papers. Column names match whatever their case, spacing and punctuation.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct InputConfig {
    /// The format of every file, such as `csv` or `ris`.
    pub format: Option<String>,
    /// The encoding of text files that have no byte order mark, such as `gbk`.
    pub encoding: Option<String>,
    /// What separates the cells of a CSV file.
    pub separator: Option<char>,
    /// The decimal mark of the numbers in a CSV file.
    pub decimal: Option<char>,
    /// The row of a table that names its columns, counted from 1.
    pub header_row: Option<usize>,
    /// The one sheet of a workbook to read.
    pub sheet: Option<String>,
    /// Whether the entries of a text list have titles.
    pub titles: Option<bool>,
    /// Whether TeX, Markdown and HTML become plain text, as they do unless this is false.
    pub markup: Option<bool>,
    pub author_separator: Option<String>,
    pub keyword_separator: Option<String>,
    /// From `id`, `title`, `abstract`, `authors`, `keywords`, `url` or a field's name to the column that holds it.
    /// The empty name means that no column does.
    pub columns: BTreeMap<String, String>,
    /// Columns to publish, as they are, that would be left out or renamed.
    pub keep: Vec<String>,
    /// Columns to leave out.
    pub drop: Vec<String>,
}
