//! The owner's synonyms: for each entry of a group, a list of the papers that have one of the others.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::analysis::Link;
use crate::format::postings::Posting;
use crate::format::table::Entry;
use crate::format::term::{self, Note};
use crate::format::{DocId, keys};
use crate::index::corpus::{Corpus, Field, Occurrence, TermId};
use crate::index::ranking::bm25::{self, Lengths};
use crate::index::ranking::smoothing::OWN_SHARE;

pub fn entries(corpus: &Corpus, lengths: &Lengths, groups: &[Vec<String>]) -> Vec<Entry> {
    let analyser = &corpus.analyser;
    let terms = |phrase: &str, bigrams| -> Vec<String> {
        analyser.tokens(phrase).query_words(bigrams).iter().map(|(word, ..)| analyser.term(word)).collect()
    };
    // From an entry as a query has it, to the others as a paper has them.
    let mut others: BTreeMap<Vec<String>, BTreeSet<Vec<String>>> = BTreeMap::new();
    for group in groups {
        for phrase in group {
            let rest = group.iter().map(|other| terms(other, false)).filter(|other| *other != terms(phrase, false));
            others.entry(terms(phrase, true)).or_default().extend(rest.filter(|other| !other.is_empty()));
        }
    }
    let places = occurrences(corpus, others.values().flatten());
    let entry = |(phrase, others): (&Vec<String>, &BTreeSet<Vec<String>>)| {
        let mut found: Vec<(DocId, usize)> =
            others.iter().filter_map(|other| places.get(other)).flatten().copied().collect();
        found.sort_by_key(|&(doc, _)| doc);
        let posting = |same: &[(DocId, usize)]| {
            let paper = &corpus.papers[same[0].0 as usize];
            let weight = lengths.weight(paper);
            let strength = OWN_SHARE * weight.saturate(same.iter().map(|&(_, at)| weight.frequency(at)).sum());
            (
                same[0].0,
                Posting::new(
                    bm25::impact(strength, 1),
                    same.iter().any(|&(_, at)| paper[at].field == Field::Title),
                    true,
                ),
            )
        };
        let postings: Vec<_> = found.chunk_by(|one, other| one.0 == other.0).map(posting).collect();
        let notes: Vec<_> = others
            .iter()
            .filter(|other| places.contains_key(other))
            .map(|other| (Note::OtherForm, other.join(" ")))
            .collect();
        let (first, rest) = phrase.split_first()?;
        let weight = bm25::stored_weight(bm25::idf(corpus.papers.len(), postings.len()));
        Some(term::write(keys::synonyms(first, &rest.join(" ")), weight, &notes, &postings))
    };
    others.par_iter().filter_map(entry).collect()
}

/// Where each of the phrases occurs, if it does.
fn occurrences<'a>(
    corpus: &Corpus,
    phrases: impl Iterator<Item = &'a Vec<String>>,
) -> FxHashMap<&'a Vec<String>, Vec<(DocId, usize)>> {
    let mut by_first: FxHashMap<TermId, BTreeSet<&Vec<String>>> = FxHashMap::default();
    for phrase in phrases {
        if let Some(first) = corpus.terms.find(&phrase[0]) {
            by_first.entry(first).or_default().insert(phrase);
        }
    }
    let mut places: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (paper, doc) in corpus.papers.iter().zip(0..).filter(|_| !by_first.is_empty()) {
        for (at, word) in paper.iter().enumerate().filter(|(_, word)| word.field != Field::Author) {
            let continues = |(next, term): (&Occurrence, &String)| {
                next.link != Link::Broken && corpus.key(corpus.term_of(next.word)) == term
            };
            for &phrase in by_first.get(&corpus.term_of(word.word)).into_iter().flatten() {
                if paper.get(at + 1..at + phrase.len()).is_some_and(|rest| rest.iter().zip(&phrase[1..]).all(continues))
                {
                    places.entry(phrase).or_default().push((doc, at));
                }
            }
        }
    }
    places
}
