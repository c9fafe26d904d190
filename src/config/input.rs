//! `[input]`: overrides for what is otherwise guessed from the files.

use super::{Config, DisplayConfig};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use wildmatch::WildMatch;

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
    /// The row of a table that names its columns, counted from 1. With 0, none does.
    pub header_row: Option<usize>,
    /// The one sheet of a workbook to read.
    pub sheet: Option<String>,
    /// Whether the entries of a text list have titles.
    pub titles: Option<bool>,
    /// One entry of a text or Markdown list, such as `{authors}. {title}`.
    pub pattern: Option<String>,
    /// Whether TeX, Markdown and HTML become plain text, as they do unless this is false.
    pub markup: Option<bool>,
    pub author_separator: Option<String>,
    pub keyword_separator: Option<String>,
    /// From `id`, `title`, `abstract`, `authors`, `keywords`, `url` or a field's name to the column that holds it.
    /// The empty name means that no column does.
    pub columns: BTreeMap<String, String>,
    /// Whether columns of unknown names are published.
    pub publish: Publish,
    /// Columns to publish, as they are, that would be left out or renamed.
    pub keep: Vec<String>,
    /// Columns and nested values to leave out, by the file's name for them or the site's.
    pub drop: Vec<String>,
    /// From a column to the value, or the list of values, that a row must have there. A final `*` matches any text.
    pub rows: BTreeMap<String, Value>,
    /// A field to hold the name of the file that each paper came from, without its folder and extension.
    pub file_field: Option<String>,
    /// By the name of a file, or a pattern for several.
    pub files: BTreeMap<String, FileConfig>,
    /// Whether Markdown and HTML files are a site's own pages, and no lists of papers.
    pub site: Option<bool>,
    /// Which comes first in a programme's 04/05/2026.
    pub date_order: Option<DateOrder>,
    /// `[programme] timezone`.
    #[serde(skip)]
    pub(crate) timezone: Option<String>,
    /// `[display] base_url`.
    #[serde(skip)]
    pub(crate) base_url: Option<String>,
    /// The fields that the other sections name, and so ask for.
    #[serde(skip)]
    pub(crate) shown: Vec<String>,
}

/// `[input.files.NAME]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FileConfig {
    /// Values for all its records, in place of their own.
    pub set: toml::Table,
}

/// `[input] date_order`.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DateOrder {
    Dmy,
    Mdy,
}

/// `[input] publish`.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Publish {
    /// Every column that nothing speaks against.
    #[default]
    All,
    /// Only the columns that are known to be public, and those that the settings name.
    Known,
}

impl InputConfig {
    /// `[input]`, with what the other sections imply for it.
    pub(crate) fn of(config: &Config) -> Self {
        let lists = [&config.search.facets, &config.display.fields, &config.display.links];
        let in_templates = config.display.templates.values().flat_map(|template| DisplayConfig::placeholders(template));
        let shown = lists.into_iter().flatten().flatten().map(String::as_str).chain(in_templates).map(String::from);
        let (timezone, base_url) = (config.programme.timezone.clone(), config.display.base_url.clone());
        Self { shown: shown.collect(), timezone, base_url, ..config.input.clone() }
    }

    /// The names under `files` that fit the end of a path or a folder in it, and their values. The fullest name wins.
    pub(crate) fn values_for(&self, path: &str) -> (Vec<String>, Map<String, Value>) {
        let path = format!("/{}/", path.replace('\\', "/").trim_end_matches('/'));
        let fits = |name: &String| {
            let pattern =
                WildMatch::new(&format!("*/{}/*", name.replace('\\', "/").trim_start_matches("./").trim_matches('/')));
            pattern.matches(&path) || pattern.matches(&path.replace(".gz/", "/"))
        };
        let mut files = Vec::from_iter(self.files.iter().filter(|(name, _)| fits(name)));
        files.sort_by_key(|(name, _)| (!name.contains(['*', '?']), name.len()));
        let plain =
            |value: &toml::Value| value.as_datetime().map_or_else(|| json!(value), |date| date.to_string().into());
        let values = files.iter().flat_map(|(_, file)| &file.set).map(|(name, value)| (name.clone(), plain(value)));
        (files.iter().map(|(name, _)| name.to_string()).collect(), values.collect())
    }
}
