//! The vocabulary table: for the words of general word lists that the collection lacks, what the model finds nearest.
//!
//! Every word is nearest to something. One gets an entry only if a term is nearly its synonym, or if a paper with a
//! near term is closer to the word than the closest of so many papers would be by chance.

mod english;
mod foreign;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

use super::corpus::Corpus;
use super::language_model::LanguageModel;
use super::ranking::KnnGraph;
use super::ranking::neighbours::keep_heaviest;
use super::ranking::term_vectors::TermVectors;
use super::ranking::vectors::dot;
use crate::error::Error;
use crate::format::DocId;
use crate::format::table::Entry;

/// How many of its nearest terms a word may stand for.
const TARGETS: usize = 8;
/// How many of a term's papers are compared with a word, and how many papers a word has at most.
const PAPERS: usize = 48;
/// Cosines of a word and a term: of one that is nearly a synonym, and of one that is not near at all.
const SYNONYM_COSINE: f32 = 0.7;
const LEAST_COSINE: f32 = 0.3;
/// By how many standard deviations a paper must beat chance.
const MARGIN: f32 = 0.2;

/// The collection as the model sees it. Terms go by their places in `terms`.
struct Space<'a> {
    corpus: &'a Corpus,
    model: &'a dyn LanguageModel,
    terms: &'a TermVectors,
    papers: &'a [Vec<f32>],
    /// For each term, the papers that hold it most strongly, with those strengths.
    best_papers: Vec<Vec<(DocId, f32)>>,
    /// For each term, how many papers hold it, and how many titles.
    counts: Vec<[u32; 2]>,
}

/// A paper that holds a term near a word.
struct Candidate {
    doc: DocId,
    term: u32,
    strength: f32,
    /// Of the word and the term.
    cosine: f32,
    /// The cosine of the word and the paper, in standard deviations.
    affinity: f32,
}

impl Space<'_> {
    /// `near` has terms with their cosines.
    fn candidates<'a>(
        &'a self,
        word: &'a [f32],
        near: &'a [(u32, f32)],
        deviation: f32,
    ) -> impl Iterator<Item = Candidate> + 'a {
        near.iter().filter(|(_, cosine)| *cosine >= LEAST_COSINE).flat_map(move |&(term, cosine)| {
            self.best_papers[term as usize].iter().map(move |&(doc, strength)| {
                let affinity = dot(word, &self.papers[doc as usize]) / deviation;
                Candidate { doc, term, strength, cosine, affinity }
            })
        })
    }

    /// The greatest of n normal deviates is about the root of 2 ln n. A very short list is judged as one of 20.
    fn is_near(&self, candidate: &Candidate) -> bool {
        let chance = (2.0 * (self.papers.len().max(20) as f32).ln()).sqrt();
        candidate.cosine >= SYNONYM_COSINE || candidate.affinity >= chance + MARGIN
    }
}

pub fn entries(corpus: &Corpus, graph: &KnnGraph, model: &dyn LanguageModel) -> Result<Vec<Entry>, Error> {
    let lists = model.word_lists();
    let (Some(papers), Some(terms)) = (&graph.embeddings, &graph.term_vectors) else { return Ok(Vec::new()) };
    if terms.terms.is_empty() {
        return Ok(Vec::new());
    }
    let mut places = vec![usize::MAX; corpus.terms.list.len()];
    terms.terms.iter().enumerate().for_each(|(place, &term)| places[term as usize] = place);
    let (mut best_papers, mut counts) = (vec![Vec::new(); terms.terms.len()], vec![[0; 2]; terms.terms.len()]);
    for (row, doc) in graph.smoothed.rows.iter().zip(0..) {
        for cell in row.iter().filter(|cell| cell.matches && cell.topical) {
            let place = places[cell.term as usize];
            if let Some([papers, titles]) = counts.get_mut(place) {
                (*papers, *titles) = (*papers + 1, *titles + u32::from(cell.in_title));
                best_papers[place].push((doc, cell.strength));
            }
        }
    }
    best_papers.par_iter_mut().for_each(|papers| keep_heaviest(papers, PAPERS));
    let space = Space { corpus, model, terms, papers, best_papers, counts };
    Ok([english::entries(&space, &lists.english)?, foreign::entries(&space, lists.foreign)?].concat())
}
