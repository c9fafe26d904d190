//! Term vectors from the papers' vectors alone, for a program that brings embeddings and no model.
//!
//! The term vectors are the ridge regression of the papers' embeddings on their TF-IDF rows. Conjugate gradients solve
//! it with two passes over the rows a round, so the cost is linear in the collection.

use rayon::prelude::*;

use super::neighbours::Vector;
use super::vectors::{add_scaled, dot, normalise};

const ROUNDS: usize = 15;
const RIDGE: f32 = 0.4;

type Matrix = Vec<Vec<f32>>;

/// Unit vectors; empty for a term that is in no row.
pub fn term_vectors(rows: &[Vector], terms: usize, embeddings: &[Vec<f32>]) -> Matrix {
    let mut columns: Vec<Vector> = vec![Vec::new(); terms];
    for (doc, row) in rows.iter().enumerate() {
        row.iter().for_each(|&(term, weight)| columns[term as usize].push((doc as u32, weight)));
    }
    let width = embeddings[0].len();
    let mut residual = multiply(&columns, embeddings, width);
    let mut direction = residual.clone();
    let mut solution: Matrix = residual.iter().map(|row| vec![0.0; row.len()]).collect();
    let mut error = inner(&residual, &residual);
    for _ in 0..ROUNDS {
        if error < 1e-9 {
            break;
        }
        let mut image = multiply(&columns, &multiply(rows, &direction, width), width);
        add(&mut image, RIDGE, &direction);
        let step = error / inner(&direction, &image);
        add(&mut solution, step, &direction);
        add(&mut residual, -step, &image);
        let previous = std::mem::replace(&mut error, inner(&residual, &residual));
        let turn = error / previous;
        direction.iter_mut().flatten().for_each(|value| *value *= turn);
        add(&mut direction, 1.0, &residual);
    }
    solution.par_iter_mut().for_each(|vector| normalise(vector));
    solution
}

/// A sparse matrix times a dense one. An empty row stands for zeros.
fn multiply(sparse: &[Vector], dense: &[Vec<f32>], width: usize) -> Matrix {
    let product = |row: &Vector| {
        let mut sum = vec![0.0; if row.is_empty() { 0 } else { width }];
        row.iter().for_each(|&(at, weight)| add_scaled(&mut sum, weight, &dense[at as usize]));
        sum
    };
    sparse.par_iter().map(product).collect()
}

fn add(sum: &mut Matrix, scale: f32, other: &Matrix) {
    sum.par_iter_mut().zip(other).for_each(|(sum, other)| add_scaled(sum, scale, other));
}

/// Summed in one order, whatever the number of threads.
fn inner(one: &Matrix, other: &Matrix) -> f32 {
    one.iter().zip(other).map(|(one, other)| f64::from(dot(one, other))).sum::<f64>() as f32
}
