//! Token ids to one vector per token: BERT, and the encoders that differ from it in little but names.

use rten_simd::SimdUnaryOp;
use rten_vecmath::{ApproxGelu, Gelu};
use serde::Deserialize;

use super::error::Cause;
use super::layers::{Attention, LayerNorm, Linear, add};
use super::source::File;
use super::weights::Weights;

/// MPNet's relative positions fall into this many buckets, half of them for each direction.
const POSITION_BUCKETS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Bert,
    DistilBert,
    MpNet,
    Roberta,
}

impl Family {
    /// A block's query, key, value, attention output, its norm, the two feed-forward layers and their norm.
    fn tensor_names(self, block: usize) -> [String; 8] {
        let (stack, attention, [query, key, value, output], norm) = match self {
            Self::Bert | Self::Roberta => (
                "encoder",
                "attention",
                ["self.query", "self.key", "self.value", "output.dense"],
                "attention.output.LayerNorm",
            ),
            Self::MpNet => ("encoder", "attention.attn", ["q", "k", "v", "o"], "attention.LayerNorm"),
            Self::DistilBert => ("transformer", "attention", ["q_lin", "k_lin", "v_lin", "out_lin"], "sa_layer_norm"),
        };
        let [intermediate, output_dense, last_norm] = match self {
            Self::DistilBert => ["ffn.lin1", "ffn.lin2", "output_layer_norm"],
            _ => ["intermediate.dense", "output.dense", "output.LayerNorm"],
        };
        let [query, key, value, output] = [query, key, value, output].map(|name| format!("{attention}.{name}"));
        [&query, &key, &value, &output, norm, intermediate, output_dense, last_norm]
            .map(|name| format!("{stack}.layer.{block}.{name}"))
    }
}

/// The sizes in `config.json`. The aliases are DistilBERT's.
#[derive(Deserialize)]
struct Sizes {
    #[serde(alias = "dim")]
    hidden_size: usize,
    #[serde(alias = "hidden_dim")]
    intermediate_size: usize,
    #[serde(alias = "n_heads")]
    num_attention_heads: usize,
    #[serde(alias = "n_layers")]
    num_hidden_layers: usize,
    max_position_embeddings: usize,
    vocab_size: usize,
    type_vocab_size: Option<usize>,
    layer_norm_eps: Option<f32>,
}

/// What `config.json` says, known to be supported before the weights are downloaded.
pub(super) struct Architecture {
    family: Family,
    sizes: Sizes,
    activation: fn(&mut [f32]),
}

impl Architecture {
    pub(super) fn read(file: &File) -> Result<Self, Cause> {
        let config: serde_json::Value = file.json()?;
        let unsupported =
            |what: &str, name: &str, supported| Cause::Unsupported { what: format!("{what} {name:?}"), supported };
        let family = match config["model_type"].as_str().unwrap_or("bert") {
            "bert" => Family::Bert,
            "distilbert" => Family::DistilBert,
            "mpnet" => Family::MpNet,
            "roberta" | "xlm-roberta" => Family::Roberta,
            other => {
                return Err(unsupported(
                    "the architecture",
                    other,
                    "use a BERT, DistilBERT, MPNet or XLM-RoBERTa model",
                ));
            }
        };
        if let Some(other) = config["position_embedding_type"].as_str().filter(|&kind| kind != "absolute") {
            return Err(unsupported("the position embedding", other, "it must be absolute"));
        }
        let activation: fn(&mut [f32]) = match config["hidden_act"].as_str().or(config["activation"].as_str()) {
            None | Some("gelu") => |numbers| Gelu {}.map_mut(numbers),
            Some("gelu_new" | "gelu_pytorch_tanh") => |numbers| ApproxGelu {}.map_mut(numbers),
            Some(other) => return Err(unsupported("the activation", other, "it must be GELU")),
        };
        let sizes: Sizes = file.json()?;
        if sizes.hidden_size.checked_rem(sizes.num_attention_heads) != Some(0) {
            return Err(Cause::damaged(&file.path, "the number of attention heads does not divide the hidden size"));
        }
        Ok(Self { family, sizes, activation })
    }

    pub(super) fn width(&self) -> usize {
        self.sizes.hidden_size
    }

    pub(super) fn vocabulary_size(&self) -> usize {
        self.sizes.vocab_size
    }

    pub(super) fn max_tokens(&self) -> usize {
        self.sizes.max_position_embeddings.saturating_sub(self.first_position())
    }

