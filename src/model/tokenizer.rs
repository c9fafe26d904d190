//! The tokenizer that a model was trained with: BERT's WordPiece, or the multilingual models' Unigram.

use serde::Deserialize;
use tokenizers::models::{ModelWrapper, wordpiece::WordPiece};
use tokenizers::normalizers::BertNormalizer;
use tokenizers::pre_tokenizers::bert::BertPreTokenizer;
use tokenizers::processors::bert::BertProcessing;
use tokenizers::{AddedToken, TruncationParams};

use super::error::Cause;
use super::source::Source;

/// `tokenizer_config.json`.
#[derive(Default, Deserialize)]
pub(super) struct TokenizerSettings {
    do_lower_case: Option<bool>,
    strip_accents: Option<bool>,
    /// A float, since "no limit" is written as 1e30.
    pub model_max_length: Option<f64>,
}

pub(super) struct Tokenizer(tokenizers::Tokenizer);

impl Tokenizer {
    /// It will give 1 to `max_tokens` ids for any text, each under `vocabulary_size`.
    pub(super) fn load(
        source: &mut Source,
        settings: &TokenizerSettings,
        max_tokens: usize,
        vocabulary_size: usize,
    ) -> Result<Self, Cause> {
        let mut tokenizer = if let Some(file) = source.optional("tokenizer.json")? {
            Self(file.json()?)
        } else {
            let file = source.optional("vocab.txt")?.ok_or(Cause::Missing("tokenizer.json or vocab.txt".into()))?;
            Self(bert(&file.bytes, settings).map_err(|error| Cause::damaged(&file.path, error))?)
        };
        if matches!(tokenizer.0.get_model(), ModelWrapper::BPE(_)) {
            let supported = "it must be WordPiece or Unigram";
            return Err(Cause::Unsupported { what: "this \"BPE\" tokenizer".into(), supported });
        }
        // The file's own padding and truncation are those of training.
        tokenizer.0.with_padding(None).with_truncation(None).map_err(unusable)?;
        let special = tokenizer.encode("")?;
        if special.is_empty() {
            return Err(unusable("it adds no [CLS] or <s> token".into()));
        }
        if max_tokens <= special.len() {
            return Err(unusable(format!("a maximum length of {max_tokens} tokens leaves no room for text").into()));
        }
        if tokenizer.0.get_vocab(true).into_values().chain(special).any(|id| id as usize >= vocabulary_size) {
            return Err(unusable("it has more tokens than config.json says".into()));
        }
        let truncation = TruncationParams { max_length: max_tokens, ..TruncationParams::default() };
        tokenizer.0.with_truncation(Some(truncation)).map_err(unusable)?;
        Ok(tokenizer)
    }

    /// Its pieces in the order of their ids, each without its marker, and with whether it begins a word.
    pub(super) fn pieces(&self) -> Vec<(String, bool)> {
        let mut pieces = Vec::from_iter(self.0.get_vocab(false));
        pieces.sort_unstable_by_key(|&(_, id)| id);
        let marks_beginnings = matches!(self.0.get_model(), ModelWrapper::Unigram(_));
        let bare = |(piece, _): (String, u32)| match piece.strip_prefix(if marks_beginnings { "▁" } else { "##" }) {
            Some(bare) => (bare.to_string(), marks_beginnings),
            None => (piece, !marks_beginnings),
        };
        pieces.into_iter().map(bare).collect()
    }

    pub(super) fn encode(&self, text: &str) -> Result<Vec<u32>, Cause> {
        Ok(self.0.encode_fast(text, true).map_err(unusable)?.get_ids().to_vec())
    }
}

fn unusable(error: tokenizers::Error) -> Cause {
    Cause::Inconsistent(format!("the tokenizer: {error}"))
}

/// What transformers makes of a bare `vocab.txt`.
fn bert(vocabulary: &[u8], settings: &TokenizerSettings) -> tokenizers::Result<tokenizers::Tokenizer> {
    let vocabulary = WordPiece::read_bytes(vocabulary)?;
    let token = |name: &str| vocabulary.get(name).map(|&id| (name.to_owned(), id)).ok_or(format!("it lacks {name:?}"));
    let (cls, sep, _) = (token("[CLS]")?, token("[SEP]")?, token("[UNK]")?);
    let special = ["[CLS]", "[SEP]", "[MASK]", "[PAD]", "[UNK]"].map(|name| token(name).ok());
    let mut tokenizer = tokenizers::Tokenizer::new(WordPiece::builder().vocab(vocabulary).build()?);
    let normalizer = BertNormalizer::new(true, true, settings.strip_accents, settings.do_lower_case.unwrap_or(true));
    tokenizer
        .with_normalizer(Some(normalizer))?
        .with_pre_tokenizer(Some(BertPreTokenizer))
        .with_post_processor(Some(BertProcessing::new(sep, cls)))
        .add_special_tokens(special.into_iter().flatten().map(|(name, _)| AddedToken::from(name, true)))?;
    Ok(tokenizer)
}
