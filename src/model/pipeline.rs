//! The steps that a model's `modules.json` lists: a transformer, pooling, and perhaps dense layers.

use serde::Deserialize;
use serde_json::Value;

use super::encoder::{Architecture, Encoder};
use super::error::Cause;
use super::layers::{Linear, add};
use super::source::Source;
use super::tokenizer::{Tokenizer, TokenizerSettings};
use super::weights::{self, Weights};

#[derive(Deserialize)]
struct Module {
    path: String,
    #[serde(rename = "type")]
    class: String,
}

impl Module {
    fn kind(&self) -> &str {
        last_segment(&self.class)
    }
}

/// Python classes move between packages from version to version, and keep their names.
fn last_segment(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}

/// `sentence_bert_config.json`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct TextSettings {
    max_seq_length: Option<usize>,
    do_lower_case: bool,
}

/// How the tokens' vectors become the text's.
#[derive(Clone, Copy)]
enum Pooling {
    Cls,
    Max,
    Mean,
}

impl Pooling {
    /// Early models set one of several flags, and later ones name the mode.
    fn read(config: &Value) -> Result<Self, Cause> {
        let flags = config.as_object().into_iter().flatten().filter(|(_, value)| **value == true);
        let mut modes: Vec<&str> = flags.filter_map(|(name, _)| name.strip_prefix("pooling_mode_")).collect();
        let named = &config["pooling_mode"];
        modes.extend(named.as_array().into_iter().flatten().chain([named]).filter_map(Value::as_str));
        match modes[..] {
            ["cls" | "cls_token"] => Ok(Self::Cls),
            ["max" | "max_tokens"] => Ok(Self::Max),
            ["mean" | "mean_tokens"] => Ok(Self::Mean),
            _ => Err(Cause::Unsupported {
                what: format!("pooling by {modes:?}"),
                supported: "it must be mean, max or CLS",
            }),
        }
    }

    fn apply(self, states: &[f32], width: usize) -> Vec<f32> {
        let mut pooled = states[..width].to_vec();
        let others = states.chunks_exact(width).skip(1);
        match self {
            Self::Cls => {}
            Self::Max => {
                others.for_each(|row| pooled.iter_mut().zip(row).for_each(|(top, next)| *top = top.max(*next)))
            }
            Self::Mean => {
                others.for_each(|row| add(&mut pooled, row));
                pooled.iter_mut().for_each(|sum| *sum /= (states.len() / width) as f32);
            }
        }
        pooled
    }
}

struct Dense {
    linear: Linear,
    tanh: bool,
    /// Adds the input to the output, through `projection` if their sizes differ.
    residual: bool,
    projection: Option<Linear>,
}

impl Dense {
    fn load(source: &mut Source, folder: &str, inputs: usize) -> Result<Self, Cause> {
        #[derive(Deserialize)]
        struct Settings {
            out_features: usize,
            activation_function: String,
            bias: Option<bool>,
            #[serde(default)]
            use_residual: bool,
            module_input_name: Option<String>,
            module_output_name: Option<String>,
        }
        let settings: Settings = source.required(folder, "config.json")?.json()?;
        let (outputs, residual) = (settings.out_features, settings.use_residual);
        let mut ends = settings.module_input_name.iter().chain(&settings.module_output_name);
        if let Some(other) = ends.find(|name| *name != "sentence_embedding") {
            let what = format!("a dense layer on {other:?}");
            return Err(Cause::Unsupported { what, supported: "it must take and give the sentence embedding" });
        }
        let tanh = match last_segment(&settings.activation_function) {
            "Tanh" => true,
            "Identity" => false,
            other => {
                let what = format!("a dense layer with {other:?}");
                return Err(Cause::Unsupported { what, supported: "its activation must be Tanh or Identity" });
            }
        };
        let file = source.required(folder, weights::FILE_NAME)?;
        let weights = Weights::parse(&file)?;
        let load = if settings.bias == Some(false) { Linear::without_bias } else { Linear::load };
        let projection =
            (residual && inputs != outputs).then(|| Linear::without_bias(&weights, "residual", inputs, outputs));
        if residual {
            source.salt("use_residual");
        }
        Ok(Self {
            linear: load(&weights, "linear", inputs, outputs)?,
            tanh,
            residual,
            projection: projection.transpose()?,
        })
    }

