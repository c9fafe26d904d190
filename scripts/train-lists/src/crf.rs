//! Trains a linear-chain conditional random field by FTRL-Proximal (McMahan et al., 2013), whose L1 penalty leaves
//! most weights at zero.

use crate::input::lists::tagger::{Weights, transition};
use rustc_hash::FxHashMap;
use std::array::from_fn;

const RATE: f32 = 0.15;
/// The share of an item's features that it is trained without, so that no single one is relied on. Made-up lists are
/// more regular than real ones.
const DROPOUT: f32 = 0.2;

/// For each item of a sequence, its features and its label.
pub type Example = Vec<(Vec<u32>, usize)>;

#[derive(Clone, Copy)]
struct Row<const N: usize> {
    weights: [f32; N],
    sums: [f32; N],
    squares: [f32; N],
}

pub struct Trainer<const N: usize> {
    rows: FxHashMap<u32, Row<N>>,
    l1: f32,
    random: fastrand::Rng,
}

fn normalised<const N: usize>(values: [f32; N]) -> [f32; N] {
    let sum: f32 = values.iter().sum();
    values.map(|value| value / sum)
}

impl<const N: usize> Trainer<N> {
    pub fn new(l1: f32) -> Self {
        Self { rows: FxHashMap::default(), l1, random: fastrand::Rng::with_seed(1) }
    }

    /// The exponentials of the scores, up to a factor.
    fn potentials(&self, keys: &[u32], is_scaled: bool) -> [f32; N] {
        let rows = keys.iter().filter_map(|key| self.rows.get(key));
        let scores = rows.fold([0.0; N], |sums, row| from_fn(|label| sums[label] + row.weights[label]));
        let best = if is_scaled { scores.into_iter().fold(f32::MIN, f32::max) } else { 0.0 };
        scores.map(|score| libm::expf((score - best).max(-25.0)))
    }

    /// Forward-backward: the probabilities of each item's labels, and how often each label is expected after each.
    fn expectations(&self, items: &Example) -> (Vec<[f32; N]>, [[f32; N]; N]) {
        let steps: [_; N] = from_fn(|label| self.potentials(&[transition(label)], false));
        let edge = from_fn(|label| f32::from(label == 0));
        let own: Vec<_> = items.iter().map(|(keys, _)| self.potentials(keys, true)).chain([edge]).collect();
        let mut forward = vec![edge];
        for own in &own {
            let before = forward[forward.len() - 1].iter().zip(&steps);
            let reached = before.fold([0.0; N], |sums, (share, step)| from_fn(|to| sums[to] + share * step[to]));
            forward.push(normalised(from_fn(|label| reached[label] * own[label])));
        }
        let (mut backward, mut pairs, mut labels) = ([1.0; N], [[0.0; N]; N], vec![[0.0; N]; own.len()]);
        for at in (0..own.len()).rev() {
            labels[at] = normalised(from_fn(|label| forward[at + 1][label] * backward[label]));
            let ahead: [[f32; N]; N] = steps.map(|step| from_fn(|to| step[to] * own[at][to] * backward[to]));
            let sums = ahead.map(|row| row.iter().sum::<f32>());
            let total: f32 = sums.iter().zip(forward[at]).map(|(sum, share)| sum * share).sum();
            pairs = from_fn(|from| from_fn(|to| pairs[from][to] + forward[at][from] / total * ahead[from][to]));
            backward = normalised(sums);
        }
        (labels, pairs)
    }

    pub fn learn(&mut self, example: &Example) {
        let mut kept = |keys: &[u32]| keys.iter().copied().filter(|_| self.random.f32() >= DROPOUT).collect();
        let items: Example = example.iter().map(|(keys, label)| (kept(keys), *label)).collect();
        let (labels, mut pairs) = self.expectations(&items);
        let (mut gradients, mut before) = (FxHashMap::<u32, [f32; N]>::default(), 0);
        for ((keys, label), mut gradient) in items.iter().zip(labels) {
            pairs[std::mem::replace(&mut before, *label)][*label] -= 1.0;
            gradient[*label] -= 1.0;
            for &key in keys.iter().filter(|_| gradient[*label] < -0.002) {
                let sums = gradients.entry(key).or_insert([0.0; N]);
                *sums = from_fn(|label| sums[label] + gradient[label]);
            }
        }
        pairs[before][0] -= 1.0;
        gradients.extend((0..N).map(transition).zip(pairs));
        for (key, gradient) in gradients {
            let row = self.rows.entry(key).or_insert(Row { weights: [0.0; N], sums: [0.0; N], squares: [0.0; N] });
            for (label, gradient) in gradient.into_iter().enumerate() {
                let before = row.squares[label].sqrt();
                row.squares[label] += gradient * gradient;
                let after = row.squares[label].sqrt();
                row.sums[label] += gradient - (after - before) / RATE * row.weights[label];
                let excess = row.sums[label] - row.sums[label].clamp(-self.l1, self.l1);
                row.weights[label] = -excess * RATE / (1.0 + after);
            }
        }
    }

    pub fn count_right(&self, example: &Example) -> usize {
        example.iter().zip(self.expectations(example).0).filter(|((_, label), shares)| shares[*label] > 0.5).count()
    }

    /// Without dropout more features add up, so they are scaled down.
    pub fn weights(&self) -> Weights<N> {
        let steps: Vec<_> = (0..N).map(transition).collect();
        let scale = |key| if steps.contains(key) { 16.0 } else { 16.0 * (1.0 - DROPOUT) };
        let rows =
            self.rows.iter().map(|(key, row)| (*key, row.weights.map(|weight| (weight * scale(key)).round() as i8)));
        Weights(rows.filter(|(_, row)| row.iter().any(|weight| weight.unsigned_abs() > 1)).collect())
    }
}
