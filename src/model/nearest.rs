//! Exact nearest neighbours, by matrix products.

use rayon::prelude::*;

use super::layers::Linear;

/// So many rows by so many columns stay in the CPU's cache.
const ROWS: usize = 128;
const COLUMNS: usize = 2048;

/// See [`LanguageModel::nearest`](crate::index::language_model::LanguageModel::nearest). `biases` may be empty.
pub(super) fn nearest(rows: &[&[f32]], columns: &[&[f32]], biases: &[f32], count: usize) -> Vec<Vec<(u32, f32)>> {
    let layer = |(number, columns): (usize, &[&[f32]])| {
        let biases = biases.chunks(COLUMNS).nth(number).map(<[f32]>::to_vec);
        Linear::new(&columns.concat(), columns[0].len(), biases)
    };
    let layers: Vec<Linear> = columns.chunks(COLUMNS).enumerate().map(layer).collect();
    let of_rows = |rows: &[&[f32]]| {
        let (input, mut all) = (rows.concat(), vec![Vec::new(); rows.len()]);
        for (layer, first) in layers.iter().zip((0..).step_by(COLUMNS)) {
            for (best, products) in all.iter_mut().zip(layer.apply(&input).chunks_exact(layer.outputs())) {
                offer(best, count, first, products);
            }
        }
        all
    };
    rows.par_chunks(ROWS).flat_map_iter(of_rows).collect()
}

/// Keeps `best` at the `count` greatest. Of equal ones, the first stays.
fn offer(best: &mut Vec<(u32, f32)>, count: usize, first: u32, products: &[f32]) {
    let least = |best: &[(u32, f32)]| best.get(count - 1).map_or(f32::MIN, |&(_, product)| product);
    let mut bar = least(best);
    for (column, &product) in (first..).zip(products) {
        if product > bar {
            best.insert(best.partition_point(|&(_, other)| other >= product), (column, product));
            best.truncate(count);
            bar = least(best);
        }
    }
}
