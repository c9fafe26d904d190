//! YAML and TOML, which hold the same values as JSON.

use crate::input::error::Fault;
use crate::input::limits;
use crate::input::schema::has_word;
use crate::input::table::{Place, Values};
use crate::input::words::{list, pattern};
use serde_json::Value;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};
use serde_saphyr::{DuplicateKeyPolicy, budget, options};

pub fn documents(text: &str) -> Result<Vec<Value>, Fault> {
    // The budget grows with the file, so that only aliases can exhaust it.
    let most = text.len() + 1_000_000;
    let options = options! {
        budget: budget! {
            max_events: most, max_nodes: most, max_total_scalar_bytes: most * 4, max_documents: limits::PAPERS,
            max_aliases: most, max_anchors: most, max_merge_keys: most, enforce_alias_anchor_ratio: false,
        },
        // As Jekyll reads it.
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        with_snippet: false,
    };
    // Text copied from a web page has no-break spaces, which would make a key of the value.
    let text = &with_digits_quoted(text.replace(":\u{a0}", ": "));
    serde_saphyr::from_multiple_with_options(text, options).map_err(|error| {
        let cause = format!("invalid YAML: {error}");
        error.location().map_or(Fault::new(&cause), |place| Fault::at(Place::Line(place.line() as usize), cause))
    })
}

/// To YAML, `id: 1.10` and an arXiv id are numbers, which lose their last zeros.
fn with_digits_quoted(text: String) -> String {
    let is_name = |key: &str| key.len() < 30 && has_word(key, list("named-by-digits"));
    if !pattern!(r"([A-Za-z_]+): +[0-9]+\.[0-9]+[\s,}]")
        .captures_iter(&format!("{text}\n"))
        .any(|found| is_name(&found[1]))
    {
        return text;
    }
    let (mut quoted, mut copied, mut follows_name) = (String::new(), 0, false);
    for (event, span) in Parser::new_from_str(&text).map_while(Result::ok) {
        let scalar =
            if let Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. } = &event { value } else { "" };
        if let Some(range) =
            span.byte_range().filter(|_| follows_name && pattern!(r"^[0-9]+\.[0-9]+$").is_match(scalar))
        {
            quoted.extend([&text[copied..range.start], "'", scalar, "'"]);
            copied = range.end;
        }
        follows_name = is_name(scalar);
    }
    quoted + &text[copied..]
}

pub fn toml(text: &str) -> Result<Values, Fault> {
    fn converted(value: toml::Value) -> Value {
        match value {
            toml::Value::Datetime(date) => date.to_string().into(),
            toml::Value::Array(items) => items.into_iter().map(converted).collect(),
            toml::Value::Table(members) => {
                members.into_iter().map(|(name, member)| (name, converted(member))).collect()
            }
            other => serde_json::to_value(other).unwrap_or_default(),
        }
    }
    let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let line = text[..error.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
        Fault::at(Place::Line(line), format!("invalid TOML: {}", error.message()))
    })?;
    Ok(table.into_iter().map(|(name, member)| (name, converted(member))).collect())
}
