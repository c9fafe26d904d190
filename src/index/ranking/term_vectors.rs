//! The model's vectors for the collection's terms.

use std::cmp::Reverse;

use super::rows::Row;
use super::vectors::centred;
use crate::error::Error;
use crate::index::corpus::{Corpus, TermId};
use crate::index::language_model::LanguageModel;

/// Finding each term's nearest takes time in the square of this. The rarest terms of a large collection go without.
const MOST_TERMS: usize = 30_000;

/// Topical terms that are words, the most frequent first.
pub struct TermVectors {
    pub terms: Vec<TermId>,
    /// Each as the collection writes it most.
    pub texts: Vec<String>,
    /// Unit vectors about their mean.
    pub vectors: Vec<Vec<f32>>,
}

/// A word alone is taken in its everyday sense, and "tundra" for a truck. This asks for the scholar's.
pub fn as_topic(word: &str) -> String {
    format!("a study of {word}")
}

impl TermVectors {
    pub fn of(corpus: &Corpus, rows: &[Row], model: &dyn LanguageModel) -> Result<Self, Error> {
        let mut counts = vec![0u32; corpus.words.list.len()];
        corpus.papers.iter().flatten().for_each(|word| counts[word.word as usize] += 1);
        let mut written: Vec<(u32, &str)> = corpus.terms.list.iter().map(|key| (0, key.as_str())).collect();
        for (count, word) in counts.into_iter().zip(0..) {
            let best = &mut written[corpus.term_of(word) as usize];
            *best = (*best).max((count, corpus.word(word)));
        }
        let mut papers = vec![0u32; written.len()];
        rows.iter().flatten().filter(|cell| cell.topical).for_each(|cell| papers[cell.term as usize] += 1);
        let is_word = |text: &str| text.chars().count() > 1 && text.chars().any(char::is_alphabetic);
        let mut terms: Vec<TermId> = (0..written.len())
            .filter(|&term| papers[term] > 0 && is_word(written[term].1))
            .map(|term| term as TermId)
            .collect();
        terms.sort_by_key(|&term| Reverse(papers[term as usize]));
        terms.truncate(MOST_TERMS);
        let texts: Vec<String> = terms.iter().map(|&term| written[term as usize].1.to_string()).collect();
        let vectors = centred(model.embed_queries(&texts.iter().map(|text| as_topic(text)).collect::<Vec<_>>())?);
        Ok(Self { terms, texts, vectors })
    }
}
