//! Word lists and patterns, written so that they stay short to read.

/// Whether `word` is in a list of words written with spaces between them.
pub fn listed(list: &str, word: &str) -> bool {
    !word.is_empty() && list.split(' ').any(|entry| entry == word)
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
