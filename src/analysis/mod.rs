//! Text to terms. Papers and queries pass through this one analyser.
//!
//! A *word* is a token as written, folded; a *term* is what the index files it under.

mod british;
pub mod distance;
mod fold;
#[cfg(test)]
mod tests;
mod tokens;

use rust_stemmers::{Algorithm, Stemmer};
pub(crate) use tokens::{Link, Tokens};

/// Words that say little by themselves. They are searchable, but weigh almost nothing and are never corrected to.
const STOP_WORDS: &str = "a an and any are as at be been being but by can could did do does for from had has have \
    how if in into is it its may of on or our should so such than that the their them then there these they this \
    those to via was we were what when where which while who why will with would";

/// The settings under which an index was built, and under which it must be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Analyser {
    pub stemming: bool,
}

impl Analyser {
    /// The term of a folded word.
    pub fn term(self, word: &str) -> String {
        let mut term = word.to_string();
        if word.len() < 3 || !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return term;
        }
        british::americanise(&mut term);
        if !self.stemming || is_stop_word(word) {
            return term;
        }
        let mut stem = Stemmer::create(Algorithm::English).stem(&term).into_owned();
        // The stemmer keeps an "s" with no vowel before it, which would part "GNNs" from "GNN", and "GPUs" from "GPU".
        let is_acronym =
            |root: &str| !root.bytes().rev().skip(usize::from(root.len() > 2)).any(|byte| b"aeiouy".contains(&byte));
        if stem.len() == term.len() && stem.strip_suffix('s').is_some_and(|root| is_acronym(root) && root != "plu") {
            stem.pop();
        }
        // "ones" must not vanish among the "on"s.
        if is_stop_word(&stem) { term } else { stem }
    }
}

/// The words of a list that has one space between them. For words this short it is several times faster than `split`.
pub(crate) fn listed(mut list: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = list.bytes().position(|byte| byte == b' ').unwrap_or(list.len());
        let word = list.get(..end).filter(|word| !word.is_empty());
        list = list.get(end + 1..).unwrap_or_default();
        word
    })
}

pub(crate) fn is_stop_word(word: &str) -> bool {
    word.len() <= 6 && listed(STOP_WORDS).any(|stop| stop == word)
}

/// Whether `word` is a character of a script without spaces. Those are searched as overlapping pairs.
pub(crate) fn is_ideograph(word: &str) -> bool {
    word.chars().next().is_some_and(|first| fold::class(first) == fold::Class::Ideograph)
}

/// Whether `word` is made of letters, and so can be misspelt.
pub(crate) fn is_alphabetic(word: &str) -> bool {
    word.chars().all(|c| matches!(fold::class(c), fold::Class::Letter | fold::Class::Greek))
}

/// The two words written as one, unless that would make one number of two.
pub(crate) fn closed_form(first: &str, second: &str) -> Option<String> {
    let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
    (!(is_digit(first.as_bytes().last()) && is_digit(second.as_bytes().first()))).then(|| [first, second].concat())
}
