//! How much each term counts in each paper: BM25F, smoothed over the paper's neighbours. See `docs/ranking.md`.

pub mod bm25;
mod distil;
pub mod neighbours;
pub mod rows;
pub mod smoothing;
mod vectors;

use self::distil::Affinity;
use self::neighbours::{Neighbours, Vector};
use self::smoothing::Smoothed;
use super::corpus::Corpus;

/// The k-nearest-neighbour graph of the papers, and what is learned from it.
pub struct KnnGraph {
    pub doc_freqs: Vec<u32>,
    pub vectors: Vec<Vector>,
    pub neighbours: Vec<Neighbours>,
    pub smoothed: Smoothed,
}

pub fn knn_graph(corpus: &Corpus, rows: &[rows::Row], embeddings: Option<&[Vec<f32>]>) -> KnnGraph {
    let terms = corpus.terms.list.len();
    let doc_freqs = rows::doc_freqs(rows, terms);
    let vectors = neighbours::tf_idf(rows, &doc_freqs);
    let embeddings = embeddings.map(vectors::centred);
    let neighbours = neighbours::find(&vectors, terms, embeddings.as_deref());
    let affinity = embeddings.as_ref().map(|embeddings| Affinity::fit(&vectors, terms, embeddings));
    let smoothed = smoothing::smooth(rows, &doc_freqs, &neighbours, affinity.as_ref());
    KnnGraph { doc_freqs, vectors, neighbours, smoothed }
}
