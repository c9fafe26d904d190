//! Works that no journal or meeting has published yet: preprints, and those in press or on their way there.

use crate::input::values::links::Work;
use crate::input::words::pattern;
use crate::paper::Variable::*;
use crate::paper::{Content, Paper, Reference};

/// The words by which a date, such as "2026 (to appear)", says that its work is not out yet.
pub fn status_in(text: &str) -> Option<String> {
    let phrases = pattern!(
        r"(?i)^[\W0-9]*(?:(in ?press)|(in ?prep(?:aration)?)|(forthcoming|to appear|accepted|submitted|under review))[\W0-9]*$"
    );
    let found = phrases.captures(text)?;
    let spelt = found.get(1).map(|_| "in press").or(found.get(2).map(|_| "in preparation"));
    Some(spelt.map_or_else(|| found[3].to_lowercase(), String::from))
}

/// The same at the end of a venue, as in "Cold Notes (in press)".
pub fn status_after(venue: &str) -> Option<String> {
    status_in(venue.rsplit([',', '(']).next()?)
}

/// Gives a preprint that type, and its arXiv id wherever the input has it. A paper that has also appeared is none.
pub fn settle_preprint(own: &mut Reference, paper: &Paper, venue: Option<&str>) {
    let is_server = |name: &str| pattern!(r"(?i)^(?:(?:\w*rxiv|corr|ssrn)\b|preprints?\W*$)").is_match(name);
    let place = venue.or(own.text(Publisher));
    // In a list that names neither types nor venues, a link to arXiv may be to the open copy of a published paper.
    let is_unplaced = !own.has(Volume)
        && matches!(own.text(Type), Some("document" | "webpage" | "manuscript" | "article" | "article-journal"));
    if !place.map_or(is_unplaced, is_server) {
        return;
    }
    let named = [place, own.text(Volume)].into_iter().flatten().flat_map(|text| text.split([' ', ',', '[', ']']));
    let doi = paper.fields.get("doi").and_then(|doi| doi.as_str()?.strip_prefix("10.48550/")?.get("arXiv.".len()..));
    let works = named.map(|word| word.trim_start_matches("abs/")).chain(paper.url.as_deref()).chain(doi);
    let id = works.filter_map(Work::named_by).find(|work| matches!(work, Work::Arxiv(_)));
    if place.is_some() || own.has(ArchiveLocation) || id.is_some() {
        own.set(Type, Content::Text("article".into()));
        own.fill(ArchiveLocation, id.map(|work| Content::Text(work.id().into())));
        own.fill(Archive, own.has(ArchiveLocation).then(|| Content::Text("arXiv".into())));
    }
}
