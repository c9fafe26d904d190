//! The rows turned about: for each term its papers, weight and notes, and from those the word and position tables.

use rayon::prelude::*;

use super::acronyms::Acronyms;
use super::bm25;
use super::corpus::{Corpus, Field, TermId, WordId};
use super::smoothing::Smoothed;
use crate::format::postings::Posting;
use crate::format::table::{Directory, Entry};
use crate::format::term::{self, Note};
use crate::format::{DocId, positions};

/// A small word counts for this share of what its rarity would give it.
const SMALL_WORD_SHARE: f32 = 0.25;

#[derive(Clone, Default)]
pub struct Listing {
    pub postings: Vec<(DocId, Posting)>,
    pub weight: u8,
    pub notes: Vec<(Note, String)>,
}

/// A listing for each term.
pub fn listings(corpus: &Corpus, smoothed: &Smoothed, acronyms: &Acronyms) -> Vec<Listing> {
    let mut listings = vec![Listing::default(); corpus.terms.list.len()];
    for (doc, row) in smoothed.rows.iter().enumerate() {
        for cell in row {
            // Small words fill the longest lists and matter least, so they get the cheapest impacts.
            let impact = match corpus.is_small(cell.term) {
                true => 8 + 8 * u8::from(cell.in_title),
                false => bm25::impact(cell.strength, 1).max(cell.holds.into()),
            };
            if impact > 0 {
                listings[cell.term as usize]
                    .postings
                    .push((doc as DocId, Posting::new(impact, cell.in_title, cell.holds)));
            }
        }
    }
    for (term, (listing, weight)) in listings.iter_mut().zip(&smoothed.weights).enumerate() {
        listing.weight =
            bm25::stored_weight(if corpus.is_small(term as TermId) { weight * SMALL_WORD_SHARE } else { *weight });
    }
    for (word, text) in corpus.words.list.iter().enumerate() {
        listings[corpus.term_of(word as WordId) as usize].notes.push((Note::Written, text.clone()));
    }
    for (listing, key) in listings.iter_mut().zip(&corpus.terms.list) {
        listing.notes.sort_by(|one, other| one.1.cmp(&other.1));
        if matches!(&listing.notes[..], [(_, only)] if only == key) {
            listing.notes.clear();
        }
    }
    for acronym in &acronyms.list {
        if acronym.shortens {
            let long: Vec<&str> = acronym.long.iter().map(|&term| corpus.key(term)).collect();
            listings[acronym.short as usize].notes.push((Note::OtherForm, long.join(" ")));
        }
        if let (true, &[long]) = (acronym.expands, &acronym.long[..]) {
            listings[long as usize].notes.push((Note::OtherForm, corpus.key(acronym.short).to_string()));
        }
    }
    listings
}

pub fn entries(corpus: &Corpus, listings: &[Listing]) -> Vec<Entry> {
    let entry = |(listing, key): (&Listing, &String)| {
        term::write(key.clone(), listing.weight, &listing.notes, &listing.postings)
    };
    listings.par_iter().zip(&corpus.terms.list).map(entry).collect()
}

/// Points to its term from each word that a search for its beginning would otherwise miss: one that does not begin
/// with its term, or that sorts into another shard.
pub fn add_signposts(corpus: &Corpus, directory: &Directory, shards: &mut [Vec<Entry>]) {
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
        term::add_note(&mut entries[at], Note::FiledUnder, key);
    }
}

/// The position table's entries. A form that is only implied has no place, so quotes find what is written.
pub fn positions(corpus: &Corpus, smoothed: &Smoothed) -> Vec<Entry> {
    let mut entries: Vec<Entry> =
        corpus.terms.list.iter().map(|key| Entry { key: key.clone(), ..Entry::default() }).collect();
    let (mut places, mut own) = (Vec::new(), Vec::new());
    for (paper, row) in corpus.papers.iter().zip(&smoothed.rows) {
        let mut place = 0;
        places.clear();
        for word in paper {
            place =
                (place + 1 + u32::from(word.opens)).max(if word.field == Field::Title { 0 } else { positions::BODY });
            places.push(u64::from(corpus.term_of(word.word)) << 32 | u64::from(place));
        }
        places.sort_unstable();
        let mut rest = places.iter().peekable();
        for cell in row.iter().filter(|cell| cell.holds) {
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
