//! Document expansion: smooths each paper's term weights over its nearest neighbours, and adjusts IDF by how topical a
//! term is.
//!
//! `docs/ranking.md` has the measurements behind the numbers.

use rayon::prelude::*;

use super::bm25::idf;
use super::distil::Affinity;
use super::neighbours::{Neighbours, Sums, keep_heaviest};
use super::rows::{Cell, Row};
use crate::index::corpus::TermId;

/// The share of a term's strength that comes from its mean strength among the paper's neighbours.
const NEIGHBOUR_SHARE: f32 = 0.32;
pub const OWN_SHARE: f32 = 1.0 - NEIGHBOUR_SHARE;
/// Neighbours count by the cube of their similarity, beside an empty one of this similarity. So a paper with only
/// distant neighbours takes little from them.
const EMPTY_NEIGHBOUR: f32 = 0.1;
/// A term that the paper lacks must be in this many of its neighbours.
const LEAST_SUPPORT: f32 = 2.0;

/// What differs when there is a model.
struct Mix {
    /// How many terms a paper gains.
    new_terms: usize,
    /// How much a standard deviation of the model's affinity adds to a term that the paper holds, and to one that it gains.
    affinity: [f32; 2],
    /// Keeps strengths below 1.
    scale: f32,
}

const WITHOUT_MODEL: Mix = Mix { new_terms: 20, affinity: [0.0; 2], scale: 1.0 };
const WITH_MODEL: Mix = Mix { new_terms: 150, affinity: [0.036, 0.06], scale: 0.8 };
/// What a term that the paper lacks takes of the strength of a similar one that it has. From `LEAST_SIMILAR` on, it
/// needs no support among the neighbours.
const SIMILAR_SHARE: f32 = 0.4;
const LEAST_SIMILAR: f32 = 0.1;

pub struct Smoothed {
    pub rows: Vec<Row>,
    /// For each term, what a full impact is worth.
    pub weights: Vec<f32>,
}

pub fn smooth(
    rows: &[Row],
    repetition: f32,
    doc_freqs: &[u32],
    neighbours: &[Neighbours],
    affinity: Option<&Affinity>,
) -> Smoothed {
    let idfs: Vec<f32> = doc_freqs.iter().map(|&count| idf(rows.len(), count as usize)).collect();
    let mix = if affinity.is_some() { WITH_MODEL } else { WITHOUT_MODEL };
    let smooth_row = |[near, support, similar]: &mut [Sums; 3], doc: usize| {
        neighbour_means(rows, &neighbours[doc], near, support);
        let meant = |term: TermId| affinity.map_or(0.0, |affinity| affinity.between(term, doc).max(0.0));
        let mut row = rows[doc].clone();
        for (cell, affinity) in row.iter().filter(|cell| cell.topical).filter_map(|cell| Some((cell, affinity?))) {
            for &(term, nearness) in affinity.similar(cell.term) {
                similar.raise(term, nearness * cell.strength);
                if nearness * cell.strength > LEAST_SIMILAR {
                    near.raise(term, f32::MIN_POSITIVE);
                    support.add(term, LEAST_SUPPORT);
                }
            }
        }
        let means: Vec<f32> = row.iter().map(|cell| near.take_one(cell.term)).collect();
        for (cell, mean) in row.iter_mut().zip(&means) {
            let gain = if cell.topical { NEIGHBOUR_SHARE * mean + mix.affinity[0] * meant(cell.term) } else { 0.0 };
            cell.strength = mix.scale * (OWN_SHARE * cell.strength + gain);
        }
        let worth = |(term, mean): (TermId, f32)| {
            let modelled = mix.affinity[1] * meant(term) + SIMILAR_SHARE * similar.get(term);
            (term, (NEIGHBOUR_SHARE * mean + modelled) * idfs[term as usize])
        };
        let mut new =
            near.take().into_iter().filter(|&(term, _)| support.get(term) >= LEAST_SUPPORT).map(worth).collect();
        support.clear();
        similar.clear();
        keep_heaviest(&mut new, mix.new_terms);
        row.extend(new.into_iter().map(|(term, worth)| Cell {
            term,
            strength: mix.scale * worth / idfs[term as usize],
            in_title: false,
            matches: false,
            forms: [0; 2],
            topical: true,
        }));
        row.sort_by_key(|cell| cell.term);
        row.shrink_to_fit();
        (row, means)
    };
    let docs = (0..rows.len()).into_par_iter().with_min_len(256);
    let (smoothed, means): (Vec<Row>, Vec<Vec<f32>>) =
        docs.map_init(|| std::array::from_fn(|_| Sums::new(idfs.len())), smooth_row).unzip();
    Smoothed { rows: smoothed, weights: weights(rows, repetition, &means, &idfs, doc_freqs) }
}

/// Sums each term's mean among the neighbours, and counts how many of them have it.
fn neighbour_means(rows: &[Row], nearest: &Neighbours, means: &mut Sums, support: &mut Sums) {
    let cube = |similarity: f32| similarity * similarity * similarity;
    let total = nearest.iter().map(|&(_, similarity)| cube(similarity)).sum::<f32>() + cube(EMPTY_NEIGHBOUR);
    for &(other, similarity) in nearest {
        let share = cube(similarity) / total;
        for cell in rows[other as usize].iter().filter(|cell| cell.topical) {
            means.add(cell.term, share * cell.strength);
            support.add(cell.term, 1.0);
        }
    }
}

/// Rarity overrates words such as "obeyed". A word that papers are about is repeated in them and recurs in their
/// neighbours, so both raise its weight.
fn weights(rows: &[Row], repetition: f32, means: &[Vec<f32>], idfs: &[f32], doc_freqs: &[u32]) -> Vec<f32> {
    /// A term's mean strength and neighbour mean start from these, as if seen in `PRIOR_PAPERS` papers.
    const USUAL: [f32; 2] = [0.5, 0.1];
    const PRIOR_PAPERS: f32 = 2.0;
    const NEIGHBOUR_POWER: f32 = 0.12;
    let powers = [repetition, NEIGHBOUR_POWER];
    let mut sums = vec![[0.0f32; 2]; idfs.len()];
    for (cell, mean) in rows.iter().flatten().zip(means.iter().flatten()).filter(|(cell, _)| cell.strength > 0.0) {
        let sum = &mut sums[cell.term as usize];
        *sum = [sum[0] + cell.strength, sum[1] + mean];
    }
    let weight = |((sum, idf), &count): ((&[f32; 2], &f32), &u32)| {
        let factor =
            |of: usize| libm::powf((sum[of] / USUAL[of] + PRIOR_PAPERS) / (count as f32 + PRIOR_PAPERS), powers[of]);
        idf * factor(0) * factor(1)
    };
    sums.iter().zip(idfs).zip(doc_freqs).map(weight).collect()
}
