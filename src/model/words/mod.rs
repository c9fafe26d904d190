//! General word lists. `NOTICE` names their sources and licences.
//!
//! Beyond English and Chinese, the words are those of the model's own tokenizer, which does not say what language a
//! word is in. So naming a language brings all words in its script.

use flate2::read::GzDecoder;
use regex::Regex;

use crate::analysis::{is_ideograph, is_listed, languages};
use crate::error::Error;
use crate::index::language_model::{GeneralWord, WordLists};

/// A tokenizer for English alone has a few hundred Chinese characters, and a multilingual one many thousand pieces.
const PIECES_OF_A_KNOWN_LANGUAGE: usize = 2000;
/// A tokenizer's word is taken to be as rare as most words of the Chinese list.
const COST_OF_A_PIECE: u8 = 20;
/// Between spaces, a shorter piece is mostly the beginning of words.
const SHORTEST_PIECE: usize = 4;

const SCRIPTS: [(&str, &str); 15] = [
    (
        r"\p{Latin}",
        "af ca cs cy da de eo es et eu fi fr ga gl hr hu id is it lt lv ms nl no pl pt ro sk sl sq sv sw tl tr vi",
    ),
    (r"\p{Han}", "zh ja"),
    (r"\p{Hiragana}\p{Katakana}ー", "ja"),
    (r"\p{Hangul}", "ko"),
    (r"\p{Cyrillic}", "be bg kk ky mk mn ru sr uk"),
    (r"\p{Arabic}", "ar fa ur"),
    (r"\p{Devanagari}", "hi mr ne"),
    (r"\p{Greek}", "el"),
    (r"\p{Hebrew}", "he"),
    (r"\p{Thai}", "th"),
    (r"\p{Bengali}", "bn"),
    (r"\p{Tamil}", "ta"),
    (r"\p{Telugu}", "te"),
    (r"\p{Armenian}", "hy"),
    (r"\p{Georgian}", "ka"),
];

fn unzip(bytes: &[u8]) -> String {
    std::io::read_to_string(GzDecoder::new(bytes)).expect("the list is gzipped UTF-8")
}

/// Each line has a cost, and then the words of that cost.
fn chinese() -> Vec<GeneralWord> {
    let list = unzip(include_bytes!("chinese.txt.gz"));
    let lines = list.lines().filter_map(|line| line.split_once(' '));
    let words = lines.flat_map(|(cost, words)| words.split(' ').map(move |text| (text, cost)));
    words.map(|(text, cost)| GeneralWord { text: text.into(), cost: cost.parse().expect("a cost") }).collect()
}

fn scripts(code: &str) -> String {
    SCRIPTS.iter().filter(|(_, codes)| is_listed(codes, code)).map(|(script, _)| *script).collect()
}

/// The languages whose words a model with these `pieces` is asked about.
pub(super) fn languages(pieces: &[(String, bool)], own: &str, named: Option<&[String]>) -> Result<Vec<String>, Error> {
    let is_multilingual = pieces.iter().filter(|(piece, _)| is_ideograph(piece)).count() >= PIECES_OF_A_KNOWN_LANGUAGE;
    let is_served = |code: &String| code == "en" || is_multilingual && !scripts(code).is_empty();
    if let Some(tag) = named.into_iter().flatten().find(|tag| !is_served(&languages::code(tag))) {
        let remedy = match scripts(&languages::code(tag)).is_empty() {
            true => format!("Give some of: en {}", SCRIPTS.map(|(_, codes)| codes).join(" ").replacen(" ja", "", 1)),
            false => "That takes a multilingual --model, such as paraphrase-multilingual-MiniLM-L12-v2".into(),
        };
        return Err(Error::Invalid(format!("[search] query_languages has {tag:?}. {remedy}")));
    }
    let others = named.map_or_else(|| vec!["zh".into(), "en".into()], <[String]>::to_vec);
    let codes = others.iter().map(String::as_str).chain([own]).map(languages::code);
    Ok(codes.filter(is_served).collect())
}

/// `pieces` are the tokenizer's, each with whether it begins a word.
pub(super) fn lists(pieces: &[(String, bool)], codes: &[String]) -> WordLists {
    let mut lists = WordLists::default();
    if codes.iter().any(|code| code == "en") {
        lists.english = unzip(include_bytes!("english.txt.gz")).lines().map(String::from).collect();
    }
    if codes.iter().any(|code| code == "zh") {
        lists.foreign = chinese();
    }
    // An empty class is no pattern, and wants no pieces.
    if let Ok(script) = Regex::new(&format!("^[{}]+$", codes.iter().map(|code| scripts(code)).collect::<String>())) {
        let is_word = |(piece, begins): &&(String, bool)| {
            script.is_match(piece) && (is_ideograph(piece) || *begins && piece.chars().count() >= SHORTEST_PIECE)
        };
        let words = pieces.iter().filter(is_word);
        lists.foreign.extend(words.map(|(piece, _)| GeneralWord { text: piece.clone(), cost: COST_OF_A_PIECE }));
    }
    lists
}
