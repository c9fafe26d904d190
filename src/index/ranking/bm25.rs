//! BM25F: how much a term counts in one paper, and how much in the collection.

use crate::format::postings::FULL_IMPACT;
use crate::index::corpus::{Corpus, Field, Occurrence};

/// What differs between a collection of full abstracts and one of titles and short notes.
#[derive(Clone, Copy)]
pub struct Weights {
    k1: f32,
    /// How much a word counts in a title, where in an abstract it counts once.
    title: f32,
    /// BM25's `b` for the title.
    title_b: f32,
    /// An abstract opens with its subject. Its first word counts this much more.
    opening: f32,
    /// What a pair counts for, and the power with which a word's being repeated raises its weight.
    pub pair: f32,
    pub repetition: f32,
}

/// In a short text a word seldom recurs, a title is no small part to be singled out, and two words of a query meet side
/// by side whenever they meet at all. So those signs say less. A collection's weights lie between these two, as its mean
/// length lies between theirs.
const SHORT: (f32, Weights) =
    (45.0, Weights { k1: 0.7, title: 1.5, title_b: 0.3, opening: 0.0, pair: 0.5, repetition: 0.0 });
const FULL: (f32, Weights) =
    (100.0, Weights { k1: 1.7, title: 2.5, title_b: 0.8, opening: 0.5, pair: 1.0, repetition: 0.7 });
/// How much a word counts in a keyword.
const KEYWORD: f32 = 2.0;
/// The opening's gain falls to nothing over so many words.
const OPENING_WORDS: f32 = 25.0;
const BODY_B: f32 = 0.55;

/// Weighs the occurrences of one paper.
pub struct Bm25Weight<'a> {
    paper: &'a [Occurrence],
    weights: Weights,
    title_length: usize,
    title: f32,
    body: f32,
}

/// The mean lengths of a collection's titles and of its papers.
pub struct Lengths([f32; 2]);

fn lengths(paper: &[Occurrence]) -> [usize; 2] {
    let count = |fields: &[Field]| paper.iter().filter(|occurrence| fields.contains(&occurrence.field)).count();
    [count(&[Field::Title]), count(&[Field::Title, Field::Abstract, Field::Keyword])]
}

impl Lengths {
    pub fn of(corpus: &Corpus) -> Self {
        let sums = corpus
            .papers
            .iter()
            .map(|paper| lengths(paper))
            .fold([0, 0], |sum, one| [sum[0] + one[0], sum[1] + one[1]]);
        Self(sums.map(|sum| (sum as f32 / corpus.papers.len() as f32).max(1.0)))
    }

    pub fn weights(&self) -> Weights {
        let fullness = ((self.0[1] - SHORT.0) / (FULL.0 - SHORT.0)).clamp(0.0, 1.0);
        let mix = |of: fn(Weights) -> f32| of(SHORT.1) * (1.0 - fullness) + of(FULL.1) * fullness;
        Weights {
            k1: mix(|weights| weights.k1),
            title: mix(|weights| weights.title),
            title_b: mix(|weights| weights.title_b),
            opening: mix(|weights| weights.opening),
            pair: mix(|weights| weights.pair),
            repetition: mix(|weights| weights.repetition),
        }
    }

    pub fn weight<'a>(&self, paper: &'a [Occurrence]) -> Bm25Weight<'a> {
        let ([title, all], weights) = (lengths(paper), self.weights());
        let norm = |length: usize, mean: f32, b: f32| 1.0 - b + b * length as f32 / mean;
        Bm25Weight {
            paper,
            weights,
            title_length: title,
            title: weights.title / norm(title, self.0[0], weights.title_b),
            body: 1.0 / norm(all, self.0[1], BODY_B),
        }
    }
}

impl Bm25Weight<'_> {
    /// What the paper's word numbered `at` adds to its term's frequency.
    pub fn frequency(&self, at: usize) -> f32 {
        match self.paper[at].field {
            Field::Title => self.title,
            Field::Abstract => {
                let nearness = 1.0 - (at - self.title_length) as f32 / OPENING_WORDS;
                self.body * (1.0 + self.weights.opening * nearness.max(0.0))
            }
            Field::Keyword => KEYWORD,
            Field::Author | Field::Scoped => 1.0,
            Field::Facet | Field::Subject => 0.0,
        }
    }

    /// A frequency as a strength, from 0 towards 1.
    pub fn saturate(&self, frequency: f32) -> f32 {
        frequency / (frequency + self.weights.k1)
    }
}

pub fn idf(papers: usize, doc_freq: usize) -> f32 {
    libm::logf(1.0 + (papers as f32 - doc_freq as f32 + 0.5) / (doc_freq as f32 + 0.5))
}

/// A term's weight as the index stores it, in sixteenths.
pub fn stored_weight(weight: f32) -> u8 {
    (weight * 16.0).round().clamp(1.0, 255.0) as u8
}

/// A strength from 0 to 1 as an impact. Only every `step`th impact is used: fewer values compress better.
pub fn impact(strength: f32, step: u8) -> u8 {
    let steps = (strength * f32::from(FULL_IMPACT) / f32::from(step)).round() as u8;
    steps.min(FULL_IMPACT / step) * step
}
