//! The layers of a transformer. A matrix is a flat slice with one row per token.

use rten_simd::SimdOp;
use rten_vecmath::{Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};

use super::error::Cause;
use super::matrix::{Packed, Rows};
use super::weights::Weights;

pub(super) fn add(sum: &mut [f32], term: &[f32]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term);
}

pub(super) struct Linear(Packed);

impl Linear {
    pub(super) fn load(weights: &Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self, Cause> {
        let weight = weights.get(&format!("{name}.weight"), &[outputs, inputs])?;
        let bias = weights.get(&format!("{name}.bias"), &[outputs])?;
        Ok(Self(Packed::new(inputs, outputs, &bias, |input, output| weight[output * inputs + input])))
    }

    pub(super) fn outputs(&self) -> usize {
        self.0.columns()
    }

    pub(super) fn apply(&self, input: &[f32]) -> Vec<f32> {
        let (inputs, outputs) = (self.0.depth(), self.outputs());
        let mut output = vec![0.0; input.len() / inputs * outputs];
        self.0.multiply(Rows { numbers: input, stride: inputs }, Rows { numbers: &mut output, stride: outputs });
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
        let width = self.output.outputs();
        let (tokens, size) = (states.len() / width, width / self.heads);
        let [queries, keys, values] = [&self.query, &self.key, &self.value].map(|layer| layer.apply(states));
        let scale = (size as f32).sqrt().recip();
        let mut scores = vec![0.0; tokens * tokens];
        let mut mixed = vec![0.0; states.len()];
        for head in 0..self.heads {
            let first = head * size;
            Packed::new(size, tokens, &[], |feature, token| scale * keys[token * width + first + feature]).multiply(
                Rows { numbers: &queries[first..], stride: width },
                Rows { numbers: &mut scores, stride: tokens },
            );
            for (token, row) in scores.chunks_exact_mut(tokens).enumerate() {
                if let Some(bias) = biases.get(head) {
                    add(row, &bias[tokens - 1 - token..]);
                }
                Softmax::new_mut(row).dispatch();
            }
            Packed::new(tokens, size, &[], |token, feature| values[token * width + first + feature]).multiply(
                Rows { numbers: &scores, stride: tokens },
                Rows { numbers: &mut mixed[first..], stride: width },
            );
        }
        self.output.apply(&mixed)
    }
}
