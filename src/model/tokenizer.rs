//! Text to the token ids that a model was trained on: BERT's WordPiece, or the multilingual models' Unigram.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use super::error::Cause;
use super::source::{File, Source};

/// WordPiece gives up on longer words.
const MAX_WORD_LETTERS: usize = 100;
/// No Unigram piece is longer.
const MAX_PIECE_LETTERS: usize = 32;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

static INVISIBLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\p{Cc}\p{Cf}\p{Co}\x{FFFD}--\t\n\r]"));
static ACCENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Mn}"));
/// To BERT, each punctuation mark and each Chinese character is a word.
static BERT_WORD: LazyLock<Regex> = LazyLock::new(|| {
    let alone = r"[:punct:]\p{P}\x{3400}-\x{4DBF}\x{4E00}-\x{9FFF}\x{F900}-\x{FAFF}\x{20000}-\x{2FA1F}";
    pattern(&format!(r"[{alone}]|[^\s{alone}]+"))
});

/// The parts of `tokenizer.json` that matter for one plain text.
#[derive(Deserialize)]
struct Description {
    #[serde(default)]
    added_tokens: Vec<AddedToken>,
    #[serde(default)]
    normalizer: Value,
    model: Value,
}

#[derive(Deserialize)]
struct AddedToken {
    id: u32,
    content: String,
}

/// `tokenizer_config.json`.
#[derive(Default, Deserialize)]
pub(super) struct TokenizerSettings {
    do_lower_case: Option<bool>,
    strip_accents: Option<bool>,
    /// A float, since "no limit" is written as 1e30.
    pub model_max_length: Option<f64>,
}

enum Method {
    WordPiece { lowercase: bool, strip_accents: bool },
    Unigram { scores: Vec<f64>, unknown_score: f64 },
}

pub(super) struct Tokenizer {
    method: Method,
    ids: FxHashMap<String, u32>,
    /// Finds the tokens, such as `[MASK]`, that are never split.
    added: Option<Regex>,
    start: u32,
    end: u32,
    unknown: u32,
}

impl Tokenizer {
    pub(super) fn load(source: &mut Source, settings: &TokenizerSettings) -> Result<Self, Cause> {
        if let Some(file) = source.optional("", "tokenizer.json")? {
            return Self::new(file.json()?, &file);
        }
        let file = source.optional("", "vocab.txt")?.ok_or(Cause::Missing("tokenizer.json or vocab.txt".into()))?;
        let text = String::from_utf8_lossy(&file.bytes);
        let vocab: Value = text.lines().zip(0_u32..).collect();
        let added = |content: &str| Some(AddedToken { id: vocab[content].as_u64()? as u32, content: content.into() });
        let description = Description {
            added_tokens: ["[CLS]", "[SEP]", "[MASK]", "[PAD]", "[UNK]"].into_iter().filter_map(added).collect(),
            normalizer: json!({
                "type": "BertNormalizer",
                "lowercase": settings.do_lower_case.unwrap_or(true),
                "strip_accents": settings.strip_accents,
            }),
            model: json!({ "type": "WordPiece", "vocab": vocab }),
        };
        Self::new(description, &file)
    }

    fn new(Description { added_tokens, normalizer, mut model }: Description, file: &File) -> Result<Self, Cause> {
        let damaged = |error: serde_json::Error| Cause::damaged(&file.path, error);
        let vocab = model.get_mut("vocab").map(Value::take).unwrap_or_default();
        // Early files do not name their method.
        let unnamed = if vocab.is_array() {
            "Unigram"
        } else if model["merges"].is_null() {
            "WordPiece"
        } else {
            "BPE"
        };
        let (method, mut ids) = match model["type"].as_str().unwrap_or(unnamed) {
            "WordPiece" if normalizer["type"] == "BertNormalizer" => {
                let lowercase = normalizer["lowercase"] == true;
                let strip_accents = normalizer["strip_accents"].as_bool().unwrap_or(lowercase);
                (Method::WordPiece { lowercase, strip_accents }, serde_json::from_value(vocab).map_err(damaged)?)
            }
            "Unigram" => {
                let pieces: Vec<(String, f64)> = serde_json::from_value(vocab).map_err(damaged)?;
                let (pieces, scores): (Vec<_>, Vec<_>) = pieces.into_iter().unzip();
                let unknown_score = scores.iter().copied().fold(0.0, f64::min) - 10.0;
                (Method::Unigram { scores, unknown_score }, pieces.into_iter().zip(0..).collect::<FxHashMap<_, _>>())
            }
            other => {
                let supported = "it must be Unigram, or WordPiece with BERT's normalizer";
                return Err(Cause::Unsupported { what: format!("this {other:?} tokenizer"), supported });
            }
        };

        let mut added: Vec<_> = added_tokens.into_iter().filter(|token| !token.content.is_empty()).collect();
        added.sort_by_key(|token| std::cmp::Reverse(token.content.len()));
        let alternatives: Vec<_> = added.iter().map(|token| regex::escape(&token.content)).collect();
        let finder = (!added.is_empty()).then(|| Regex::new(&alternatives.join("|")));
        // MPNet's vocabulary has both spellings of the marks, and its added tokens tell which it uses.
        let is_added = |name: &str| added.iter().any(|token| token.content == name);
        let marks = if is_added("<s>") && !is_added("[CLS]") { ["<s>", "</s>"] } else { ["[CLS]", "[SEP]"] };
        ids.extend(added.into_iter().map(|token| (token.content, token.id)));
        let id_of =
            |name: &str| ids.get(name).copied().ok_or_else(|| Cause::damaged(&file.path, format!("it lacks {name:?}")));
        let usual_unknown = if matches!(method, Method::Unigram { .. }) { "<unk>" } else { "[UNK]" };
        Ok(Self {
            start: id_of(marks[0])?,
            end: id_of(marks[1])?,
            unknown: id_of(model["unk_token"].as_str().unwrap_or(usual_unknown))?,
            added: finder.transpose().map_err(|error| Cause::damaged(&file.path, error))?,
            method,
            ids,
        })
    }

