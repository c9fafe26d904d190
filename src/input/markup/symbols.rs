//! The Unicode for TeX's symbols, accents and scripts.

use crate::input::words::list;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

type Lookup = LazyLock<FxHashMap<&'static str, &'static str>>;

fn pairs(list: &'static str) -> FxHashMap<&'static str, &'static str> {
    let words: Vec<_> = list.split(' ').collect();
    words.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect()
}

/// Also finds the variants `\textmu`, `\upmu` and `\varOmega`.
pub fn symbol(command: &str) -> Option<&'static str> {
    static TABLE: Lookup = LazyLock::new(|| pairs(list("tex-symbols")));
    ["", "text", "up", "var"].iter().find_map(|prefix| TABLE.get(command.strip_prefix(prefix)?).copied())
}

pub fn letter(command: &str) -> Option<&'static str> {
    static TABLE: Lookup = LazyLock::new(|| pairs(list("tex-letters")));
    TABLE.get(command).copied()
}

pub fn accent(command: &str) -> Option<&'static str> {
    static TABLE: Lookup = LazyLock::new(|| pairs(list("tex-accents")));
    TABLE.get(command).copied()
}

/// `text` with a combining mark on its first character.
pub fn accented(text: &str, mark: &str) -> String {
    let mut characters = text.chars();
    let Some(first) = characters.next() else { return String::new() };
    // TeX puts accents on a dotless i, and Unicode on the usual one.
    let base = if first == 'ı' { 'i' } else { first };
    std::iter::once(base).chain(mark.chars()).nfc().chain(characters).collect()
}

/// The double-struck form of the usual number sets. Others would need fonts that few readers have.
pub fn blackboard(text: &str) -> String {
    mapped(text, "CHNPQRZ", "ℂℍℕℙℚℝℤ").filter(|_| text.len() == 1).unwrap_or_else(|| text.to_owned())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Script {
    Super,
    Sub,
}

/// `text` raised or lowered: in Unicode's small forms if it has them all, else after a `^` or `_`.
pub fn scripted(text: &str, script: Script) -> String {
    let text = text.trim();
    let (sign, from, to) = match script {
        Script::Super => (
            '^',
            "0123456789+-−=()abcdefghijklmnoprstuvwxyzT⊤∘*⋆′'†®™",
            "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵀ°**′'†®™",
        ),
        Script::Sub => ('_', "0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"),
    };
    // A word in small letters is hard to read, and a search would see it glued to its base.
    let has_word = text.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 2);
    mapped(text, from, to).filter(|_| !has_word).unwrap_or_else(|| format!("{sign}{}", bracketed(text)))
}

fn mapped(text: &str, from: &str, to: &str) -> Option<String> {
    text.chars().map(|c| to.chars().nth(from.chars().position(|other| other == c)?)).collect()
}

/// `text` as one term of a formula: in brackets unless it is one already.
pub fn bracketed(text: &str) -> String {
    let text = text.trim();
    let is_enclosed = text.starts_with('(') && text.find(')') == Some(text.len() - 1);
    if is_enclosed || !text.contains([' ', '+', '-', '−', '/', '·', '×', ',', '=', '±']) {
        text.to_owned()
    } else {
        format!("({text})")
    }
}
