//! Each paper's nearest papers, in time linear in the collection.
//!
//! Candidates come from the paper's heaviest terms, each through a short list of the papers where that term is
//! heaviest. They are then compared in full. With a model, neighbours of neighbours are tried as well, since papers
//! can be close in meaning with few words in common.

use rayon::prelude::*;

use super::bm25::idf;
use super::rows::{Cell, Row};
use super::vectors::dot;
use crate::format::DocId;
use crate::index::corpus::TermId;

pub const NEIGHBOURS: usize = 15;
const TERMS_ASKED: usize = 30;
const PAPERS_PER_TERM: usize = 150;
const CANDIDATES: usize = 50;
const ROUNDS_WITH_A_MODEL: usize = 2;
/// The share of two papers' similarity that is the model's, if there is one.
const MODEL_SHARE: f32 = 0.7;

/// A unit TF-IDF row, sorted by term, less the terms that no other paper has.
pub type Vector = Vec<(TermId, f32)>;
/// Papers with their similarity, best first.
pub type Neighbours = Vec<(DocId, f32)>;

pub fn tf_idf(rows: &[Row], doc_freqs: &[u32]) -> Vec<Vector> {
    let idfs: Vec<f32> = doc_freqs.iter().map(|&count| idf(rows.len(), count as usize)).collect();
    let vector = |row: &Row| {
        // Strengths level off quickly; the power gives a paper's main subject its weight back.
        let weigh = |cell: &Cell| (cell.term, cell.strength * cell.strength.sqrt() * idfs[cell.term as usize]);
        let all: Vector = row.iter().filter(|cell| cell.topical).map(weigh).collect();
        let length = all.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        let shared = all.into_iter().filter(|&(term, _)| doc_freqs[term as usize] > 1);
        shared.map(|(term, weight)| (term, weight / length)).collect()
    };
    rows.par_iter().map(vector).collect()
}

/// Keeps the `count` heaviest, heaviest first. Ties go to the lower number, so that the result is always the same.
pub fn keep_heaviest(items: &mut Vec<(u32, f32)>, count: usize) {
    let order = |one: &(u32, f32), other: &(u32, f32)| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0));
    if items.len() > count {
        items.select_nth_unstable_by(count, order);
        items.truncate(count);
    }
    items.sort_unstable_by(order);
}

/// Sums by number, for few of many numbers at a time.
pub struct Sums {
    sums: Vec<f32>,
    touched: Vec<u32>,
}

impl Sums {
    pub fn new(size: usize) -> Self {
        Self { sums: vec![0.0; size], touched: Vec::new() }
    }

    /// `amount` must be more than zero.
    pub fn add(&mut self, number: u32, amount: f32) {
        if self.sums[number as usize] == 0.0 {
            self.touched.push(number);
        }
        self.sums[number as usize] += amount;
    }

    /// Makes a sum at least `least`, which must be more than zero.
    pub fn raise(&mut self, number: u32, least: f32) {
        if self.get(number) < least {
            self.add(number, least - self.get(number));
        }
    }

    pub fn get(&self, number: u32) -> f32 {
        self.sums[number as usize]
    }

    pub fn take_one(&mut self, number: u32) -> f32 {
        std::mem::take(&mut self.sums[number as usize])
    }

    pub fn clear(&mut self) {
        self.touched.drain(..).for_each(|number| self.sums[number as usize] = 0.0);
    }

    /// Takes out all sums that are left.
    pub fn take(&mut self) -> Vec<(u32, f32)> {
        let taken = self.touched.drain(..).map(|number| (number, std::mem::take(&mut self.sums[number as usize])));
        taken.filter(|&(_, sum)| sum > 0.0).collect()
    }
}

/// `embeddings` are centred unit vectors.
pub fn find(vectors: &[Vector], terms: usize, embeddings: Option<&[Vec<f32>]>) -> Vec<Neighbours> {
    let mut heaviest = vec![Vec::new(); terms];
    for (doc, vector) in vectors.iter().enumerate() {
        vector.iter().for_each(|&(term, weight)| heaviest[term as usize].push((doc as DocId, weight)));
    }
    heaviest.par_iter_mut().for_each(|papers| keep_heaviest(papers, PAPERS_PER_TERM));

    let compare = |own: &mut Sums, doc: usize, candidates: Vec<DocId>| {
        vectors[doc].iter().for_each(|&(term, weight)| own.add(term, weight));
        let similarity = |other: DocId| {
            let words: f32 = vectors[other as usize].iter().map(|&(term, weight)| own.get(term) * weight).sum();
            embeddings.map_or(words, |all| words + MODEL_SHARE * (dot(&all[doc], &all[other as usize]) - words))
        };
        let others = candidates.into_iter().filter(|&other| other as usize != doc);
        let mut nearest: Neighbours =
            others.map(|other| (other, similarity(other))).filter(|&(_, value)| value > 0.0).collect();
        keep_heaviest(&mut nearest, NEIGHBOURS);
        nearest.shrink_to_fit();
        own.clear();
        nearest
    };
    let by_terms = |(own, papers): &mut (Sums, Sums), doc: usize| {
        let mut asked = vectors[doc].clone();
        keep_heaviest(&mut asked, TERMS_ASKED);
        for (term, weight) in asked {
            heaviest[term as usize].iter().for_each(|&(other, theirs)| papers.add(other, weight * theirs));
        }
        let mut candidates = papers.take();
        keep_heaviest(&mut candidates, if embeddings.is_some() { 4 * CANDIDATES } else { CANDIDATES });
        compare(own, doc, candidates.into_iter().map(|(other, _)| other).collect())
    };
    let docs = || (0..vectors.len()).into_par_iter().with_min_len(256);
    let mut nearest: Vec<Neighbours> =
        docs().map_init(|| (Sums::new(terms), Sums::new(vectors.len())), by_terms).collect();
    for _ in 0..embeddings.map_or(0, |_| ROUNDS_WITH_A_MODEL) {
        let by_neighbours = |own: &mut Sums, doc: usize| {
            let further = nearest[doc].iter().flat_map(|&(other, _)| &nearest[other as usize]);
            let mut candidates: Vec<DocId> = further.chain(&nearest[doc]).map(|&(other, _)| other).collect();
            candidates.sort_unstable();
            candidates.dedup();
            compare(own, doc, candidates)
        };
        nearest = docs().map_init(|| Sums::new(terms), by_neighbours).collect();
    }
    nearest
}
