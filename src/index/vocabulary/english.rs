//! An English word's entry holds its papers, so that it costs no round trip beyond that of any unknown word.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Candidate, PAPERS, SYNONYM_COSINE, Space, TARGETS};
use crate::analysis::english::uninflected;
use crate::error::Error;
use crate::format::postings::Posting;
use crate::format::table::Entry;
use crate::format::vocabulary::{self, FULL_SHARE, Target};
use crate::index::english;
use crate::index::ranking::bm25;
use crate::index::ranking::term_vectors::as_topic;
use crate::index::ranking::vectors::{centred, deviation};

/// A paper needs this share of the best one's score and, without a synonym, of its affinity.
const LEAST_SHARE: f32 = 0.6;
/// What the word counts for beside a typed one that is as rare.
const WEIGHT_SHARE: f32 = 0.7;
/// How many terms are marked.
const MARKED_TERMS: usize = 4;

/// `more` are the words besides those of [`english::WORDS`].
pub fn entries(space: &Space, more: &[String]) -> Result<Vec<Entry>, Error> {
    if more.is_empty() {
        return Ok(Vec::new());
    }
    let all = english::WORDS.iter().copied().chain(more.iter().map(String::as_str));
    let words: Vec<&str> =
        all.filter(|&word| uninflected(word) == word || !english::is_word(uninflected(word))).collect();
    // All are embedded, also those that this collection has: their mean, and the cache, then serve every collection.
    let vectors = centred(space.model.embed_queries(&words.iter().map(|word| as_topic(word)).collect::<Vec<_>>())?);
    let deviation = deviation(&vectors, space.papers);
    let analyser = &space.corpus.analyser;
    let is_lacking = |(word, _): &(&str, &[f32])| {
        !analyser.is_stop_word(word) && space.corpus.terms.find(&analyser.term(word)).is_none()
    };
    let (words, vectors): (Vec<&str>, Vec<&[f32]>) =
        words.into_iter().zip(vectors.iter().map(Vec::as_slice)).filter(is_lacking).unzip();
    let terms: Vec<&[f32]> = space.terms.vectors.iter().map(Vec::as_slice).collect();
    let nearest = space.model.nearest(&vectors, &terms, &[], TARGETS);
    let entries = words.par_iter().zip(vectors).zip(nearest);
    Ok(entries
        .filter_map(|((word, vector), near)| entry(space, word, space.candidates(vector, &near, deviation).collect()))
        .collect())
}

/// From 0 to about 1.
fn score(candidate: &Candidate) -> f32 {
    candidate.cosine * (0.3 + 0.5 * candidate.strength) + 0.05 * candidate.affinity
}

fn entry(space: &Space, word: &str, mut candidates: Vec<Candidate>) -> Option<Entry> {
    candidates.sort_by(|one, other| score(other).total_cmp(&score(one)));
    let first = candidates.iter().position(|candidate| space.is_near(candidate))?;
    let (best, affinity) = (score(&candidates[first]), candidates[first].affinity);
    candidates.drain(..first);
    candidates.retain(|candidate| {
        score(candidate) >= LEAST_SHARE * best
            && (candidate.cosine >= SYNONYM_COSINE || candidate.affinity >= LEAST_SHARE * affinity.max(3.0))
    });
    let (mut terms, mut docs) = (FxHashSet::default(), FxHashSet::default());
    let mut marked = Vec::from_iter(candidates.iter().filter(|near| terms.insert(near.term)).take(MARKED_TERMS));
    // The first is named to the reader.
    marked.sort_by(|one, other| other.cosine.total_cmp(&one.cosine));
    let targets: Vec<Target> = marked
        .iter()
        .map(|near| Target { share: FULL_SHARE, text: space.terms.texts[near.term as usize].clone() })
        .collect();
    let posting = |near: &Candidate| (near.doc, Posting::new(bm25::impact(0.8 * score(near), 1).max(1), false, true));
    let mut postings: Vec<_> =
        candidates.iter().filter(|near| docs.insert(near.doc)).take(PAPERS).map(posting).collect();
    postings.sort_unstable();
    let papers = postings.len().max(space.counts[candidates.first()?.term as usize][0] as usize);
    let weight = bm25::stored_weight(WEIGHT_SHARE * bm25::idf(space.papers.len(), papers));
    Some(vocabulary::write(word.to_string(), weight, &targets, &postings))
}
