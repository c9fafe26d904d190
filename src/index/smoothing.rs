//! Bakes a paper's surroundings into its row, and learns from them how telling each term is.

use rayon::prelude::*;

use super::bm25::idf;
use super::corpus::TermId;
use super::distil::Affinity;
use super::neighbours::{Neighbours, Sums, keep_heaviest};
use super::rows::{Cell, Row};
use crate::tune;

pub struct Smoothed {
    pub rows: Vec<Row>,
    /// For each term, what a full impact is worth.
    pub weights: Vec<f32>,
}

pub fn smooth(rows: &[Row], doc_freqs: &[u32], neighbours: &[Neighbours], affinity: Option<&Affinity>) -> Smoothed {
    let idfs: Vec<f32> = doc_freqs.iter().map(|&count| idf(rows.len(), count as usize)).collect();
    let (near_share, new_share, power) = (tune::float("NEAR", 0.3), tune::float("NEW", 0.3), tune::float("SIMP", 3.0));
    let (aff, aff_new, aff_0) = (tune::float("AFF", 0.5), tune::float("AFFN", 0.5), tune::float("AFF0", 0.0));
    let own_share = 1.0 - near_share;
    let smooth_row = |(near, support): &mut (Sums, Sums), doc: usize| {
        let nearest = &neighbours[doc][..neighbours[doc].len().min(tune::int("KNN", 15) as usize)];
        // A paper with only distant neighbours takes little from them.
        let total = nearest.iter().map(|(_, similarity)| similarity.powf(power)).sum::<f32>()
            + tune::float("PRIOR", 0.1).powf(power);
        for &(other, similarity) in nearest {
            let share = similarity.powf(power) / total;
            rows[other as usize].iter().filter(|cell| cell.topical).for_each(|cell| {
                near.add(cell.term, share * cell.strength);
                support.add(cell.term, 1.0);
            });
        }
        let meant = |term: TermId| affinity.map_or(0.0, |affinity| (affinity.between(term, doc) - aff_0).max(0.0));
        let mut echoes = Vec::with_capacity(rows[doc].len());
        let mut row = rows[doc].clone();
        for cell in &mut row {
            let echo = near.take_one(cell.term);
            echoes.push(echo);
            cell.strength =
                own_share * cell.strength + if cell.topical { near_share * echo + aff * meant(cell.term) } else { 0.0 };
        }
        let mut new = near.take();
        let sup = tune::float("SUP", 2.0);
        new.retain(|&(term, _)| support.get(term) >= sup);
        support.take();
        new.iter_mut().for_each(|(term, strength)| {
            *strength = (new_share * *strength + aff_new * meant(*term)) * idfs[*term as usize]
        });
        new.retain(|&(term, _)| doc_freqs[term as usize] >= tune::int("NEWDF", 2));
        keep_heaviest(&mut new, tune::int("NEWN", 20) as usize);
        let related = |(term, worth): (TermId, f32)| Cell {
            term,
            strength: worth / idfs[term as usize],
            in_title: false,
            holds: false,
            topical: true,
        };
        row.extend(new.into_iter().map(related));
        if affinity.is_some() {
            row.iter_mut().for_each(|cell| cell.strength *= tune::float("MSCALE", 0.8));
        }
        row.sort_unstable_by_key(|cell| cell.term);
        row.shrink_to_fit();
        (row, echoes)
    };
    let docs = (0..rows.len()).into_par_iter().with_min_len(256);
    let (smoothed, echoes): (Vec<Row>, Vec<Vec<f32>>) =
        docs.map_init(|| (Sums::new(doc_freqs.len()), Sums::new(doc_freqs.len())), smooth_row).unzip();
    Smoothed { rows: smoothed, weights: weights(rows, &echoes, &idfs, doc_freqs) }
}

/// Rarity overrates words such as "obeyed". A word that papers are about is repeated in them and recurs in their
/// neighbours, so both raise its weight.
fn weights(rows: &[Row], echoes: &[Vec<f32>], idfs: &[f32], doc_freqs: &[u32]) -> Vec<f32> {
    let mut sums = vec![[0.0f32; 2]; idfs.len()];
    for (cell, echo) in rows.iter().flatten().zip(echoes.iter().flatten()) {
        let sum = &mut sums[cell.term as usize];
        *sum = [sum[0] + cell.strength, sum[1] + echo];
    }
    let (burst, echo, prior) = (tune::float("BURST", 0.7), tune::float("ECHO", 0.12), tune::float("WPRIOR", 2.0));
    let weight = |((sum, idf), &count): ((&[f32; 2], &f32), &u32)| {
        let mean = |sum: f32, usual: f32| (sum + prior * usual) / (count as f32 + prior) / usual;
        idf.powf(tune::float("IDFP", 1.0)) * mean(sum[0], 0.5).powf(burst) * mean(sum[1], 0.1).powf(echo)
    };
    sums.iter().zip(idfs).zip(doc_freqs).map(weight).collect()
}
