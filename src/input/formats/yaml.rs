//! YAML and TOML, which hold the same values as JSON.

use crate::input::error::Fault;
use crate::input::limits;
use crate::input::table::{Place, Values};
use crate::input::words::listed;
use serde_json::Value;
use serde_saphyr::{DuplicateKeyPolicy, budget, options};

pub fn documents(text: &str) -> Result<Vec<Value>, Fault> {
    // The budget grows with the file, so that only aliases can exhaust it.
    let most = text.len() + 1_000_000;
    let options = options! {
        budget: budget! { max_events: most, max_nodes: most, max_total_scalar_bytes: most * 4, max_documents: limits::PAPERS },
        // As Jekyll reads it.
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        with_snippet: false,
    };
    // Text copied from a web page has no-break spaces, which would make a key of the value.
    let text = &text.replace(":\u{a0}", ": ");
    let mut documents = serde_saphyr::from_multiple_with_options(text, options).map_err(|error| {
        let cause = format!("invalid YAML: {error}");
        error.location().map_or(Fault::new(&cause), |place| Fault::at(Place::Line(place.line() as usize), cause))
    })?;
    documents.iter_mut().for_each(restore_zeros);
    Ok(documents)
}

/// An arXiv id without quotes is a number to YAML. It has five digits after the point since 2015, and four before.
fn restore_zeros(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(restore_zeros),
        Value::Object(members) => {
            for (name, member) in members {
                match member.as_f64().filter(|_| member.is_f64() && listed("arxiv arxiv_id eprint", name)) {
                    Some(id) => *member = if id < 1501.0 { format!("{id:09.4}") } else { format!("{id:.5}") }.into(),
                    None => restore_zeros(member),
                }
            }
        }
        _ => {}
    }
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
