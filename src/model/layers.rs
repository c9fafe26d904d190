//! The layers of a transformer. A matrix is a flat slice with one row per token.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::{Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};

use super::error::Cause;
use super::weights::Weights;

/// A view of `numbers` with this many rows and columns, and these steps between them.
fn view(numbers: &[f32], shape: [usize; 2], strides: [usize; 2]) -> Matrix<'_> {
    Matrix::from_slice_with_strides(shape, numbers, strides).expect("the shapes were checked on loading")
}

/// Sets `product` to `alpha * left * right`, with `bias` added to each row.
fn multiply(product: &mut [f32], alpha: f32, left: Matrix, right: GemmInputB<f32>, bias: Option<&[f32]>) {
    let options = GemmOptions { alpha, bias: bias.map(BiasVector::Row), ..GemmOptions::default() };
    let outcome = GemmExecutor::new().gemm(product, GemmInputA::Unpacked(left), right, options);
    outcome.expect("the shapes were checked on loading");
}

pub(super) fn add(sum: &mut [f32], term: &[f32]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term);
}

pub(super) struct Linear {
    weight: PackedBMatrix<f32>,
    bias: Option<Vec<f32>>,
}

impl Linear {
    pub(super) fn load(weights: &Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self, Cause> {
        let layer = Self::without_bias(weights, name, inputs, outputs)?;
        Ok(Self { bias: Some(weights.get(&format!("{name}.bias"), &[outputs])?), ..layer })
    }

    pub(super) fn without_bias(weights: &Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self, Cause> {
        Ok(Self::new(&weights.get(&format!("{name}.weight"), &[outputs, inputs])?, inputs, None))
    }

    /// `weight` has a row for each output.
    pub(super) fn new(weight: &[f32], inputs: usize, bias: Option<Vec<f32>>) -> Self {
        let weight = GemmExecutor::<f32>::new().prepack_b(view(weight, [inputs, weight.len() / inputs], [1, inputs]));
        Self { weight, bias }
    }

    pub(super) fn outputs(&self) -> usize {
        self.weight.cols()
    }

    pub(super) fn apply(&self, input: &[f32]) -> Vec<f32> {
        let (tokens, inputs) = (input.len() / self.weight.rows(), self.weight.rows());
        let mut output = vec![0.0; tokens * self.outputs()];
        let input = view(input, [tokens, inputs], [inputs, 1]);
        multiply(&mut output, 1.0, input, GemmInputB::Packed(&self.weight), self.bias.as_deref());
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
    /// `states` holds texts of these `lengths` end to end, and a token attends to its own text alone. `biases` is empty,
    /// or has for each head a term per relative position of the key, as far as the longest text reaches both ways.
    pub(super) fn apply(&self, states: &[f32], lengths: &[usize], biases: &[Vec<f32>]) -> Vec<f32> {
        let width = self.output.outputs();
        let size = width / self.heads;
        let [queries, keys, values] = [&self.query, &self.key, &self.value].map(|layer| layer.apply(states));
        let scale = (size as f32).sqrt().recip();
        let (mut context, mut start) = (vec![0.0; states.len()], 0);
        for &tokens in lengths {
            let (mut scores, mut head_context) = (vec![0.0; tokens * tokens], vec![0.0; tokens * size]);
            for head in 0..self.heads {
                let first = start + head * size;
                let [queries, keys, values] =
                    [&queries, &keys, &values].map(|all| view(&all[first..], [tokens, size], [width, 1]));
                multiply(&mut scores, scale, queries, GemmInputB::Unpacked(keys.transposed()), None);
                for (token, row) in scores.chunks_exact_mut(tokens).enumerate() {
                    if let Some(bias) = biases.get(head) {
                        add(row, &bias[bias.len() / 2 - token..]);
                    }
                    Softmax::new_mut(row).dispatch();
                }
                let attention = view(&scores, [tokens, tokens], [tokens, 1]);
                multiply(&mut head_context, 1.0, attention, GemmInputB::Unpacked(values), None);
                for (row, part) in context[first..].chunks_mut(width).zip(head_context.chunks_exact(size)) {
                    row[..size].copy_from_slice(part);
                }
            }
            start += tokens * width;
        }
        self.output.apply(&context)
    }
}
