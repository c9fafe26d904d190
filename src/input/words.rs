//! Word lists and patterns, written so that they stay short to read.

use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// A list of `words.toml`.
pub fn list(name: &str) -> &'static str {
    static LISTS: LazyLock<FxHashMap<String, String>> =
        LazyLock::new(|| toml::from_str(include_str!("words.toml")).unwrap());
    &LISTS[name]
}

/// Whether `word` is in a list of words written with spaces between them.
pub fn listed(list: &str, word: &str) -> bool {
    !word.is_empty() && list.as_bytes().split(|&byte| byte == b' ').any(|entry| entry == word.as_bytes())
}

/// Whether `text` contains any entry of such a list.
pub fn contains_any(text: &str, list: &str) -> bool {
    list.split(' ').any(|entry| text.contains(entry))
}

/// A regular expression that is written in the source, and compiled when it is first used.
macro_rules! pattern {
    ($source:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).unwrap());
        &*COMPILED
    }};
}
pub(super) use pattern;

/// Long lists are counted in full and displayed up to this many entries.
const SHOWN: usize = 20;

/// "1 paper", "5,352 papers".
pub fn counted(count: usize, noun: &str) -> String {
    let mut digits = count.to_string();
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first entries of a list, and how many more there are.
pub fn some_of(entries: &[impl ToString], separator: &str) -> String {
    let shown = entries.iter().take(SHOWN).map(ToString::to_string).collect::<Vec<_>>().join(separator);
    match entries.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown}{separator}and {more} more"),
    }
}
