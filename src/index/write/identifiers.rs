//! The identifier table: from a DOI, an arXiv id, an address or the owner's own id to its paper.

use std::collections::BTreeMap;

use super::cells;
use crate::analysis::identifier::{may_be_bare, normalise};
use crate::format::postings::Posting;
use crate::format::table::Entry;
use crate::format::{DocId, keys, term};
use crate::paper::Paper;

/// An address that more papers share is their venue's.
const MOST_PAPERS: usize = 3;

/// Whether a field's value names one paper, and so is no word to be searched.
pub fn is_identifier(field: &str, value: &str) -> bool {
    let field = field.to_ascii_lowercase();
    let is_named_so = field.ends_with("id") || ["key", "isbn", "eprint", "forum"].contains(&field.as_str());
    !value.contains(' ') && (normalise(value).1 || (is_named_so && may_be_bare(value)))
}

pub fn entries(papers: &[Paper]) -> Vec<Entry> {
    let mut docs: BTreeMap<String, Vec<DocId>> = BTreeMap::new();
    for (paper, doc) in papers.iter().zip(0..) {
        // `links` has the works that the abstract mentions.
        let fields = paper.fields.keys().filter(|field| *field != "links");
        let values = fields.flat_map(|field| cells::values(paper, field).map(move |value| (field.as_str(), value)));
        let own = [("id", paper.id.as_str().into()), ("url", paper.url.as_deref().unwrap_or_default().into())];
        for (_, value) in values.chain(own).filter(|(field, value)| is_identifier(field, value)) {
            let docs = docs.entry(keys::identifier(&normalise(&value).0)).or_default();
            docs.extend((docs.last() != Some(&doc)).then_some(doc));
        }
    }
    let entry = |(key, docs): (String, Vec<DocId>)| {
        term::write(key, 0, &[], &docs.iter().map(|&doc| (doc, Posting::new(0, false, true))).collect::<Vec<_>>())
    };
    docs.into_iter().filter(|(_, docs)| docs.len() <= MOST_PAPERS).map(entry).collect()
}
