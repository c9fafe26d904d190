//! What the analyser knows of English.

pub const STOP_WORDS: &str = "a an and any are as at be been being but by can could did do does for from had has have \
    how if in into is it its may of on or our should so such than that the their them then there these they this \
    those to via was we were what when where which while who why will with would";

/// Further stop words of a request or a paragraph. Abstracts seldom have some of them, so IDF would overrate those.
pub const PROSE_STOP_WORDS: &str = "i me my am im you your he she his her us about like also anything anyone something \
    some want wish please interested looking eg ie etc";

pub const NUMERALS: &str = "zero one two three four five six seven eight nine";

pub fn stem(word: &str) -> String {
    let mut stem = super::porter2::stem(word);
    // The stemmer keeps an "s" with no vowel before it, which would part "GNNs" from "GNN", and "GPUs" from "GPU".
    let is_acronym =
        |root: &str| !root.bytes().rev().skip(usize::from(root.len() > 2)).any(|byte| b"aeiouy".contains(&byte));
    if stem.len() == word.len() && stem.strip_suffix('s').is_some_and(|root| is_acronym(root) && root != "plu") {
        stem.pop();
    }
    stem
}

/// The word without a regular inflection's ending. Unlike a stem, this survives a typo in the word.
pub fn uninflected(word: &str) -> &str {
    let root = super::listed("ing ed s").find_map(|ending| word.strip_suffix(ending));
    root.filter(|root| root.len() >= 5).unwrap_or(word)
}
