//! A paper's values of a field: as it has them, and as a column has them.

use std::borrow::Cow;

use serde_json::Value;

use super::keywords::Spellings;
use crate::index::people::{EDITORS, People};
use crate::paper::Paper;

/// A value as text, and as a number if it is one.
pub type Scalar<'a> = (Cow<'a, str>, Option<f64>);

fn scalars<'a>(paper: &'a Paper, name: &str) -> Vec<Scalar<'a>> {
    let scalar = |value: &'a Value| match value {
        Value::String(text) if !text.is_empty() => Some((Cow::from(text), None)),
        Value::Number(number) if number.is_f64() => {
            number.as_f64().map(|number| (number.to_string().into(), Some(number)))
        }
        Value::Number(number) => Some((number.to_string().into(), number.as_f64())),
        Value::Bool(flag) => Some((flag.to_string().into(), None)),
        _ => None,
    };
    let texts = |texts: &'a [String]| texts.iter().map(|text| (Cow::from(text), None)).collect();
    match (name, paper.fields.get(name)) {
        ("authors", _) => texts(&paper.authors),
        ("keywords", _) => texts(&paper.keywords),
        ("slots", Some(Value::Array(slots))) if slots.iter().all(Value::is_object) => {
            slots.iter().filter_map(span).collect()
        }
        (_, Some(Value::Array(values))) => values.iter().filter_map(scalar).collect(),
        (_, value) => value.and_then(scalar).into_iter().collect(),
    }
}

/// When a slot is, as an ISO 8601 interval, or its start alone.
fn span(slot: &Value) -> Option<Scalar<'_>> {
    let start = slot["start"].as_str()?;
    Some((slot["end"].as_str().map_or(start.into(), |end| format!("{start}/{end}").into()), None))
}

/// A paper's values of a field, as text.
pub fn values<'a>(paper: &'a Paper, name: &str) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
    scalars(paper, name).into_iter().map(|(text, _)| text)
}

/// The papers' fields, with one spelling for each keyword and each person.
pub struct Cells<'a> {
    pub papers: &'a [Paper],
    pub keywords: Spellings<'a>,
    pub people: &'a People,
}

impl<'a> Cells<'a> {
    pub fn of(&self, doc: usize, field: &str) -> Vec<Scalar<'a>> {
        let (paper, text) = (&self.papers[doc], |text: &'a str| (Cow::from(text), None));
        match field {
            "authors" => self.people.authors(paper, doc).map(text).collect(),
            "keywords" => paper.keywords.iter().map(|keyword| text(self.keywords[&**keyword])).collect(),
            EDITORS if !paper.fields.contains_key(field) => self.people.editors(doc).map(text).collect(),
            _ => scalars(paper, field),
        }
    }
}
