//! A paper's bibliographic record, as a CSL-JSON item.
//!
//! A draft holds only what its paper does not. The rest is taken from the finished paper, so that nothing that was
//! dropped or withheld there comes back here.

mod columns;
mod types;

use crate::input::table::column_key;
use crate::input::values::{lists, names};
use crate::input::words::{listed, pattern};
use crate::paper::{Paper, Reference};
pub use columns::Sources;
use serde_json::{Value, json};

/// A member of a draft's reference only: a hint for guessing the type.
const IN_JOURNAL: &str = "in journal";

/// Embase's "Coast (2014) 3:2 (152-160). Date of Publication: …".
pub fn add_embase_source(reference: &mut Reference, source: &str) {
    let layout = pattern!(r"\([0-9]{4}\) ([0-9]+)(?::([^(]+?))?(?: \(([^)]+)\))?(?:\.| Article|$)");
    if let Some(found) = layout.captures(source) {
        for (group, variable) in (1..).zip(["volume", "issue", "page"]) {
            reference.extend(found.get(group).map(|text| (variable.into(), text.as_str().into())));
        }
    }
}

/// Takes back the variables that are dropped, by CSL's name or by the site's.
pub fn forget(reference: &mut Reference, name: &str) -> bool {
    let (key, before) = (column_key(name), reference.len());
    let variable = match key.as_str() {
        "year" => "issued",
        "venue" => "containertitle",
        "pages" => "page",
        "editors" => "editor",
        "id" => "citationkey",
        "arxiv" => "archivelocation",
        "date" | "month" | "day" => {
            let parts = reference.get_mut("issued").and_then(|date| date.pointer_mut("/date-parts/0")?.as_array_mut());
            return parts
                .is_some_and(|parts| parts.drain(parts.len().min(1 + usize::from(key == "day"))..).count() > 0);
        }
        key => key,
    };
    reference.retain(|own, _| column_key(own) != variable);
    reference.len() < before
}

/// Fills the gaps in one record of a paper from another. Of a preprint and its paper, the paper gives the type.
pub fn absorb(first: &mut Reference, second: Reference) {
    for (variable, value) in second {
        let is_vaguer = |own: &Value| match variable.as_str() {
            "type" => own == "document" || own == "article",
            "issued" => own["date-parts"][0][0] == value["date-parts"][0][0] && own["date-parts"][0][1].is_null(),
            _ => false,
        };
        if first.get(&variable).is_none_or(is_vaguer) {
            first.insert(variable, value);
        }
    }
}

/// The whole item, or an empty one if the input had nothing beyond the paper.
pub fn complete(mut own: Reference, paper: &Paper) -> Reference {
    if own.is_empty() {
        return own;
    }
    let field = |name| paper.fields.get(name).cloned().map(lists::text).filter(|text| !text.is_empty());
    let venue = field("venue").filter(|venue| *venue != paper.title);
    let is_in_journal =
        own.shift_remove(IN_JOURNAL).is_some() || own.contains_key("volume") || own.contains_key("ISSN");
    let kind =
        own.shift_remove("type").map_or_else(|| types::guess(venue.as_deref(), is_in_journal).into(), lists::text);
    let year = paper.fields.get("year").filter(|year| year.is_i64());
    own.retain(|variable, value| match variable.as_str() {
        "issued" => value.pointer("/date-parts/0/0") == year,
        "author" => !paper.authors.is_empty(),
        "container-title" => *value != paper.title,
        _ => true,
    });
    let mut item = Reference::from_iter(
        [("id", &paper.id), ("type", &kind), ("title", &paper.title)].map(|(name, text)| (name.into(), json!(text))),
    );
    if !own.contains_key("author") && !paper.authors.is_empty() {
        own.insert(
            "author".into(),
            names::in_parts(json!(paper.authors), names::Style::default(), false, str::to_owned).into(),
        );
    }
    item.extend(own);
    let place = match kind.as_str() {
        "thesis" => "publisher",
        "book" => "collection-title",
        _ => "container-title",
    };
    let issued = year.map(|year| json!({"date-parts": [[year]]}));
    let texts =
        [(place, venue), ("DOI", field("doi")), ("URL", paper.url.clone().filter(|url| url.starts_with("http")))];
    for (variable, value) in
        texts.map(|(variable, text)| (variable, text.map(Value::from))).into_iter().chain([("issued", issued)])
    {
        if let Some(value) = value {
            item.entry(variable).or_insert(value);
        }
    }
    item
}

/// Gives papers the fields `type` and `date` where their references tell those, to group and to sort by.
pub fn add_fields(papers: &mut [Paper], references: &[Reference], is_typed: &[bool], is_wanted: impl Fn(&str) -> bool) {
    let date = |reference: &Reference| {
        let parts = reference.get("issued")?.pointer("/date-parts/0")?.as_array()?;
        Some(parts.iter().filter_map(Value::as_i64).map(|part| format!("{part:02}")).collect::<Vec<_>>().join("-"))
    };
    // A column of the input's own stays the only one.
    let has_date =
        |paper: &Paper| paper.fields.keys().any(|name| listed(crate::input::schema::DATES, &column_key(name)));
    let adds_dates = is_wanted("date")
        && !papers.iter().any(has_date)
        && references.iter().filter_map(date).any(|date| date.contains('-'));
    for ((paper, reference), &is_typed) in papers.iter_mut().zip(references).zip(is_typed) {
        let label = reference.get("type").and_then(|kind| types::label(kind.as_str()?));
        let has_type = paper.fields.keys().any(|name| column_key(name).ends_with("type"));
        paper.fields.extend(
            label.filter(|_| is_typed && !has_type && is_wanted("type")).map(|label| ("type".into(), label.into())),
        );
        let date = date(reference).or_else(|| Some(paper.fields.get("year")?.as_i64()?.to_string()));
        paper.fields.extend(date.filter(|_| adds_dates).map(|date| ("date".into(), date.into())));
    }
}
