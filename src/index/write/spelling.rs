//! What corrections need: the word list, for each rare word the frequent one that it may be a slip for, and the real
//! words that would be taken for slips.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::lexicon::PostingList;
use crate::analysis::distance::{edits_allowed, is_near};
use crate::analysis::english::uninflected;
use crate::analysis::is_alphabetic;
use crate::format::spelling::{self, TIERS};
use crate::format::table::Entry;
use crate::format::term::Note;
use crate::index::corpus::lexemes::Lexemes;
use crate::index::corpus::{Corpus, WordId};
use crate::index::english;

/// A known word gains an alternative only if that is this many times as frequent.
const ODDS: u32 = 20;
/// A word is rare in up to this many papers, and in one more for each `PAPERS_PER_STEP` of the collection.
const RARE: u32 = 3;
const PAPERS_PER_STEP: u32 = 10_000;
/// Nothing shorter is one edit from a word that may be corrected.
const SHORTEST: usize = 4;
const LONGEST: usize = 33;

/// More words than this make an index that is split.
const SMALL_VOCABULARY: usize = 6000;

pub struct Vocabulary<'a> {
    corpus: &'a Corpus,
    /// The words that can be meant, sorted, each with its number of papers.
    words: Vec<(&'a str, WordId, u32)>,
    rare: u32,
}

impl<'a> Vocabulary<'a> {
    pub fn of(corpus: &'a Corpus) -> Self {
        let mut counts = vec![(0, usize::MAX); corpus.words.list.len()];
        for (doc, paper) in corpus.papers.iter().enumerate() {
            for word in paper {
                let (count, last) = &mut counts[word.word as usize];
                *count += u32::from(std::mem::replace(last, doc) != doc);
            }
        }
        let all = corpus
            .words
            .list
            .iter()
            .zip(0..)
            .zip(counts)
            .map(|((text, word), (count, _))| (text.as_str(), word, count));
        let mut words: Vec<_> = all
            .filter(|&(text, _, count)| {
                count > 0 && (SHORTEST..=LONGEST).contains(&text.chars().count()) && is_alphabetic(text)
            })
            .collect();
        words.sort_unstable();
        Self { corpus, words, rare: RARE + corpus.papers.len() as u32 / PAPERS_PER_STEP }
    }

    /// The bodies of the spelling blocks.
    pub fn blocks(&self) -> [Vec<Vec<u8>>; TIERS] {
        [false, true].map(|rare| {
            let tier = self.words.iter().filter(|word| (word.2 <= self.rare) == rare);
            spelling::write(&tier.map(|&(text, _, count)| (text, count.ilog2() as u8)).collect::<Vec<_>>())
        })
    }

    /// The entries of the real-word table: the English words that the collection lacks, without their inflections.
    ///
    /// A small index is fetched whole, so it gets only those that are near one of its own words or their beginnings.
    pub fn real_words(&self) -> Vec<Entry> {
        if !self.corpus.analyser.is_english() {
            return Vec::new();
        }
        let (mut beginnings, mut bigrams) = (FxHashSet::default(), vec![false; 1 << 16]);
        let is_small = self.words.len() <= SMALL_VOCABULARY;
        let bigram = |two: &[u8]| usize::from(two[0]) << 8 | usize::from(two[1]);
        for (text, ..) in self.words.iter().filter(|_| is_small) {
            beginnings.extend((SHORTEST..=text.len()).filter_map(|end| text.get(..end)));
            text.as_bytes().windows(2).for_each(|two| bigrams[bigram(two)] = true);
        }
        let mut by_delete: FxHashMap<u64, Vec<&str>> = FxHashMap::default();
        for text in beginnings {
            let edits = edits_allowed(text.chars().count() + 2);
            deletes(text, edits).into_iter().for_each(|hash| by_delete.entry(hash).or_default().push(text));
        }
        let is_near_one = |word: &str| {
            // An edit makes at most three new bigrams, which rules most words out cheaply.
            let edits = edits_allowed(word.len());
            word.as_bytes().windows(2).filter(|two| !bigrams[bigram(two)]).count() <= 3 * usize::from(edits)
                && deletes(word, edits)
                    .iter()
                    .filter_map(|hash| by_delete.get(hash))
                    .flatten()
                    .any(|own| is_near(word, own, false))
        };
        let key = |&word: &&'static str| {
            let is_needed = self.corpus.words.find(word).is_none()
                && (!is_small || is_near_one(word) || is_near_one(uninflected(word)));
            is_needed.then(|| Some(uninflected(word)).filter(|root| english::is_word(root)).unwrap_or(word))
        };
        let mut keys: Vec<&str> = english::WORDS.par_iter().filter_map(key).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().map(|key| Entry { key: key.to_string(), ..Entry::default() }).collect()
    }

    /// Notes the alternatives. Two words are within n edits only if deleting up to n letters of each makes them equal,
    /// so no two words need be compared without cause.
    pub fn note_alternatives(&self, lexemes: &Lexemes, doc_freqs: &[u32], lists: &mut [PostingList]) {
        let doc_freq = |word: WordId| doc_freqs[self.corpus.term_of(word) as usize];
        let mut frequent: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for (at, &(text, word, count)) in self.words.iter().enumerate() {
            if doc_freq(word) >= ODDS && count > 1 && !self.corpus.is_stop_word(self.corpus.term_of(word)) {
                let edits = edits_allowed(text.chars().count() + 2);
                deletes(text, edits).into_iter().for_each(|hash| frequent.entry(hash).or_default().push(at));
            }
        }
        let alternative = |&(text, word, count): &(&str, WordId, u32)| {
            // A rare name is no slip.
            let usage = lexemes.usage[word as usize];
            let is_name = usage.is_proper_name() || 2 * usage.as_acronym > usage.all;
            if count > self.rare || is_name || (self.corpus.analyser.is_english() && english::is_word(text)) {
                return None;
            }
            let edits =
                Some(edits_allowed(text.chars().count())).filter(|&edits| edits > 0 && doc_freq(word) <= self.rare)?;
            let candidates = deletes(text, edits)
                .into_iter()
                .filter_map(|hash| frequent.get(&hash))
                .flatten()
                .map(|&at| self.words[at]);
            let near =
                candidates.filter(|other| doc_freq(other.1) >= ODDS * doc_freq(word) && is_near(text, other.0, false));
            Some((self.corpus.term_of(word), near.max_by_key(|other| (other.2, other.0))?.0))
        };
        for (term, text) in self.words.par_iter().filter_map(alternative).collect::<Vec<_>>() {
            lists[term as usize].notes.push((Note::Alternative, text.to_string()));
        }
    }
}

/// As in SymSpell: hashes of the word with up to `edits` letters deleted.
fn deletes(word: &str, edits: u8) -> Vec<u64> {
    fn collect(letters: &mut Vec<char>, from: usize, edits: u8, hashes: &mut Vec<u64>) {
        hashes.push(FxBuildHasher.hash_one(&*letters));
        for at in (from..letters.len()).filter(|_| edits > 0) {
            let letter = letters.remove(at);
            collect(letters, at, edits - 1, hashes);
            letters.insert(at, letter);
        }
    }
    let mut hashes = Vec::new();
    collect(&mut word.chars().collect(), 0, edits, &mut hashes);
    hashes
}
