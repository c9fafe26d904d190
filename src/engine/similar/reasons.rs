//! Why a paper is a hit: the works that it is near, and the words that it shares with them.

use std::ops::Range;

use super::affinity::Affinities;
use super::library::Library;
use super::terms::{self, is_pair};
use super::{best, key_of};
use crate::analysis::is_listed;
use crate::engine::answer::{Hit, Match, StoredPaper};
use crate::engine::highlight::Highlighter;
use crate::engine::search::top::Top;
use crate::engine::store::Store;
use crate::format::DocId;

const MOST_NEAR: usize = 3;
const MOST_SHARED: usize = 4;
/// A further work is named if it is this near beside the first, and a further term if it is worth this much.
const LEAST_NEAR: f32 = 0.6;
const LEAST_SHARED: f32 = 0.05;
/// A phrase says more to a reader than either of its words.
const PHRASE: f32 = 2.0;

pub fn hit(store: &mut Store, library: &Library, affinities: &Affinities, doc: DocId, score: u32) -> Option<Hit> {
    let (record, analyser) = (store.record(doc).ok()?, &store.head.analyser);
    let near = leading(&affinities.of_paper(doc), MOST_NEAR, LEAST_NEAR);

    let mut wanted = vec![0.0; library.terms.list.len()];
    for &work in &near {
        for &(term, weight) in library.works[work].terms() {
            // The term is shared, so a rarity of 0 only says that the lexicon does not know of this paper.
            wanted[term] += weight * library.terms.list[term].rarity.max(0.01);
        }
        if library.works[work].vector.is_none() {
            let weights = library.chosen.iter().zip(affinities.queries[work].weights());
            weights.for_each(|(&term, weight)| wanted[term] += weight);
        }
    }
    // Each shared term as this paper first writes it, and what it is worth.
    let (mut found, mut worth) = (Vec::<(usize, &str)>::new(), Vec::new());
    for (text, count) in terms::fields_of_paper(&record) {
        terms::for_each(analyser, text, &mut |key, span: Range<usize>| {
            let Some(term) = library.terms.find(key).filter(|&term| wanted[term] > 0.0) else { return };
            let gain = wanted[term] * count * if is_pair(key) { PHRASE } else { 1.0 };
            match found.iter().position(|found| found.0 == term) {
                Some(at) => worth[at] += gain / 2.0,
                None => {
                    found.push((term, text.get(span).unwrap_or_default()));
                    worth.push(gain);
                }
            }
        });
    }
    let (mut patterns, mut shared) = (Vec::<String>::new(), Vec::new());
    for at in leading(&worth, worth.len(), LEAST_SHARED) {
        let own: Vec<String> = analyser.tokens(found[at].1).words().map(|word| analyser.term(word)).collect();
        let is_new = !patterns.iter().any(|pattern| own.iter().any(|term| is_listed(pattern, term)));
        if is_new && shared.len() < MOST_SHARED {
            patterns.push(own.join(" "));
            shared.push(found[at].1.to_string());
        }
    }
    let mut hit = Highlighter::of_terms(analyser, patterns).hit(StoredPaper(record.clone()), score, Match::Related);
    hit.shared = Some(shared);
    hit.near = near.into_iter().map(|work| library.works[work].source.clone()).collect();
    Some(hit)
}

/// The places of the greatest values: at most `count`, and down to `share` of the first.
fn leading(values: &[f32], count: usize, share: f32) -> Vec<usize> {
    let (least, mut top) = (share * values.iter().fold(0.0, |most, &value| value.max(most)), Top::new(count));
    for (at, value) in values.iter().enumerate().filter(|(_, value)| **value > 0.0 && **value >= least) {
        top.offer(key_of(value.to_bits(), at));
    }
    best(top)
}
