//! The inverted index: for each term its postings, weight and notes, and from those the word and position tables.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::english::form;
use crate::analysis::{Link, is_ideograph};
use crate::format::postings::Posting;
use crate::format::table::{Directory, Entry};
use crate::format::term::{self, Note};
use crate::format::{DocId, keys, positions};
use crate::index::corpus::acronyms::Acronyms;
use crate::index::corpus::compounds::Compounds;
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
pub fn invert(corpus: &Corpus, smoothed: &Smoothed, acronyms: &Acronyms, compounds: &Compounds) -> Vec<PostingList> {
    let mut lists = vec![PostingList::default(); corpus.terms.list.len()];
    let is_usual = usual_forms(corpus);
    // For each term, by how much one paper prefers its usual form.
    let mut lead = vec![0i32; lists.len()];
    for (doc, row) in smoothed.rows.iter().enumerate() {
        for word in &corpus.papers[doc] {
            let weight = if word.field == Field::Title { 2 } else { 1 };
            lead[corpus.term_of(word.word) as usize] += if is_usual[word.word as usize] { weight } else { -weight };
        }
        for cell in row {
            // Stop words fill the longest lists and matter least, so they get the cheapest impacts.
            let impact = match corpus.is_stop_word(cell.term) {
                _ if cell.strength == 0.0 => 0,
                true => 8 + 8 * u8::from(cell.in_title),
                false => bm25::impact(cell.strength, 1).max(cell.matches.into()),
            };
            if impact > 0 || cell.matches {
                lists[cell.term as usize].postings.push((
                    doc as DocId,
                    Posting::new(impact, cell.in_title, cell.matches)
                        .as_variant(std::mem::take(&mut lead[cell.term as usize]) < 0),
                ));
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
        let is_variant = |word: &str| corpus.words.find(word).is_some_and(|word| !is_usual[word as usize]);
        list.notes.sort_by_cached_key(|(_, word)| (is_variant(word), word.clone()));
        if matches!(&list.notes[..], [(_, only)] if only == key) {
            list.notes.clear();
        }
    }
    let authors = corpus.papers.iter().flatten().filter(|word| word.field == Field::Author);
    for term in authors.map(|word| corpus.term_of(word.word)).collect::<FxHashSet<_>>() {
        lists[term as usize].notes.push((Note::Name, String::new()));
    }
    for (part, compound) in compounds.by_part(corpus) {
        lists[part as usize].notes.push((Note::OtherForm, corpus.key(compound).to_string()));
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

/// For each word, whether it is in the form in which the collection writes its term most. Only English has forms.
fn usual_forms(corpus: &Corpus) -> Vec<bool> {
    let form = |word: &String| if corpus.analyser.is_english() { form(word) } else { String::new() };
    let forms: Vec<String> = corpus.words.list.par_iter().map(form).collect();
    let mut counts = vec![0u32; forms.len()];
    corpus.papers.iter().flatten().for_each(|word| counts[word.word as usize] += 1);
    let mut totals: FxHashMap<(TermId, &str), u32> = FxHashMap::default();
    for ((count, form), word) in counts.into_iter().zip(&forms).zip(0..) {
        *totals.entry((corpus.term_of(word), form)).or_default() += count;
    }
    let mut usual = vec![(0, ""); corpus.terms.list.len()];
    for ((term, form), count) in totals {
        usual[term as usize] = usual[term as usize].max((count, form));
    }
    forms.iter().zip(0..).map(|(form, word)| usual[corpus.term_of(word) as usize].1 == form).collect()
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
/// Nor has a piece of a hyphenated name, so that "Yu Tan" does not find Mei-Yu Tan.
pub fn positions(corpus: &Corpus, smoothed: &Smoothed) -> Vec<Entry> {
    let mut entries: Vec<Entry> =
        corpus.terms.list.iter().map(|key| Entry { key: key.clone(), ..Entry::default() }).collect();
    let (mut positions, mut own) = (Vec::new(), Vec::new());
    for (paper, row) in corpus.papers.iter().zip(&smoothed.rows) {
        let mut position = 0;
        positions.clear();
        for (at, word) in paper.iter().enumerate() {
            position = (position + 1 + u32::from(word.opens)).max(if word.field == Field::Title {
                0
            } else {
                positions::BODY
            });
            let is_author = word.field == Field::Author || corpus.word(word.word).starts_with(keys::AUTHOR);
            let is_glued = word.link == Link::Glued || paper.get(at + 1).is_some_and(|next| next.link == Link::Glued);
            if is_author && is_glued && !is_ideograph(corpus.word(word.word).trim_start_matches(keys::AUTHOR)) {
                continue;
            }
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
