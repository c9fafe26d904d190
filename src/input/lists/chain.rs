//! The trained model, and Viterbi's search for the best labels. Scores are integers, so every machine agrees.

use super::tagger::{Model, Weights, transition};
use std::io::Read;
use std::sync::LazyLock;

/// The score of a label that a rule forbids.
pub const BANNED: i32 = -100_000;

pub static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let mut bytes = Vec::new();
    let unpacked = flate2::read::GzDecoder::new(&include_bytes!("model.gz")[..]).read_to_end(&mut bytes);
    unpacked.ok().and_then(|_| Model::read(&bytes)).expect("the trainer wrote the model")
});

/// What that many votes add to a score: about twice their logarithm.
pub fn votes(count: usize) -> i32 {
    6 * (count.clamp(1, 60_000) as u64).pow(4).ilog2() as i32
}

/// The steps between states, with their weights. A state is a phase and one of `N` labels.
pub struct Chain<const N: usize>(Vec<(usize, usize, i64)>);

impl<const N: usize> Chain<N> {
    /// `next` gives the phase after a step from one label to another, if the step is allowed.
    pub fn new(weights: &Weights<N>, phases: usize, next: impl Fn(usize, usize, usize) -> Option<usize>) -> Self {
        let steps = (0..phases * N)
            .flat_map(|from| (0..N).zip(weights.score(&[transition(from % N)])).map(move |step| (from, step)));
        Self(
            steps
                .filter_map(|(from, (to, weight))| Some((from, next(from / N, from % N, to)? * N + to, weight.into())))
                .collect(),
        )
    }

    /// The best labels, and the phase that they end in. `endings` has a score for each phase.
    pub fn decode(&self, scores: impl Iterator<Item = [i32; N]>, endings: &[i32]) -> (Vec<usize>, usize) {
        let (states, never) = (endings.len() * N, i64::MIN / 2);
        let (mut best, mut reached, mut back) = (vec![never; states], vec![never; states], Vec::new());
        best[0] = 0;
        for scores in scores.chain([[0; N]]) {
            let row = back.len();
            back.resize(row + states, 0);
            for &(from, to, weight) in &self.0 {
                if best[from] + weight > reached[to] {
                    (reached[to], back[row + to]) = (best[from] + weight, from as u8);
                }
            }
            (0..states).for_each(|state| {
                best[state] = std::mem::replace(&mut reached[state], never) + i64::from(scores[state % N])
            });
        }
        let phase = (0..endings.len()).max_by_key(|&phase| best[phase * N] + i64::from(endings[phase])).unwrap_or(0);
        let (mut state, mut labels) = (phase * N, Vec::new());
        for row in back.chunks(states).skip(1).rev() {
            state = usize::from(row[state]);
            labels.push(state % N);
        }
        labels.reverse();
        (labels, phase)
    }
}
