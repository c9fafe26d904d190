//! Lists, which files give as arrays, or as one text with any of several separators.

use super::names::PARTS;
use crate::input::words::{list, pattern};
use serde_json::Value;

/// These never stand inside a name or a keyword, as a comma may.
pub const SEPARATORS: &[char] = &[';', '|', '\n', '；', '、', '，', '·', '•'];
pub const SEPARATORS_AND_COMMA: &[char] = &[';', '|', '\n', '；', '、', '，', '·', '•', ','];
/// The text of a value. Lists are joined, and an object gives the member that holds its text.
pub fn text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Number(number) => number.to_string(),
        Value::Array(items) => items.into_iter().map(text).collect::<Vec<_>>().join(" "),
        // A text in one language, by that language's code.
        Value::Object(members) if members.len() == 1 && members.keys().all(|code| code.len() == 2 && code != "id") => {
            text(members.into_values().collect())
        }
        Value::Object(mut members) => {
            // "Lee A" says less than its parts.
            let has = |names: &str| names.split(' ').any(|name| members.get(name).is_some_and(Value::is_string));
            let has_parts = has(PARTS[0]) && has(PARTS[4]) && has("initials fullName");
            let mut member =
                |names: &str| names.split(' ').find_map(|name| members.remove(name).filter(|v| !v.is_null()));
            let whole = if has_parts { None } else { member(list("holds-text")) };
            text(whole.unwrap_or_else(|| PARTS.into_iter().filter_map(member).collect()))
        }
        Value::Bool(_) | Value::Null => String::new(),
    }
}

/// The list inside XML's `<authors><author>…`.
pub fn unwrapped(value: &Value) -> &Value {
    let is_inner = |(name, inner): &(&String, &Value)| {
        inner.is_array() || inner.is_object() || pattern!("(?i)author|person|keyword|tag").is_match(name)
    };
    value
        .as_object()
        .filter(|members| members.len() == 1)
        .and_then(|members| members.iter().find(is_inner))
        .map_or(value, |(_, inner)| inner)
}

/// Splits at `separators` outside brackets, or reads a list as Python or JSON print it.
pub fn items(text: &str, separators: &[char]) -> Vec<String> {
    let text = text.trim();
    if text == "[]" || (text.starts_with("['") || text.starts_with("[\"")) && text.ends_with(']') {
        let unquoted = |found: regex::Captures| found.extract::<1>().1[0].replace("\\'", "'");
        return serde_json::from_str(text).unwrap_or_else(|_| {
            pattern!(r#"'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)""#).captures_iter(text).map(unquoted).collect()
        });
    }
    let text = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .filter(|rest| !rest.contains(['[', ']']) && rest.contains(','))
        .unwrap_or(text);
    // The semicolon that ends an entity separates nothing.
    let text = html_escape::decode_html_entities(text);
    let is_balanced = text.matches(['(', '{']).count() == text.matches([')', '}']).count();
    let mut depth = 0;
    let separates = |c: char| {
        depth += i32::from(matches!(c, '(' | '{')) - i32::from(matches!(c, ')' | '}'));
        (depth <= 0 || !is_balanced) && separators.contains(&c)
    };
    text.split(separates).map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

pub fn keywords(value: Value, separators: &[char], configured: Option<&str>) -> Vec<String> {
    match (if value.is_object() { unwrapped(&value).clone() } else { value }, configured) {
        (Value::Array(items), _) => items.into_iter().map(text).collect(),
        (value, Some(separator)) => text(value).split(separator).map(str::to_owned).collect(),
        (value, None) => items(&text(value), separators),
    }
}
