//! How much each term counts in each paper: BM25F, smoothed over the paper's neighbours. See `docs/ranking.md`.

pub mod bm25;
mod distil;
pub mod neighbours;
mod ridge;
pub mod rows;
pub mod smoothing;
pub mod term_vectors;
pub mod vectors;

use self::bm25::Lengths;
use self::distil::Affinity;
use self::neighbours::{Neighbours, Vector};
use self::smoothing::Smoothed;
use self::term_vectors::TermVectors;
use super::corpus::acronyms::Acronyms;
use super::corpus::compounds::Compounds;
use super::corpus::lexemes::Lexemes;
use super::corpus::{Corpus, Occurrence, TermId};
use super::language_model::LanguageModel;
use crate::error::Error;

/// The papers' words, and what is found among them before any is weighed.
pub struct Analysis {
    pub corpus: Corpus,
    pub compounds: Compounds,
    pub acronyms: Acronyms,
    pub lexemes: Lexemes,
    pub lengths: Lengths,
}

impl Analysis {
    pub fn of(mut corpus: Corpus) -> Self {
        let compounds = Compounds::find(&mut corpus);
        let lexemes = Lexemes::find(&corpus);
        Self { compounds, acronyms: Acronyms::find(&corpus, &lexemes), lexemes, lengths: Lengths::of(&corpus), corpus }
    }

    /// The term and the form of two neighbours written as one.
    pub fn closed(&self, two: &[Occurrence; 2]) -> Option<(TermId, Option<u8>)> {
        let term = self.compounds.closed(&self.corpus, two)?;
        Some((term, self.lexemes.form_of(&self.corpus, term, &two.map(|part| self.corpus.word(part.word)).concat())))
    }
}

/// The k-nearest-neighbour graph of the papers, and what is learned from it.
pub struct KnnGraph {
    pub doc_freqs: Vec<u32>,
    pub vectors: Vec<Vector>,
    pub neighbours: Vec<Neighbours>,
    pub smoothed: Smoothed,
    /// The papers' embeddings about their mean, and with a model the terms'.
    pub embeddings: Option<Vec<Vec<f32>>>,
    pub term_vectors: Option<TermVectors>,
}

pub fn knn_graph(
    analysis: &Analysis,
    embeddings: Option<&[Vec<f32>]>,
    model: Option<&dyn LanguageModel>,
) -> Result<KnnGraph, Error> {
    let (corpus, rows) = (&analysis.corpus, &rows::rows(analysis));
    let terms = corpus.terms.list.len();
    let doc_freqs = rows::doc_freqs(rows, terms);
    let vectors = neighbours::tf_idf(rows, &doc_freqs);
    let embeddings = embeddings.map(|embeddings| vectors::centred(embeddings.to_vec()));
    let neighbours = neighbours::find(&vectors, terms, embeddings.as_deref());
    let term_vectors = model.map(|model| TermVectors::of(corpus, rows, model)).transpose()?;
    let fitted;
    let affinity = match (&embeddings, model.zip(term_vectors.as_ref())) {
        (Some(papers), Some((model, own))) => Some(Affinity::of_model(papers, own, terms, model)),
        (Some(papers), None) => {
            fitted = ridge::term_vectors(&vectors, terms, papers);
            Some(Affinity::new(papers, &fitted))
        }
        (None, _) => None,
    };
    let smoothed =
        smoothing::smooth(rows, analysis.lengths.weights().repetition, &doc_freqs, &neighbours, affinity.as_ref());
    Ok(KnnGraph { doc_freqs, vectors, neighbours, smoothed, embeddings, term_vectors })
}
