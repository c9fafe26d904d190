//! The arithmetic of a transformer, on rten's SIMD kernels. A matrix is a flat slice with one row per token.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::{Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};

use super::error::Cause;
use super::weights::Weights;

const SHAPES_AGREE: &str = "shapes were checked when the weights were read";

thread_local! {
    static GEMM: GemmExecutor = GemmExecutor::new();
}

/// `rows` by `columns` numbers of `data`, whose rows are `stride` apart.
fn view(data: &[f32], rows: usize, columns: usize, stride: usize) -> Matrix<'_, f32> {
    Matrix::from_slice_with_strides([rows, columns], data, [stride, 1]).expect(SHAPES_AGREE)
}

fn multiply(product: &mut [f32], left: Matrix<f32>, right: GemmInputB<f32>, options: GemmOptions<f32, f32, f32>) {
    GEMM.with(|gemm| gemm.gemm(product, GemmInputA::Unpacked(left), right, options)).expect(SHAPES_AGREE);
}

pub(super) fn add(sum: &mut [f32], term: &[f32]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term);
}

pub(super) struct Linear {
    inputs: usize,
    weight: PackedBMatrix<f32>,
    bias: Vec<f32>,
}

impl Linear {
    pub(super) fn load(weights: &Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self, Cause> {
        let weight = weights.get(&format!("{name}.weight"), &[outputs, inputs])?;
        let weight = GEMM.with(|gemm| gemm.prepack_b(view(&weight, outputs, inputs, inputs).transposed()));
        Ok(Self { inputs, weight, bias: weights.get(&format!("{name}.bias"), &[outputs])? })
    }

    pub(super) fn apply(&self, input: &[f32]) -> Vec<f32> {
        let rows = input.len() / self.inputs;
        let mut output = vec![0.0; rows * self.bias.len()];
        let options = GemmOptions { bias: Some(BiasVector::Row(&self.bias)), ..GemmOptions::default() };
        multiply(&mut output, view(input, rows, self.inputs, self.inputs), GemmInputB::Packed(&self.weight), options);
        output
    }
}

pub(super) struct LayerNorm {
    scale: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl LayerNorm {
    pub(super) fn load(weights: &Weights, name: &str, width: usize, epsilon: f32) -> Result<Self, Cause> {
        let get = |part| weights.get(&format!("{name}.{part}"), &[width]);
        Ok(Self { scale: get("weight")?, bias: get("bias")?, epsilon })
    }

    pub(super) fn apply(&self, states: &mut [f32]) {
        let width = self.scale.len();
        for row in states.chunks_exact_mut(width) {
            let mean = Sum::new(row).dispatch() / width as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / width as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.scale),
                bias: 0.0,
                element_bias: Some(&self.bias),
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}

/// Multi-head self-attention.
pub(super) struct Attention {
    pub query: Linear,
    pub key: Linear,
    pub value: Linear,
    pub output: Linear,
    pub heads: usize,
}

impl Attention {
    /// `biases` is empty, or has for each head a term per distance from query to key: `-(tokens - 1)..tokens`.
    pub(super) fn apply(&self, states: &[f32], biases: &[Vec<f32>]) -> Vec<f32> {
        let width = self.query.inputs;
        let (tokens, size) = (states.len() / width, width / self.heads);
        let [queries, keys, values] = [&self.query, &self.key, &self.value].map(|layer| layer.apply(states));
        let mut scores = vec![0.0; tokens * tokens];
        let mut mixed = vec![0.0; tokens * size];
        let mut joined = vec![0.0; states.len()];
        for head in 0..self.heads {
            let [query, key, value] =
                [&queries, &keys, &values].map(|all| view(&all[head * size..], tokens, size, width));
            let scaled = GemmOptions { alpha: (size as f32).sqrt().recip(), ..GemmOptions::default() };
            multiply(&mut scores, query, GemmInputB::Unpacked(key.transposed()), scaled);
            for (token, row) in scores.chunks_exact_mut(tokens).enumerate() {
                if let Some(bias) = biases.get(head) {
                    add(row, &bias[tokens - 1 - token..]);
                }
                Softmax::new_mut(row).dispatch();
            }
            let shares = view(&scores, tokens, tokens, tokens);
            multiply(&mut mixed, shares, GemmInputB::Unpacked(value), GemmOptions::default());
            for (row, part) in joined.chunks_exact_mut(width).zip(mixed.chunks_exact(size)) {
                row[head * size..][..size].copy_from_slice(part);
            }
        }
        self.output.apply(&joined)
    }
}
