//! How much each term counts in each paper: BM25F, smoothed over the paper's neighbours. See `docs/ranking.md`.

pub mod bm25;
mod distil;
pub mod neighbours;
pub mod rows;
pub mod smoothing;
mod vectors;

use self::bm25::Lengths;
use self::distil::Affinity;
use self::neighbours::{Neighbours, Vector};
use self::smoothing::Smoothed;
use super::corpus::Corpus;
use super::corpus::acronyms::Acronyms;
use super::corpus::compounds::Compounds;

/// The papers' words, and what is found among them before any is weighed.
pub struct Analysis {
    pub corpus: Corpus,
    pub compounds: Compounds,
    pub acronyms: Acronyms,
    pub lengths: Lengths,
}

impl Analysis {
    pub fn of(mut corpus: Corpus) -> Self {
        let compounds = Compounds::find(&mut corpus);
        Self { compounds, acronyms: Acronyms::find(&corpus), lengths: Lengths::of(&corpus), corpus }
    }
}

/// The k-nearest-neighbour graph of the papers, and what is learned from it.
pub struct KnnGraph {
    pub doc_freqs: Vec<u32>,
    pub vectors: Vec<Vector>,
    pub neighbours: Vec<Neighbours>,
    pub smoothed: Smoothed,
}

pub fn knn_graph(analysis: &Analysis, embeddings: Option<&[Vec<f32>]>) -> KnnGraph {
    let Analysis { corpus, lengths, compounds, acronyms } = analysis;
    let rows = &rows::rows(corpus, lengths, compounds, acronyms);
    let terms = corpus.terms.list.len();
    let doc_freqs = rows::doc_freqs(rows, terms);
    let vectors = neighbours::tf_idf(rows, &doc_freqs);
    let embeddings = embeddings.map(vectors::centred);
    let neighbours = neighbours::find(&vectors, terms, embeddings.as_deref());
    let affinity = embeddings.as_ref().map(|embeddings| Affinity::fit(&vectors, terms, embeddings));
    let smoothed = smoothing::smooth(rows, &doc_freqs, &neighbours, affinity.as_ref());
    KnnGraph { doc_freqs, vectors, neighbours, smoothed }
}