    fn apply(&self, input: &[f32]) -> Vec<f32> {
        let mut output = self.linear.apply(input);
        if self.tanh {
            output.iter_mut().for_each(|number| *number = number.tanh());
        }
        match &self.projection {
            Some(projection) => add(&mut output, &projection.apply(input)),
            None if self.residual => add(&mut output, input),
            None => {}
        }
        output
    }
}

pub(super) struct Pipeline {
    pub tokenizer: Tokenizer,
    lowercase: bool,
    encoder: Encoder,
    width: usize,
    pooling: Pooling,
    dense: Vec<Dense>,
}

impl Pipeline {
    /// Reads the weights last, so that an unsupported model is refused before the large download.
    pub(super) fn load(source: &mut Source) -> Result<Self, Cause> {
        let architecture = Architecture::read(&source.required("", "config.json")?)?;
        let modules: Vec<Module> = source.settings("modules.json")?;

        let text: TextSettings = source.settings("sentence_bert_config.json")?;
        let settings: TokenizerSettings = source.settings("tokenizer_config.json")?;
        let limit = text.max_seq_length.or(settings.model_max_length.map(|length| length as usize));
        let max_tokens = limit.unwrap_or(usize::MAX).min(architecture.max_tokens());
        let tokenizer = Tokenizer::load(source, &settings, max_tokens, architecture.vocabulary_size())?;

        // A plain transformer has no modules, and sentence-transformers then takes the mean.
        let mut pooling = Pooling::Mean;
        let mut dense: Vec<Dense> = Vec::new();
        let width = architecture.width();
        for (index, module) in modules.iter().enumerate() {
            match module.kind() {
                "Transformer" if module.path.is_empty() => {}
                "Normalize" if index + 1 == modules.len() => {}
                "Pooling" => pooling = Pooling::read(&source.required(&module.path, "config.json")?.json()?)?,
                "Dense" => dense.push(Dense::load(
                    source,
                    &module.path,
                    dense.last().map_or(width, |last| last.linear.outputs()),
                )?),
                other => {
                    let supported = "the modules must be Transformer, Pooling, then Dense or Normalize";
                    return Err(Cause::Unsupported { what: format!("the module {other:?}"), supported });
                }
            }
        }
        let encoder = Encoder::load(architecture, &Weights::parse(&source.required("", weights::FILE_NAME)?)?)?;
        Ok(Self { tokenizer, lowercase: text.do_lower_case, encoder, width, pooling, dense })
    }

    pub(super) fn dimensions(&self) -> usize {
        self.dense.last().map_or(self.width, |last| last.linear.outputs())
    }

    pub(super) fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, Cause> {
        let encode = |&text: &&str| match self.lowercase {
            true => self.tokenizer.encode(&text.to_lowercase()),
            false => self.tokenizer.encode(text),
        };
        let texts: Vec<Vec<u32>> = texts.iter().map(encode).collect::<Result<_, _>>()?;
        let (states, mut end) = (self.encoder.encode(&texts), 0);
        let vector = |ids: &Vec<u32>| {
            end += ids.len() * self.width;
            let pooled = self.pooling.apply(&states[end - ids.len() * self.width..end], self.width);
            let vector = self.dense.iter().fold(pooled, |vector, layer| layer.apply(&vector));
            let length = vector.iter().map(|number| number * number).sum::<f32>().sqrt();
            if !length.is_normal() {
                return Err(Cause::Inconsistent("the weights give a vector that is zero or not finite".into()));
            }
            Ok(vector.into_iter().map(|number| number / length).collect())
        };
        texts.iter().map(vector).collect()
    }
}
