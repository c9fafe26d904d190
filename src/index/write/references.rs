//! The blocks of bibliographic records, each a table from ids to CSL-JSON.

use crate::format::REFERENCES_PER_BLOCK;
use crate::format::table::{self, Entry};
use crate::paper::{CslItem, Paper};

/// None at all if no paper has a reference.
pub fn blocks(papers: &[Paper], references: &[CslItem]) -> Vec<Vec<Vec<u8>>> {
    if references.iter().all(CslItem::is_empty) {
        return Vec::new();
    }
    let entry = |(paper, reference): (&Paper, &CslItem)| {
        let json = if reference.is_empty() { "null".into() } else { serde_json::json!(reference).to_string() };
        Entry { key: paper.id.clone(), columns: [json.into_bytes(), Vec::new(), Vec::new()] }
    };
    let block = |(papers, references): (&[Paper], &[CslItem])| {
        let mut entries: Vec<_> = papers.iter().zip(references).map(entry).collect();
        entries.sort_by(|one, other| one.key.cmp(&other.key));
        table::write(&entries)
    };
    papers.chunks(REFERENCES_PER_BLOCK).zip(references.chunks(REFERENCES_PER_BLOCK)).map(block).collect()
}

/// The year of a paper that has none yet, but a status such as "in press".
pub const UPCOMING: i64 = i64::MAX;

/// The year, month and day of each paper, with zeros for what is not known.
pub fn dates(references: &[CslItem]) -> Vec<[i64; 3]> {
    let part = |reference: &CslItem, at: usize| reference.get("issued")?["date-parts"][0][at].as_i64();
    let unknown = |reference: &CslItem, at| if at == 0 && reference.contains_key("status") { UPCOMING } else { 0 };
    references
        .iter()
        .map(|reference| [0, 1, 2].map(|at| part(reference, at).unwrap_or(unknown(reference, at))))
        .collect()
}
