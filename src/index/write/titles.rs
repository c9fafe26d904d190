//! The title blocks.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::format::titles::{self, END, FIRST_WORD, LITERAL, MOST_WORDS, PER_BLOCK};
use crate::paper::Paper;

/// Every visitor fetches all titles or none. This much text is about 250 kB to fetch, or 11,000 titles.
const MOST_BYTES: usize = 850_000;

/// Runs of letters with the space before them, and every other character by itself.
fn pieces(mut title: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = title.chars().next()?;
        let is_word = first == ' ' || first.is_ascii_alphabetic();
        let letters = if is_word { title[1..].bytes().take_while(u8::is_ascii_alphabetic).count() } else { 0 };
        let piece;
        (piece, title) = title.split_at(first.len_utf8() + letters);
        Some(piece)
    })
}

/// The sections of each block, or no blocks where the list is too large.
pub fn blocks(papers: &[Paper]) -> Vec<Vec<Vec<u8>>> {
    if papers.iter().map(|paper| paper.title.len()).sum::<usize>() > MOST_BYTES {
        return Vec::new();
    }
    let mut counts: FxHashMap<&str, u32> = FxHashMap::default();
    papers.iter().flat_map(|paper| pieces(&paper.title)).for_each(|piece| *counts.entry(piece).or_default() += 1);
    let mut common: Vec<&str> = counts.keys().copied().filter(|piece| counts[piece] > 1).collect();
    // Words of about the same frequency stay in alphabetical order, which compresses.
    common.sort_unstable_by_key(|piece| (Reverse(counts[piece].ilog2()), *piece));
    common.truncate(MOST_WORDS);
    let code_of: FxHashMap<&str, u16> = common.iter().copied().zip(FIRST_WORD..).collect();
    let block = |papers: &[Paper]| {
        let (mut own, mut codes) = (Vec::new(), Vec::new());
        for paper in papers {
            for piece in pieces(&paper.title) {
                own.extend((!code_of.contains_key(piece)).then_some(piece));
                codes.push(code_of.get(piece).copied().unwrap_or(LITERAL));
            }
            codes.push(END[usize::from(paper.title_derived)]);
        }
        titles::write(&own, &codes)
    };
    std::iter::once(titles::write(&common, &[])).chain(papers.chunks(PER_BLOCK).map(block)).collect()
}
