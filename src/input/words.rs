//! Lists of words, written as one text so that they stay short to read.

/// Whether `word` is in a list of words written with spaces between them.
pub fn listed(list: &str, word: &str) -> bool {
    !word.is_empty() && list.split(' ').any(|entry| entry == word)
}
