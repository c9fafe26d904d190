//! BM25F: how much a term counts in one paper, and how much in the collection.

use crate::format::postings::FULL_IMPACT;
use crate::index::corpus::{Corpus, Field, Occurrence};

const K1: f32 = 1.7;
/// How much a word counts in a title and in a keyword, where in an abstract it counts once.
const TITLE: f32 = 2.5;
const KEYWORD: f32 = 2.0;
/// An abstract opens with its subject. Its first word counts this much more, which falls to nothing over so many words.
const OPENING: f32 = 0.5;
const OPENING_WORDS: f32 = 25.0;
/// BM25's `b`: the length normalisation of the title, and of the abstract.
const TITLE_B: f32 = 0.8;
const BODY_B: f32 = 0.55;

/// Weighs the occurrences of one paper.
pub struct Bm25Weight<'a> {
    paper: &'a [Occurrence],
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

    pub fn weight<'a>(&self, paper: &'a [Occurrence]) -> Bm25Weight<'a> {
        let [title, all] = lengths(paper);
        let norm = |length: usize, mean: f32, b: f32| 1.0 - b + b * length as f32 / mean;
        Bm25Weight {
            paper,
            title_length: title,
            title: TITLE / norm(title, self.0[0], TITLE_B),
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
                self.body * (1.0 + OPENING * nearness.max(0.0))
            }
            Field::Keyword => KEYWORD,
            Field::Author | Field::Scoped => 1.0,
            Field::Facet => 0.0,
        }
    }
}

/// A frequency as a strength, from 0 towards 1.
pub fn saturate(frequency: f32) -> f32 {
    frequency / (frequency + K1)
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
