//! OpenReview's notes, of API 1 and 2, to plain records of what everyone may read.

use crate::input::table::{Table, Values};
use crate::input::values::dates::{year_in, year_of};
use crate::input::words::listed;
use serde_json::Value;

const SITE: &str = "https://openreview.net";
/// Public, but of no use to a reader. Author ids are often e-mail addresses.
const NOT_FOR_READERS: &str = "authorids author_emails _bibtex paperhash";

pub fn is_note(values: &Values) -> bool {
    let Some(Value::Object(content)) = values.get("content") else { return false };
    let has_note_members =
        ["forum", "invitation", "invitations", "signatures"].iter().any(|name| values.contains_key(*name));
    has_note_members
        || !values.contains_key("title") && (content.contains_key("title") || content.contains_key("abstract"))
}

pub(super) fn flatten(table: &mut Table) {
    (table.format, table.public) = (format!("OpenReview notes ({})", table.format), true);
    table.records.retain_mut(|record| {
        let values = std::mem::take(&mut record.values);
        let public = if is_note(&values) { public_record(values) } else { Ok(values) };
        public
            .map(|values| record.values = values)
            .map_err(|why| table.skipped.push((record.place, why.into())))
            .is_ok()
    });
}

/// A note's public fields, or why it has none. Someone who is signed in is sent more than the public is.
pub fn public_record(mut note: Values) -> Result<Values, &'static str> {
    if !is_public(&note) {
        return Err("not everyone may read this note");
    }
    if note.get("replyto").is_some_and(Value::is_string) {
        return Err("a review or a comment, not a paper");
    }
    let mut record = Values::new();
    if let Some(id) = note.get("id").and_then(Value::as_str) {
        let forum = note.get("forum").and_then(Value::as_str).unwrap_or(id);
        record.extend([("id".into(), id.into()), ("url".into(), format!("{SITE}/forum?id={forum}").into())]);
    }
    let Some(Value::Object(content)) = note.remove("content") else { return Ok(record) };
    for (name, field) in content.into_iter().filter(|(name, _)| !listed(NOT_FOR_READERS, name)) {
        let value = match field {
            Value::Object(field) if !is_public(&field) => continue,
            Value::Object(mut field) => field.remove("value").unwrap_or_default(),
            value => value,
        };
        let value = match value {
            Value::Null => continue,
            Value::Array(items) => items.into_iter().map(name_only).filter(|item| !item.is_null()).collect(),
            Value::String(text) if is_declaration(&text) && name != "abstract" && name != "title" => continue,
            Value::String(path) if path.starts_with("/pdf") || path.starts_with("/attachment") => {
                format!("{SITE}{path}").into()
            }
            value => value,
        };
        record.entry(name).or_insert(value);
    }
    let year = ["venueid", "venue"].iter().find_map(|name| year_in(record.get(*name)?.as_str()?));
    // A journal's name has no year. These are when the note was published, made public and created.
    let dated = || ["pdate", "odate", "cdate", "tcdate"].iter().find_map(|name| year_of(&note.get(*name)?.to_string()));
    if let Some(year) = year.or_else(dated) {
        record.entry("year").or_insert(year.into());
    }
    Ok(record)
}

/// A person may be an object, whose `username` is an id or an e-mail address.
fn name_only(item: Value) -> Value {
    if item.get("username").or(item.get("fullname")).is_some() { item["fullname"].clone() } else { item }
}

/// A field with no readers of its own has those of its note.
fn is_public(item: &Values) -> bool {
    let list = |name| item.get(name).filter(|list| !list.is_null());
    let has_everyone = |readers: &Value| readers.as_array().is_some_and(|readers| readers.contains(&"everyone".into()));
    let is_empty = |list: &Value| list.as_array().is_some_and(Vec::is_empty);
    list("readers").is_none_or(has_everyone) && list("nonreaders").is_none_or(is_empty)
}

/// The boxes that authors tick on the submission form.
fn is_declaration(text: &str) -> bool {
    ["I acknowledge", "I certify", "I confirm", "I agree"].iter().any(|start| text.starts_with(start))
}
