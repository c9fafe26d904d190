//! BM25F: how much a term counts in one paper, and how much in the collection.

use super::corpus::{Corpus, Field, Occurrence};
use crate::format::postings::FULL_IMPACT;
use crate::tune;

/// Weighs the occurrences of one paper.
pub struct Bm25Weight {
    title: f32,
    body: f32,
    title_length: usize,
    lead: f32,
    k1: f32,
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

    pub fn weight(&self, paper: &[Occurrence]) -> Bm25Weight {
        let [title, all] = lengths(paper);
        let norm = |length: usize, mean: f32, b: f32| 1.0 - b + b * length as f32 / mean;
        Bm25Weight {
            title: tune::float("TW", 2.5) / norm(title, self.0[0], tune::float("BT", 0.4)),
            body: 1.0 / norm(all, self.0[1], tune::float("B", 0.7)),
            title_length: title,
            lead: tune::float("LEAD", 0.0),
            k1: tune::float("K1", 1.6),
        }
    }
}

impl Bm25Weight {
    /// What the occurrence numbered `at` adds to its term's frequency.
    pub fn frequency(&self, at: usize, field: Field) -> f32 {
        match field {
            Field::Title => self.title,
            Field::Abstract => self.body * (1.0 + self.lead * 30.0 / (30 + at - self.title_length) as f32),
            Field::Keyword => 2.0,
            Field::Author | Field::Scoped => 1.0,
        }
    }

    /// From 0 towards 1.
    pub fn saturate(&self, frequency: f32) -> f32 {
        frequency / (frequency + self.k1)
    }
}

pub fn idf(papers: usize, doc_freq: usize) -> f32 {
    (1.0 + (papers as f32 - doc_freq as f32 + 0.5) / (doc_freq as f32 + 0.5)).ln()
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
