//! Two words that the collection elsewhere writes as one: a paper on "pre-training" holds "pretraining" too.
//!
//! The other direction needs no index: a query for two words also looks up their closed form.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Corpus, Field, Occurrence, TermId, WordId};
use crate::analysis::{Link, closed_form, is_alphabetic, is_ideograph};

/// Shorter words meet by chance when a space is dropped.
const SHORTEST_OPEN_PART: usize = 3;

pub struct Compounds {
    glued: FxHashMap<(WordId, WordId), TermId>,
    open: FxHashMap<(WordId, TermId), TermId>,
    /// For each word, the terms of its parts, in a language that writes compounds as one word.
    parts: Vec<Vec<TermId>>,
}

impl Compounds {
    /// Also gives the corpus a term for every two ideographs in a row.
    pub fn find(corpus: &mut Corpus) -> Self {
        let mut seen = FxHashSet::default();
        let neighbours = corpus.papers.iter().flat_map(|paper| paper.array_windows());
        let distinct: Vec<(WordId, WordId)> = neighbours
            .filter(|[_, second]| second.link == Link::Glued && second.field != Field::Scoped)
            .map(|[first, second]| (first.word, second.word))
            .filter(|&pair| seen.insert(pair))
            .collect();
        let close = |&(first, second): &(WordId, WordId)| {
            Some(corpus.analyser.term(&closed_form(corpus.word(first), corpus.word(second))?))
        };
        let closed: Vec<Option<String>> = distinct.par_iter().map(close).collect();
        let open = (0..corpus.words.list.len() as WordId)
            .into_par_iter()
            .flat_map_iter(|word| splits(corpus, word))
            .collect::<Vec<_>>();
        let mut glued = FxHashMap::default();
        for ((first, second), key) in distinct.into_iter().zip(closed).filter_map(|(pair, key)| Some((pair, key?))) {
            let are_ideographs = is_ideograph(corpus.word(first)) && is_ideograph(corpus.word(second));
            let term = if are_ideographs { Some(corpus.terms.number(&key)) } else { corpus.terms.find(&key) };
            // "up-s" must not count "up" twice.
            glued.extend(term.filter(|&term| term != corpus.term_of(first)).map(|term| ((first, second), term)));
        }
        let words = if corpus.analyser.compounds { &corpus.words.list[..] } else { &[] };
        let parts: Vec<Vec<String>> = words.par_iter().map(|word| decompound(corpus, word)).collect();
        let parts = parts.iter().map(|keys| keys.iter().map(|key| corpus.terms.number(key)).collect()).collect();
        Self { glued, open: open.into_iter().collect(), parts }
    }

    pub fn parts(&self, word: WordId) -> &[TermId] {
        self.parts.get(word as usize).map_or(&[], Vec::as_slice)
    }

    /// Each part with the term of a compound that has it.
    pub fn by_part(&self, corpus: &Corpus) -> BTreeSet<(TermId, TermId)> {
        let pairs = |(parts, word): (&Vec<TermId>, WordId)| {
            parts.iter().map(|&part| (part, corpus.term_of(word))).collect::<Vec<_>>()
        };
        self.parts.iter().zip(0..).flat_map(pairs).collect()
    }

    /// The term of two neighbours written as one.
    pub fn closed(&self, corpus: &Corpus, [first, second]: &[Occurrence; 2]) -> Option<TermId> {
        match second.link {
            Link::Glued => self.glued.get(&(first.word, second.word)).copied(),
            Link::Spaced => self.open.get(&(first.word, corpus.term_of(second.word))).copied(),
            Link::Broken => None,
        }
    }
}

/// The ways to read a word as two others.
fn splits(corpus: &Corpus, word: WordId) -> impl Iterator<Item = ((WordId, TermId), TermId)> {
    let text = corpus.word(word);
    (1..text.len()).filter_map(move |at| {
        let (left, right) = text.split_at_checked(at)?;
        let is_version =
            right.starts_with(|c: char| c.is_ascii_digit()) && closed_form(left, right).is_some() && left.len() > 1;
        if !is_version && left.len().min(right.len()) < SHORTEST_OPEN_PART {
            return None;
        }
        let (left, whole) = (corpus.words.find(left)?, corpus.term_of(word));
        // The second part may be an inflection that no paper has by itself. Only those are worth stemming.
        let inflected =
            || ["s", "ed", "ing"].iter().any(|ending| right.ends_with(ending)).then(|| corpus.analyser.term(right));
        let second =
            corpus.words.find(right).map(|right| corpus.term_of(right)).or_else(|| corpus.terms.find(&inflected()?))?;
        let first = corpus.term_of(left);
        (whole != first && !corpus.is_stop_word(first) && !corpus.is_stop_word(second))
            .then_some(((left, second), whole))
    })
}

/// The terms of a compound's parts: "Regenwasserspeicher" has "Regenwasser", "Speicher", and in turn their parts.
///
/// The collection is the dictionary. Two of its words make a split, and so does one with a long enough remainder.
fn decompound(corpus: &Corpus, word: &str) -> Vec<String> {
    const SHORTEST_KNOWN: usize = 4;
    const SHORTEST_BESIDE_UNKNOWN: usize = 6;
    let is_known = |key: &str| corpus.terms.find(key).is_some_and(|term| !corpus.is_stop_word(term));
    let whole = corpus.analyser.term(word);
    let split = |at: usize| {
        let (left, right) = word.split_at_checked(at)?;
        // Parts may be joined by an "s" that belongs to neither.
        let bare = left.strip_suffix('s').filter(|bare| is_known(&corpus.analyser.term(bare)));
        let parts = [bare.unwrap_or(left), right];
        let keys = parts.map(|part| corpus.analyser.term(part));
        let shortest = left.chars().count().min(right.chars().count());
        let merit = match keys.each_ref().map(|key| is_known(key)) {
            [true, true] if shortest >= SHORTEST_KNOWN => 3,
            [false, true] if shortest >= SHORTEST_KNOWN && right.len() >= SHORTEST_BESIDE_UNKNOWN => 2,
            [true, false] if shortest >= SHORTEST_BESIDE_UNKNOWN => 1,
            _ => return None,
        };
        // A stem is known by its first letters, so of two splits the one into words as written is the true one.
        let written = parts.iter().filter(|part| corpus.words.find(part).is_some()).count();
        (!keys.contains(&whole)).then_some(((merit, written, shortest), parts, keys))
    };
    let best = (1..word.len()).filter(|_| is_alphabetic(word)).filter_map(split).max_by_key(|(merit, ..)| *merit);
    let Some((_, parts, keys)) = best else { return Vec::new() };
    keys.into_iter().chain(parts.into_iter().flat_map(|part| decompound(corpus, part))).collect()
}