    /// RoBERTa and MPNet count positions from after their padding token's id.
    fn first_position(&self) -> usize {
        if matches!(self.family, Family::MpNet | Family::Roberta) { 2 } else { 0 }
    }
}

struct Block {
    attention: Attention,
    attention_norm: LayerNorm,
    intermediate: Linear,
    output_dense: Linear,
    output_norm: LayerNorm,
}

pub(super) struct Encoder {
    architecture: Architecture,
    words: Vec<f32>,
    /// With the first segment's embedding added, where the model has segments.
    positions: Vec<f32>,
    /// MPNet's relative position bias, by bucket and head.
    relative_bias: Option<Vec<f32>>,
    norm: LayerNorm,
    blocks: Vec<Block>,
}

impl Encoder {
    pub(super) fn load(architecture: Architecture, weights: &Weights) -> Result<Self, Cause> {
        let Architecture { family, ref sizes, .. } = architecture;
        let (width, heads) = (sizes.hidden_size, sizes.num_attention_heads);
        let table = |name: &str, rows| weights.get(&format!("embeddings.{name}_embeddings.weight"), &[rows, width]);
        let norm = |name: &str| LayerNorm::load(weights, name, width, sizes.layer_norm_eps.unwrap_or(1e-12));
        let square = |name: &str| Linear::load(weights, name, width, width);

        let mut positions = table("position", sizes.max_position_embeddings)?;
        if matches!(family, Family::Bert | Family::Roberta) {
            let segments = table("token_type", sizes.type_vocab_size.unwrap_or(2))?;
            positions.chunks_exact_mut(width).for_each(|row| add(row, &segments));
        }
        let relative_bias = (family == Family::MpNet)
            .then(|| weights.get("encoder.relative_attention_bias.weight", &[POSITION_BUCKETS, heads]))
            .transpose()?;
        let mut blocks = Vec::new();
        for block in 0..sizes.num_hidden_layers {
            let [query, key, value, output, attention_norm, intermediate, output_dense, output_norm] =
                &family.tensor_names(block);
            let (query, key, value, output) = (square(query)?, square(key)?, square(value)?, square(output)?);
            blocks.push(Block {
                attention: Attention { query, key, value, output, heads },
                attention_norm: norm(attention_norm)?,
                intermediate: Linear::load(weights, intermediate, width, sizes.intermediate_size)?,
                output_dense: Linear::load(weights, output_dense, sizes.intermediate_size, width)?,
                output_norm: norm(output_norm)?,
            });
        }
        let (words, norm) = (table("word", sizes.vocab_size)?, norm("embeddings.LayerNorm")?);
        Ok(Self { architecture, words, positions, relative_bias, norm, blocks })
    }

    /// The texts lie end to end, so no padding is computed, and a vector does not depend on its batch.
    pub(super) fn encode(&self, texts: &[Vec<u32>]) -> Vec<f32> {
        let width = self.architecture.width();
        let (positions, mut states) = (&self.positions[self.architecture.first_position() * width..], Vec::new());
        texts.iter().for_each(|ids| states.extend(&positions[..ids.len() * width]));
        for (row, &id) in states.chunks_exact_mut(width).zip(texts.iter().flatten()) {
            add(row, &self.words[id as usize * width..]);
        }
        self.norm.apply(&mut states);
        let lengths: Vec<usize> = texts.iter().map(Vec::len).collect();
        let biases = self.attention_biases(lengths.iter().max().map_or(0, |&longest| longest as isize));
        for block in &self.blocks {
            let attended = block.attention.apply(&states, &lengths, &biases);
            add(&mut states, &attended);
            block.attention_norm.apply(&mut states);
            let mut hidden = block.intermediate.apply(&states);
            (self.architecture.activation)(&mut hidden);
            add(&mut states, &block.output_dense.apply(&hidden));
            block.output_norm.apply(&mut states);
        }
        states
    }

    fn attention_biases(&self, tokens: isize) -> Vec<Vec<f32>> {
        let Some(table) = &self.relative_bias else { return Vec::new() };
        let heads = self.architecture.sizes.num_attention_heads;
        let of_head = |head| (1 - tokens..tokens).map(|distance| table[bucket(distance) * heads + head]).collect();
        (0..heads).map(of_head).collect()
    }
}

/// Distances under 8 have a bucket each; from there a bucket spans half a doubling.
fn bucket(distance: isize) -> usize {
    let half = POSITION_BUCKETS / 2;
    let size = distance.unsigned_abs();
    let class = if size < 8 { size } else { (size.pow(2).ilog2() as usize + 2).min(half - 1) };
    if distance > 0 { half + class } else { class }
}
