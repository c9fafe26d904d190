//! Positions in the plane, by Barnes-Hut t-SNE on the graph of nearest papers.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use bhtsne::{Neighbor, tSNE};
use fastrand::Rng;
use rayon::prelude::*;

use super::Point;
use crate::index::ranking::neighbours::{Neighbours, Vector, keep_heaviest};

const SEED: u64 = 7;
const NEIGHBOURS: usize = 45;
const PERPLEXITY: usize = 25;
/// Barnes-Hut's trade of accuracy for speed.
const THETA: f32 = 0.6;
/// Epochs, and the factor on attraction. The first stage settles the large shapes; the usual factor of 12 would shrink
/// abstracts, whose topics overlap, to a dot. The second keeps some exaggeration, or the map is one even disc.
const STAGES: [(usize, f32); 2] = [(200, 4.0), (200, 1.6)];
/// t-SNE unfolds best from a start that is tiny beside its result.
const START_SPREAD: f32 = 1e-4;

pub(super) fn positions(vectors: &[Vector], neighbours: &[Neighbours]) -> Vec<Point> {
    let count = neighbours.len();
    // In a short list, a wide neighbourhood would be most of the list.
    let perplexity = (count / 6).clamp(1, PERPLEXITY);
    // The crate wants three other papers per unit of perplexity.
    if count <= 3 {
        return (0..count).map(|paper| (TAU * paper as f32 / count as f32).sin_cos().into()).collect();
    }
    let graph = full_rows(&widen(neighbours));
    let fit = || {
        let papers = vec![(); count];
        STAGES.iter().fold(start(vectors), |positions, &(epochs, exaggeration)| {
            tSNE::<f32, (), 2>::new(&papers)
                .perplexity(perplexity as f32)
                .initial_embedding(positions)
                .epochs(epochs)
                .early_exaggeration(exaggeration)
                .stop_lying_epoch(epochs)
                .momentum(0.8)
                .learning_rate(0.5 * count as f32 / exaggeration)
                .barnes_hut_with_neighbors(THETA, &graph)
                .embedding()
        })
    };
    // WebAssembly has one thread, and can start no other.
    if cfg!(target_family = "wasm") {
        return fit().as_chunks().0.to_vec();
    }
    // The crate's parallel sums depend on how threads share the work, and t-SNE amplifies the last bit.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can be started");
    one_thread.install(fit).as_chunks().0.to_vec()
}

/// Adds the neighbours' neighbours. The nearest few alone tie many tiny knots, and say little of where each belongs.
fn widen(neighbours: &[Neighbours]) -> Vec<Neighbours> {
    let widened = |(paper, own): (usize, &Neighbours)| {
        let total: f32 = own.iter().map(|&(_, similarity)| similarity).sum();
        let mut scores: BTreeMap<u32, f32> = own.iter().copied().collect();
        for &(between, first) in own {
            for &(other, second) in &neighbours[between as usize] {
                *scores.entry(other).or_default() += 2.0 * second * first / total;
            }
        }
        let mut row = scores.into_iter().filter(|&(other, _)| other as usize != paper).collect();
        keep_heaviest(&mut row, NEIGHBOURS);
        row.shrink_to_fit();
        row
    };
    neighbours.par_iter().enumerate().map(widened).collect()
}

/// The crate needs rows of one length, so short ones are filled with papers of no similarity. These are taken from
/// among the other papers with few neighbours, which then gather on their own and leave the topics undisturbed.
fn full_rows(neighbours: &[Neighbours]) -> Vec<Vec<Neighbor<f32>>> {
    let length = NEIGHBOURS.min(neighbours.len() - 1);
    let mut loneliest: Vec<usize> = (0..neighbours.len()).collect();
    loneliest.sort_by_key(|&paper| neighbours[paper].len());
    let mut rows = vec![Vec::new(); neighbours.len()];
    for (rank, &paper) in loneliest.iter().enumerate() {
        let known = neighbours[paper].iter().map(|&(other, similarity)| (other as usize, similarity));
        let strangers = loneliest[rank.saturating_sub(length)..].iter().map(|&other| (other, 0.0));
        let best = neighbours[paper].first().map_or(0.0, |&(_, similarity)| similarity);
        let row: &mut Vec<Neighbor<f32>> = &mut rows[paper];
        for (index, similarity) in known.chain(strangers) {
            if index != paper && row.iter().all(|taken| taken.index != index) {
                // Measuring from the best neighbour leaves the affinities as they are, and keeps them from underflowing.
                row.push(Neighbor { index, distance: (best - similarity).max(0.0).sqrt() });
            }
            if row.len() == length {
                break;
            }
        }
    }
    rows
}

/// The rows' first two principal components, so that related topics start, and stay, on the same side of the map.
fn start(vectors: &[Vector]) -> Vec<f32> {
    let mut random = Rng::with_seed(SEED);
    let terms = vectors.iter().flatten().map(|&(term, _)| term as usize + 1).max().unwrap_or(0);
    // Keeping a component orthogonal to the constant one centres it.
    let mut axes = vec![unit(vec![1.0; vectors.len()], &[])];
    for _ in 0..2 {
        let mut axis = unit(vectors.iter().map(|_| random.f32() - 0.5).collect(), &axes);
        for _ in 0..30 {
            let mut loadings = vec![0.0; terms];
            for (row, score) in vectors.iter().zip(&axis) {
                row.iter().for_each(|&(term, weight)| loadings[term as usize] += weight * score);
            }
            let score = |row: &Vector| row.iter().map(|&(term, weight)| weight * loadings[term as usize]).sum();
            axis = unit(vectors.iter().map(score).collect(), &axes);
        }
        axes.push(axis);
    }
    let scale = (vectors.len() as f32).sqrt();
    let coordinates = axes[1].iter().zip(&axes[2]).flat_map(|(x, y)| [x, y]);
    // Papers that start on the very same spot would never part.
    coordinates.map(|coordinate| START_SPREAD * (coordinate * scale + 0.1 * (random.f32() - 0.5))).collect()
}

/// `vector` without its parts along `axes`, at length one, or zero if nothing is left.
fn unit(mut vector: Vec<f32>, axes: &[Vec<f32>]) -> Vec<f32> {
    let dot = |left: &[f32], right: &[f32]| left.iter().zip(right).map(|(left, right)| left * right).sum::<f32>();
    for axis in axes {
        let along = dot(&vector, axis);
        vector.iter_mut().zip(axis).for_each(|(number, step)| *number -= along * step);
    }
    let length = dot(&vector, &vector).sqrt().max(f32::EPSILON);
    vector.into_iter().map(|number| number / length).collect()
}
