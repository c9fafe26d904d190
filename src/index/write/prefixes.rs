//! The prefix table: one ready list for each beginning, such as "c" or "con", whose words fill too many shards to fetch.
//!
//! Which papers hold such a word is exact. How much it counts is coarse, since a beginning that common says little and
//! is on screen for one keystroke.

use rayon::prelude::*;

use super::lexicon::PostingList;
use crate::format::postings::Posting;
use crate::format::table::{Directory, Entry};
use crate::format::term;
use crate::format::{DocId, keys};
use crate::index::corpus::{Corpus, TermId, WordId};

const IN_TITLE_AND_LIKELY: u8 = 24;
const IN_TITLE: u8 = 15;
const ELSEWHERE: u8 = 9;
const IN_A_FACET: u8 = 1;

pub fn entries(corpus: &Corpus, lists: &[PostingList], doc_freqs: &[u32], words: &Directory) -> Vec<Entry> {
    let mut sorted: Vec<(&str, TermId)> = corpus
        .words
        .list
        .iter()
        .enumerate()
        .map(|(word, text)| (text.as_str(), corpus.term_of(word as WordId)))
        .collect();
    sorted.par_sort_unstable();
    let entry = |prefix: &&str| {
        let from = &sorted[sorted.partition_point(|(word, _)| word < prefix)..];
        let mut terms: Vec<TermId> =
            from.iter().take_while(|(word, _)| word.starts_with(prefix)).map(|&(_, term)| term).collect();
        terms.sort_unstable();
        terms.dedup();
        let likelihood = |term: TermId| if corpus.is_stop_word(term) { 0 } else { doc_freqs[term as usize] };
        let likeliest = terms.iter().copied().max_by_key(|&term| likelihood(term))?;
        let mut impacts = vec![0; corpus.papers.len()];
        for term in terms {
            let in_title = if 2 * likelihood(term) >= likelihood(likeliest) { IN_TITLE_AND_LIKELY } else { IN_TITLE };
            for (doc, posting) in lists[term as usize].postings.iter().filter(|(_, posting)| posting.matches()) {
                let impact = &mut impacts[*doc as usize];
                *impact = match () {
                    () if posting.in_title() => in_title,
                    () if posting.impact() == 0 => IN_A_FACET,
                    () => ELSEWHERE,
                }
                .max(*impact);
            }
        }
        let matched = impacts.into_iter().enumerate().filter(|&(_, impact)| impact > 0);
        let postings: Vec<_> =
            matched.map(|(doc, impact)| (doc as DocId, Posting::new(impact, impact > ELSEWHERE, true))).collect();
        Some(term::write(keys::prefix(prefix), lists[likeliest as usize].weight, &[], &postings))
    };
    words.wide_prefixes().par_iter().filter_map(entry).collect()
}

/// The entries of the word table that the engine reads from the prefix table.
pub fn copies(words: &Directory, shards: &[Vec<Entry>]) -> Vec<Entry> {
    let is_copied = |entry: &&Entry| {
        let term = keys::term_of(&entry.key);
        term.len() <= keys::LONGEST_COPIED && words.is_wide(term)
    };
    shards.iter().flatten().filter(is_copied).cloned().collect()
}
