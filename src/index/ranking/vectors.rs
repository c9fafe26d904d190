//! Dense vectors: the little arithmetic that the build needs.

use rayon::prelude::*;

/// Eight sums side by side, which the compiler turns into SIMD. The order of additions is fixed, and so is the result.
pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    let ((one, one_rest), (other, other_rest)) = (one.as_chunks::<8>(), other.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (one, other) in one.iter().zip(other) {
        (0..8).for_each(|lane| sums[lane] += one[lane] * other[lane]);
    }
    sums.iter().sum::<f32>() + one_rest.iter().zip(other_rest).map(|(a, b)| a * b).sum::<f32>()
}

pub fn add_scaled(sum: &mut [f32], scale: f32, vector: &[f32]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += scale * value);
}

pub fn normalise(vector: &mut [f32]) {
    let length = dot(vector, vector).sqrt().max(1e-12);
    vector.iter_mut().for_each(|value| *value /= length);
}

/// The mean, with one zero vector among them: two vectors would otherwise always be opposites about it.
pub fn mean(vectors: &[Vec<f32>]) -> Vec<f32> {
    let mut mean = vec![0.0; vectors.first().map_or(0, Vec::len)];
    vectors.iter().for_each(|vector| add_scaled(&mut mean, 1.0 / (vectors.len() + 1) as f32, vector));
    mean
}

/// Unit vectors about their mean, so that what all of them share does not count as likeness.
pub fn centred(mut vectors: Vec<Vec<f32>>) -> Vec<Vec<f32>> {
    let mean = mean(&vectors);
    vectors.par_iter_mut().for_each(|vector| {
        add_scaled(vector, -1.0, &mean);
        normalise(vector);
    });
    vectors
}

/// At most `count` of the vectors, evenly spaced.
pub fn sample(vectors: &[Vec<f32>], count: usize) -> Vec<&[f32]> {
    vectors.iter().step_by(vectors.len().div_ceil(count).max(1)).map(Vec::as_slice).collect()
}

/// The standard deviation of the cosine of two unrelated vectors, one of each set. It differs from model to model.
pub fn deviation(some: &[Vec<f32>], others: &[Vec<f32>]) -> f32 {
    let (some, others) = (sample(some, 500), sample(others, 100));
    let squares: f32 = some.iter().flat_map(|one| others.iter().map(|other| dot(one, other).powi(2))).sum();
    (squares / (some.len() * others.len()).max(1) as f32).sqrt().max(1e-6)
}