    pub(super) fn highest_id(&self) -> usize {
        self.ids.values().max().map_or(0, |&id| id as usize)
    }

    /// At most `limit` ids, the marks of the start and the end among them.
    pub(super) fn encode(&self, text: &str, limit: usize) -> Vec<u32> {
        let mut ids = vec![self.start];
        let mut done = 0;
        for found in self.added.iter().flat_map(|finder| finder.find_iter(text)) {
            self.encode_plain(&text[done..found.start()], &mut ids);
            ids.push(self.ids[found.as_str()]);
            done = found.end();
        }
        self.encode_plain(&text[done..], &mut ids);
        ids.truncate(limit - 1);
        ids.push(self.end);
        ids
    }

    fn encode_plain(&self, text: &str, ids: &mut Vec<u32>) {
        match &self.method {
            Method::WordPiece { lowercase, strip_accents } => {
                let mut text = INVISIBLE.replace_all(text, "").into_owned();
                if *strip_accents {
                    text = ACCENT.replace_all(&text.nfd().collect::<String>(), "").into_owned();
                }
                if *lowercase {
                    // Letter by letter, as in training: `str::to_lowercase` would make a final sigma.
                    text = text.chars().flat_map(char::to_lowercase).collect();
                }
                for word in BERT_WORD.find_iter(&text) {
                    ids.extend(self.longest_pieces(word.as_str()).unwrap_or_else(|| vec![self.unknown]));
                }
            }
            Method::Unigram { scores, unknown_score } => {
                // SentencePiece's table of replacements is NFKC, but for some invisible characters.
                let is_space = |letter: char| {
                    letter.is_whitespace()
                        || "\u{200B}\u{200C}\u{200D}\u{200E}\u{200F}\u{FEFF}\u{FFFD}▁".contains(letter)
                };
                let text: String =
                    text.nfkc().filter(|&letter| is_space(letter) || letter == '\0' || !letter.is_control()).collect();
                for word in text.split(is_space).filter(|word| !word.is_empty()) {
                    ids.extend(self.likeliest_pieces(&format!("▁{word}"), scores, *unknown_score));
                }
            }
        }
    }

    /// WordPiece: again and again the longest known start of what is left.
    fn longest_pieces(&self, word: &str) -> Option<Vec<u32>> {
        if word.chars().count() > MAX_WORD_LETTERS {
            return None;
        }
        let mut pieces = Vec::new();
        let mut rest = word;
        while !rest.is_empty() {
            let prefix = if pieces.is_empty() { "" } else { "##" };
            let marked = format!("{prefix}{rest}");
            let mut lengths = (1..=rest.len()).rev();
            let (length, id) =
                lengths.find_map(|length| Some((length, self.ids.get(marked.get(..prefix.len() + length)?)?)))?;
            pieces.push(*id);
            rest = &rest[length..];
        }
        Some(pieces)
    }

    /// Unigram: the split whose pieces' log probabilities have the highest sum.
    fn likeliest_pieces(&self, word: &str, scores: &[f64], unknown_score: f64) -> Vec<u32> {
        let bounds: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        // For each bound: the best score of the text before it, and the start and id of its last piece.
        let mut best = vec![(f64::NEG_INFINITY, 0, self.unknown); bounds.len()];
        best[0].0 = 0.0;
        for start in 0..bounds.len() {
            for end in (start + 1..bounds.len()).take(MAX_PIECE_LETTERS) {
                let known = self.ids.get(&word[bounds[start]..bounds[end]]);
                let known = known.and_then(|&id| Some((id, *scores.get(id as usize)?)));
                if let Some((id, score)) = known.or((end == start + 1).then_some((self.unknown, unknown_score)))
                    && best[start].0 + score > best[end].0
                {
                    best[end] = (best[start].0 + score, start, id);
                }
            }
        }
        let mut pieces = Vec::new();
        let mut end = bounds.len() - 1;
        while end > 0 {
            let (_, start, id) = best[end];
            pieces.push(id);
            end = start;
        }
        pieces.reverse();
        pieces.dedup_by(|next, previous| *next == self.unknown && *previous == self.unknown);
        pieces
    }
}
