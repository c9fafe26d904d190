//! What a model says of a term and a paper, in a form that can go into impacts.

use super::term_vectors::TermVectors;
use super::vectors::{deviation, dot};
use crate::index::corpus::TermId;
use crate::index::language_model::LanguageModel;

/// A paper that has a term also takes a little of this many terms that are near it, from this cosine on.
const SIMILAR_TERMS: usize = 8;
const LEAST_COSINE: f32 = 0.4;

pub struct Affinity<'a> {
    papers: &'a [Vec<f32>],
    /// Unit vectors; empty for a term that has none.
    terms: Vec<&'a [f32]>,
    deviation: f32,
    /// For each term, those that have it among their nearest, and how near from 0 to 1.
    similar: Vec<Vec<(TermId, f32)>>,
}

impl<'a> Affinity<'a> {
    /// From a vector for each term.
    pub fn new(papers: &'a [Vec<f32>], terms: &'a [Vec<f32>]) -> Self {
        let deviation = deviation(&Vec::from_iter(terms.iter().filter(|term| !term.is_empty()).cloned()), papers);
        Self { papers, terms: terms.iter().map(Vec::as_slice).collect(), deviation, similar: Vec::new() }
    }

    pub fn of_model(papers: &'a [Vec<f32>], own: &'a TermVectors, count: usize, model: &dyn LanguageModel) -> Self {
        let (mut terms, mut similar) = (vec![&[][..]; count], vec![Vec::new(); count]);
        let vectors: Vec<&[f32]> = own.vectors.iter().map(Vec::as_slice).collect();
        let nearest = model.nearest(&vectors, &vectors, &[], 1 + SIMILAR_TERMS);
        for ((&term, vector), nearest) in own.terms.iter().zip(vectors).zip(nearest) {
            terms[term as usize] = vector;
            for (other, cosine) in nearest.into_iter().map(|(other, cosine)| (own.terms[other as usize], cosine)) {
                if other != term && cosine > LEAST_COSINE {
                    similar[other as usize].push((term, (cosine - LEAST_COSINE) / (1.0 - LEAST_COSINE)));
                }
            }
        }
        Self { papers, terms, deviation: deviation(&own.vectors, papers), similar }
    }

    /// The cosine of the term and the paper, in standard deviations.
    pub fn between(&self, term: TermId, doc: usize) -> f32 {
        dot(self.terms[term as usize], &self.papers[doc]) / self.deviation
    }

    pub fn similar(&self, term: TermId) -> &[(TermId, f32)] {
        self.similar.get(term as usize).map_or(&[], Vec::as_slice)
    }
}
