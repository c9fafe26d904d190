//! How a word was written: what folding takes away, as far as acronyms, names and phrases care.

use std::ops::Range;

use crate::analysis::is_acronym;

#[derive(Clone, Copy, Debug)]
pub struct Style(u8);

impl Style {
    /// `before` is the word before it. In a text that `shouts`, with no small letter, capitals tell little.
    pub fn of(text: &str, span: &Range<usize>, before: Option<&Range<usize>>, shouts: bool) -> Self {
        let word = &text[span.clone()];
        let opens_in_capital = word.starts_with(char::is_uppercase);
        let follows_stop = before.is_some_and(|before| {
            let (last, between) = (&text[before.clone()], &text[before.end..span.start]);
            // "E. coli", "St. Louis" and "i.e. rain" end no sentence.
            let is_abbreviation =
                last.contains('.') || (last.len() <= 2 && between.starts_with('.') && !is_acronym(last));
            between.contains(['.', '?', '!']) && between.contains(char::is_whitespace) && !is_abbreviation
                || between.contains('。')
        });
        let bits = [
            word.bytes().filter(u8::is_ascii_uppercase).count() >= 2,
            text[..span.start].ends_with('('),
            text[span.end..].starts_with([')', ',', ';']),
            follows_stop,
            opens_in_capital,
            is_acronym(word) && (!shouts || word == text),
            word.ends_with('S') && !shouts,
        ];
        Self(bits.into_iter().rev().fold(0, |style, bit| style << 1 | u8::from(bit)))
    }

    pub fn has_capitals(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn opens_bracket(self) -> bool {
        self.0 & 2 != 0
    }

    pub fn is_bracketed(self) -> bool {
        self.0 & 6 == 6
    }

    pub fn follows_stop(self) -> bool {
        self.0 & 8 != 0
    }

    pub fn opens_in_capital(self) -> bool {
        self.0 & 16 != 0
    }

    pub fn is_acronym(self) -> bool {
        self.0 & 32 != 0
    }

    /// "TTS" is no plural, as "GNNs" is.
    pub fn ends_in_capital_s(self) -> bool {
        self.0 & 64 != 0
    }
}

/// The later parts of a name in CamelCase that are long enough to be words: "BERT" of "TideBERT".
pub fn later_parts(word: &str) -> Vec<&str> {
    let bytes = word.as_bytes();
    let opens = |&at: &usize| {
        let opens_word = bytes.get(at + 1..at + 3).is_some_and(|next| next.iter().all(u8::is_ascii_lowercase));
        bytes[at].is_ascii_uppercase() && (bytes[at - 1].is_ascii_lowercase() || (at > 1 && opens_word))
    };
    let cuts: Vec<usize> = (1..bytes.len()).filter(opens).chain([bytes.len()]).collect();
    let parts = cuts.array_windows().map(|&[start, end]| &word[start..end]);
    parts.filter(|part| part.len() >= 3 && part.bytes().all(|byte| byte.is_ascii_alphabetic())).collect()
}
