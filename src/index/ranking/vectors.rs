//! Dense vectors: the little arithmetic that the build needs.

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

/// Unit vectors about the collection's mean, so that what all its papers share does not count as likeness.
pub fn centred(vectors: &[Vec<f32>]) -> Vec<Vec<f32>> {
    let mut mean = vec![0.0; vectors[0].len()];
    // One more than there are: two papers would otherwise always be opposites.
    vectors.iter().for_each(|vector| add_scaled(&mut mean, 1.0 / (vectors.len() + 1) as f32, vector));
    let centre = |vector: &Vec<f32>| {
        let mut vector = vector.clone();
        add_scaled(&mut vector, -1.0, &mean);
        normalise(&mut vector);
        vector
    };
    vectors.iter().map(centre).collect()
}
