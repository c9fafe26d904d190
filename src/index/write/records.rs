//! The record blocks, and the table from ids to them.

use rayon::prelude::*;

use crate::format::bytes::Write;
use crate::format::record::{self, Record};
use crate::format::table::Entry;
use crate::index::ranking::neighbours::Neighbours;
use crate::paper::Paper;

pub const STORED_NEIGHBOURS: usize = 10;
/// A site has at most 15,000 files unless told otherwise, and the tables take their share.
const MOST_BLOCKS: usize = 11_000;
/// So few papers are likely to be embedded, where compressing them together counts for more than fetching them apart.
const FEW_PAPERS: usize = 150;

/// A hit costs its whole block, so blocks are as small as the number of files allows.
pub fn per_block(papers: usize) -> usize {
    if papers <= FEW_PAPERS { 16 } else { papers.div_ceil(MOST_BLOCKS) }
}

/// The sections of each block.
pub fn blocks(papers: &[Paper], neighbours: &[Neighbours]) -> Vec<Vec<Vec<u8>>> {
    let record = |doc: usize| {
        let paper = papers[doc].clone();
        Record {
            id: paper.id,
            title: paper.title,
            title_derived: paper.title_derived,
            abstract_text: paper.abstract_text,
            url: paper.url.unwrap_or_default(),
            authors: paper.authors,
            keywords: paper.keywords,
            fields: serde_json::Value::Object(paper.fields).to_string(),
            neighbours: neighbours[doc].iter().take(STORED_NEIGHBOURS).map(|&(other, _)| other).collect(),
        }
    };
    let block = |docs: Vec<usize>| vec![record::write(&docs.into_iter().map(record).collect::<Vec<_>>())];
    (0..papers.len()).into_par_iter().chunks(per_block(papers.len())).map(block).collect()
}

pub fn id_entries(papers: &[Paper]) -> Vec<Entry> {
    let entry = |(doc, paper): (usize, &Paper)| {
        let mut entry = Entry { key: paper.id.clone(), ..Entry::default() };
        entry.columns[0].count(doc);
        entry
    };
    papers.iter().enumerate().map(entry).collect()
}
