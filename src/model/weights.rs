//! Named tensors from a safetensors file, as `f32` and checked against the shape that the model's settings imply.

use safetensors::{Dtype, SafeTensors};

use super::error::Cause;
use super::source::File;

pub(super) const FILE_NAME: &str = "model.safetensors";

pub(super) struct Weights<'a> {
    tensors: SafeTensors<'a>,
}

impl<'a> Weights<'a> {
    pub(super) fn parse(file: &'a File) -> Result<Self, Cause> {
        if file.bytes.starts_with(b"version https://git-lfs") {
            return Err(Cause::damaged(&file.path, "it is a Git LFS pointer, which `git lfs pull` turns into weights"));
        }
        let tensors = SafeTensors::deserialize(&file.bytes).map_err(|error| Cause::damaged(&file.path, error))?;
        Ok(Self { tensors })
    }

    pub(super) fn get(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, Cause> {
        // A model saved with a task's head prefixes its tensors, and early ones have other names for a norm's.
        let early_name = name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta");
        let tensor = ["", "bert.", "distilbert.", "mpnet.", "roberta."]
            .iter()
            .flat_map(|prefix| [format!("{prefix}{name}"), format!("{prefix}{early_name}")])
            .find_map(|name| self.tensors.tensor(&name).ok())
            .ok_or_else(|| Cause::Inconsistent(format!("{FILE_NAME} lacks the tensor {name}")))?;
        if tensor.shape() != shape || shape.contains(&0) {
            let found = tensor.shape();
            return Err(Cause::Inconsistent(format!("{name} has the shape {found:?}, and config.json says {shape:?}")));
        }
        let halves = || tensor.data().as_chunks().0.iter().map(|&two| u16::from_le_bytes(two));
        match tensor.dtype() {
            Dtype::F32 => Ok(tensor.data().as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect()),
            Dtype::F16 => Ok(halves().map(|bits| rten_simd::f16::from_bits(bits).to_f32()).collect()),
            Dtype::BF16 => Ok(halves().map(|bits| f32::from_bits(u32::from(bits) << 16)).collect()),
            other => Err(Cause::Unsupported {
                what: format!("the number type {other:?}"),
                supported: "weights must be F32, F16 or BF16",
            }),
        }
    }
}
