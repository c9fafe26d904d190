//! What a dialect does to its columns once its paths have filled them.

use super::each;
use crate::input::limits::FIELD_BYTES;
use crate::input::table::{Record, Table};
use regex::Regex;
use serde::Deserialize;
use serde_json::Value;
use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Rule {
    r#do: Action,
    column: String,
    /// The rule is for the records whose column matches this.
    pattern: String,
    to: String,
    into: Option<String>,
    split: bool,
    if_longer: bool,
    why: String,
    quotes: String,
    #[serde(skip)]
    compiled: OnceLock<Regex>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Action {
    /// Replaces each match by `to`, in place or `into` another column. `split` makes a list of the words.
    #[default]
    Rewrite,
    /// Moves the value `into` a column that is empty, or with `if-longer` shorter.
    Move,
    /// Leaves the record out, for the reason `why` and the text of the column that it `quotes`.
    Skip,
    /// Leaves the value out, with the warning `why`.
    Warn,
    /// Gives the record's id to all others of its title, which are then merged with it.
    ShareId,
    /// Makes the abstract from the positions of each word.
    Uninvert,
}

impl Rule {
    pub fn apply(&'static self, table: &mut Table) {
        let pattern = self.compiled.get_or_init(|| Regex::new(&self.pattern).expect("the dialects are valid"));
        let (column, into) = (self.column.as_str(), self.into.as_deref().unwrap_or(&self.column));
        let is_met = |record: &Record| record.values.contains_key(column) && pattern.is_match(&text(record, column));
        let records = &mut table.records;
        match self.r#do {
            Action::Rewrite => records.iter_mut().filter(|record| is_met(record)).for_each(|record| {
                let text = pattern.replace_all(&text(record, column), &self.to).into_owned();
                record
                    .values
                    .insert(into.into(), if self.split { text.split_whitespace().collect() } else { text.into() });
            }),
            Action::Move => records.iter_mut().for_each(|record| {
                let [own, other] = [column, into].map(|column| text(record, column).len());
                let value =
                    record.values.shift_remove(column).filter(|_| own > other && (self.if_longer || other == 0));
                record.renamed.extend(value.iter().map(|_| (into, column)));
                record.values.extend(value.map(|value| (into.into(), value)));
            }),
            Action::Skip => table.skipped.extend(
                (records.extract_if(.., |record| is_met(record)))
                    .map(|record| (record.place, format!("{}{}", self.why, text(&record, &self.quotes)))),
            ),
            Action::Warn => {
                let met =
                    records.iter_mut().filter(|record| is_met(record)).map(|record| record.values.shift_remove(column));
                table.warnings.extend((met.count() > 0).then(|| self.why.clone()));
            }
            Action::ShareId => {
                let id = |record: &Record| Some((text(record, "title").into_owned(), record.values.get("id")?.clone()));
                let ids: HashMap<_, _> = records.iter().rev().filter(|record| is_met(record)).filter_map(id).collect();
                for record in records {
                    record.values.extend(ids.get(&*text(record, "title")).map(|id| ("id".into(), id.clone())));
                }
            }
            Action::Uninvert => records.iter_mut().for_each(|record| uninvert(record, column)),
        }
    }
}

fn text<'a>(record: &'a Record, column: &str) -> Cow<'a, str> {
    match record.values.get(column) {
        Some(value @ (Value::Number(_) | Value::Bool(_) | Value::Array(_))) => value.to_string().into(),
        other => other.and_then(Value::as_str).unwrap_or_default().into(),
    }
}

/// The text is cut where it is beyond any limit.
fn uninvert(record: &mut Record, column: &str) {
    let Some(Value::Object(index)) = record.values.shift_remove(column) else { return };
    let mut words: Vec<_> =
        index.iter().flat_map(|(word, at)| each(Some(at)).map(move |at| (at.as_u64(), word))).collect();
    words.sort();
    let mut text = String::new();
    for (_, word) in words {
        if text.len() <= FIELD_BYTES {
            text.extend([word, " "]);
        }
    }
    record.values.insert("abstract".into(), text.into());
    record.renamed.push(("abstract", "abstract_inverted_index"));
}
