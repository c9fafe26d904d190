//! A paper's bibliographic record, from its columns to the whole.
//!
//! A draft holds only what its paper does not. The rest is taken from the finished paper, so that nothing that was
//! dropped or withheld there comes back here.

mod columns;
mod standing;
mod types;

use crate::input::table::column_key;
use crate::input::values::{lists, names};
use crate::input::words::{listed, pattern};
use crate::paper::Variable::*;
use crate::paper::{Content, Date, NameParts, Paper, Reference};
pub use columns::Sources;
use serde_json::{Value, json};
pub use standing::status_in;

/// Embase's "Coast (2014) 3:2 (152-160). Date of Publication: …".
pub fn add_embase_source(reference: &mut Reference, source: &str) {
    let layout = pattern!(r"\([0-9]{4}\) ([0-9]+)(?::([^(]+?))?(?: \(([^)]+)\))?(?:\.| Article|$)");
    if let Some(found) = layout.captures(source) {
        for (group, variable) in (1..).zip([Volume, Issue, Page]) {
            found.get(group).inspect(|text| reference.set(variable, Content::Text(text.as_str().into())));
        }
    }
}

/// Takes back the variables that are dropped, by CSL's name or by the site's.
pub fn forget(reference: &mut Reference, name: &str) -> bool {
    let (key, before) = (column_key(name), reference.variables.len());
    let variable = match key.as_str() {
        "year" => "issued",
        "venue" => "containertitle",
        "pages" => "page",
        "editors" => "editor",
        "id" => "citationkey",
        "arxiv" => "archivelocation",
        "date" | "month" | "day" => {
            return reference
                .date_mut()
                .is_some_and(|parts| parts.drain(parts.len().min(1 + usize::from(key == "day"))..).count() > 0);
        }
        key => key,
    };
    reference.variables.retain(|(own, _)| column_key(&own.name()) != variable);
    reference.variables.len() < before
}

/// Fills the gaps in one record of a paper from another. Of a preprint and its paper, the paper gives the type.
pub fn absorb(first: &mut Reference, second: Reference) {
    first.is_in_journal |= second.is_in_journal;
    first.marks.extend(second.marks.iter().cloned());
    first.tex_title = first.tex_title.take().or(second.tex_title.clone());
    let is_vague = matches!(first.text(Type), Some("document" | "article"));
    let lacks_month = first.date().len() < 2 && first.date().first() == second.date().first();
    for (variable, content) in second.variables {
        // The other record may be an older one of a paper that has since appeared.
        if variable == Status && !first.date().is_empty() {
            continue;
        }
        if !first.has(variable) || variable == Type && is_vague || variable == Issued && lacks_month {
            first.set(variable, content);
        }
    }
}

/// The whole record.
pub fn complete(mut own: Reference, paper: &Paper) -> Reference {
    let field = |name| paper.fields.get(name).cloned().map(lists::text).filter(|text| !text.is_empty());
    let venue = field("venue").filter(|venue| *venue != paper.title);
    own.fill(Status, venue.as_deref().and_then(standing::status_after).map(Content::Text));
    standing::settle_preprint(&mut own, paper, venue.as_deref());
    let is_in_journal = own.is_in_journal || own.has(Volume) || own.has(Issn);
    let kind = own.text(Type).unwrap_or_else(|| types::guess(venue.as_deref(), is_in_journal)).to_owned();
    let says_no_more = own.is_empty() && kind != "article-journal";
    let year = paper.fields.get("year").and_then(Value::as_i64);
    let is_of_that_year = own.date().first() == year.as_ref();
    own.variables.retain(|(variable, content)| match (variable, content) {
        (Type, _) => false,
        (Issued, _) => is_of_that_year,
        (Author, _) => !paper.authors.is_empty(),
        (ContainerTitle, Content::Text(container)) => *container != paper.title,
        _ => true,
    });
    let head = [(Id, &paper.id), (Type, &kind), (Title, &paper.title)];
    own.variables.splice(..0, head.map(|(variable, text)| (variable, Content::Text(text.clone()))));
    if !own.has(Author) && !paper.authors.is_empty() {
        own.set(
            Author,
            Content::Names(names::in_parts(json!(paper.authors), names::Style::default(), false, str::to_owned)),
        );
    }
    let place = match kind.as_str() {
        "thesis" => Publisher,
        "book" => CollectionTitle,
        _ => ContainerTitle,
    };
    own.fill(place, venue.map(Content::Text));
    own.fill(Doi, field("doi").map(Content::Text));
    own.fill(Url, paper.url.clone().filter(|url| url.starts_with("http")).map(Content::Text));
    own.fill(Issued, year.map(|year| Content::Date(Date::Parts([vec![year]]))));
    own.fill(Issued, own.text(Status).map(|status| Content::Date(Date::Pending(status.into()))));
    own.is_implied =
        says_no_more && own.names(Author).iter().map(implied_name).eq(paper.authors.iter().cloned().map(Some));
    own
}

/// The name whose parts these are to the explorer, which takes a name's last word for the family's.
fn implied_name(name: &NameParts) -> Option<String> {
    let spoken = name.spoken();
    let is_implied = match spoken.rsplit_once(' ') {
        Some((given, last)) => {
            last == name.family && !given.split(' ').any(|word| word.starts_with(char::is_lowercase))
        }
        None => spoken == name.literal,
    };
    is_implied.then_some(spoken)
}

/// Gives papers the fields `type` and `date` where their references tell those, to group and to sort by.
pub fn add_fields(papers: &mut [Paper], references: &[Reference], is_typed: &[bool], is_wanted: impl Fn(&str) -> bool) {
    let date = |reference: &Reference| {
        let parts: Vec<_> = reference.date().iter().map(|part| format!("{part:02}")).collect();
        (!parts.is_empty()).then(|| parts.join("-"))
    };
    // A column of the input's own stays the only one.
    let has_date =
        |paper: &Paper| paper.fields.keys().any(|name| listed(crate::input::schema::DATES, &column_key(name)));
    let adds_dates = is_wanted("date")
        && !papers.iter().any(has_date)
        && references.iter().filter_map(date).any(|date| date.contains('-'));
    for ((paper, reference), &is_typed) in papers.iter_mut().zip(references).zip(is_typed) {
        let label = reference.text(Type).and_then(types::label);
        let has_type = paper.fields.keys().any(|name| column_key(name).ends_with("type"));
        paper.fields.extend(
            label.filter(|_| is_typed && !has_type && is_wanted("type")).map(|label| ("type".into(), label.into())),
        );
        let date = date(reference).or_else(|| Some(paper.fields.get("year")?.as_i64()?.to_string()));
        paper.fields.extend(date.filter(|_| adds_dates).map(|date| ("date".into(), date.into())));
    }
}
