//! The inverted index: for each term its postings, weight and notes, and from those the word and position tables.

use rayon::prelude::*;

use crate::format::postings::Posting;
use crate::format::table::{Directory, Entry};
use crate::format::term::{self, Note};
use crate::format::{DocId, positions};
use crate::index::corpus::acronyms::Acronyms;
use crate::index::corpus::{Corpus, Field, TermId, WordId};
use crate::index::ranking::bm25;
use crate::index::ranking::smoothing::Smoothed;

/// A stop word counts for this share of what its rarity would give it.
const STOP_WORD_SHARE: f32 = 0.25;

#[derive(Clone, Default)]
pub struct PostingList {
    pub postings: Vec<(DocId, Posting)>,
    pub weight: u8,
    pub notes: Vec<(Note, String)>,
}

/// A posting list for each term.
pub fn invert(corpus: &Corpus, smoothed: &Smoothed, acronyms: &Acronyms) -> Vec<PostingList> {
    let mut lists = vec![PostingList::default(); corpus.terms.list.len()];
    for (doc, row) in smoothed.rows.iter().enumerate() {
        for cell in row {
            // Stop words fill the longest lists and matter least, so they get the cheapest impacts.
            let impact = match corpus.is_stop_word(cell.term) {
                true => 8 + 8 * u8::from(cell.in_title),
                false => bm25::impact(cell.strength, 1).max(cell.matches.into()),
            };
            if impact > 0 {
                lists[cell.term as usize]
                    .postings
                    .push((doc as DocId, Posting::new(impact, cell.in_title, cell.matches)));
            }
        }
    }
    for (term, (list, weight)) in lists.iter_mut().zip(&smoothed.weights).enumerate() {
        list.weight =
            bm25::stored_weight(if corpus.is_stop_word(term as TermId) { weight * STOP_WORD_SHARE } else { *weight });
    }
    for (word, text) in corpus.words.list.iter().enumerate() {
        lists[corpus.term_of(word as WordId) as usize].notes.push((Note::Written, text.clone()));
    }
    for (list, key) in lists.iter_mut().zip(&corpus.terms.list) {
        list.notes.sort_by(|one, other| one.1.cmp(&other.1));
        if matches!(&list.notes[..], [(_, only)] if only == key) {
            list.notes.clear();
        }
    }
    for acronym in &acronyms.list {
        if acronym.shortens {
            let long: Vec<&str> = acronym.long.iter().map(|&term| corpus.key(term)).collect();
            lists[acronym.short as usize].notes.push((Note::OtherForm, long.join(" ")));
        }
        if let (true, &[long]) = (acronym.expands, &acronym.long[..]) {
            lists[long as usize].notes.push((Note::OtherForm, corpus.key(acronym.short).to_string()));
        }
    }
    lists
}

pub fn entries(corpus: &Corpus, lists: &[PostingList]) -> Vec<Entry> {
    let entry =
        |(list, key): (&PostingList, &String)| term::write(key.clone(), list.weight, &list.notes, &list.postings);
    lists.par_iter().zip(&corpus.terms.list).map(entry).collect()
}

/// Points to its term from each word that a search for its beginning would otherwise miss: one that does not begin
/// with its term, or that sorts into another shard.
pub fn add_aliases(corpus: &Corpus, directory: &Directory, shards: &mut [Vec<Entry>]) {
    for (number, word) in corpus.words.list.iter().enumerate() {
        let (key, shard) = (corpus.key(corpus.term_of(number as WordId)), directory.shard_of(word));
        if word.starts_with(key) && directory.shard_of(key) == shard {
            continue;
        }
        let entries = &mut shards[shard];
        let at = entries.binary_search_by(|entry| entry.key.cmp(word)).unwrap_or_else(|at| {
            entries.insert(at, term::write(word.clone(), 0, &[], &[]));
            at
        });
        term::add_note(&mut entries[at], Note::AliasOf, key);
    }
}

/// The position table's entries. A form that is only implied has no position, so quotes find what is written.
pub fn positions(corpus: &Corpus, smoothed: &Smoothed) -> Vec<Entry> {
    let mut entries: Vec<Entry> =
        corpus.terms.list.iter().map(|key| Entry { key: key.clone(), ..Entry::default() }).collect();
    let (mut positions, mut own) = (Vec::new(), Vec::new());
    for (paper, row) in corpus.papers.iter().zip(&smoothed.rows) {
        let mut position = 0;
        positions.clear();
        for word in paper {
            position = (position + 1 + u32::from(word.opens)).max(if word.field == Field::Title {
                0
            } else {
                positions::BODY
            });
            positions.push(u64::from(corpus.term_of(word.word)) << 32 | u64::from(position));
        }
        positions.sort_unstable();
        let mut rest = positions.iter().peekable();
        for cell in row.iter().filter(|cell| cell.matches) {
            own.clear();
            own.extend(
                std::iter::from_fn(|| rest.next_if(|&&next| (next >> 32) as TermId == cell.term))
                    .map(|&next| next as u32),
            );
            positions::write(&mut entries[cell.term as usize], cell.in_title, &own);
        }
    }
    entries
}
