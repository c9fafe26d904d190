//! A name or a value as words, each with the classes that `lexicon.txt` gives it.

use crate::input::schema::words_of;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

macro_rules! classes {
    ($($(#[$doc:meta])* $class:ident),*) => {
        #[derive(Clone, Copy)]
        #[allow(dead_code, reason = "a word of the class `About` only needs to be known")]
        pub enum Class { $($(#[$doc])* $class),* }
        const CLASS_NAMES: &[&str] = &[$(stringify!($class)),*];
    };
}

classes! {
    Yes, No, Accepted, Rejected, Withdrawn, Waitlisted, Pending, Award, Publish, Consent, Decision, Status, Final,
    /// "Selected", "confirmed": a yes, but no sign of a committee.
    Chosen,
    /// A kind of presentation.
    Presented,
    /// How far a publication has come.
    Stage,
    /// "Confidential", which means the same in any column.
    Secret,
    /// "Private", "draft", which do not.
    Hidden,
    /// A name that may be a status, or a place.
    State,
    /// Where a paper would be shown: the programme, the website.
    Outlet,
    /// A name that tells of one reviewer's view.
    Opinion,
    /// The paper itself.
    Subject,
    /// A name for what goes with a decision: its date, its reason.
    Aside,
    /// A name for another matter: a payment, a recording.
    Other,
    /// Changes the meaning of no name.
    About,
    /// Changes the meaning of no name and no value.
    Filler,
    Number,
    /// Part of the word is not in the lexicon.
    Unknown
}

const LONGEST_PHRASE: usize = 3;
const LONGEST_UNSPACED: usize = 16;

static LEXICON: LazyLock<FxHashMap<String, u32>> = LazyLock::new(|| {
    let mut lexicon = FxHashMap::default();
    for (class, entries) in include_str!("lexicon.txt").lines().filter_map(|line| line.split_once(' ')) {
        let Some(class) = CLASS_NAMES.iter().position(|name| name.eq_ignore_ascii_case(class)) else { continue };
        folded(entries).split(' ').for_each(|entry| *lexicon.entry(entry.to_owned()).or_default() |= 1 << class);
    }
    lexicon
});

/// Without accents, and with ticks and crosses as the words that they stand for.
fn folded(text: &str) -> String {
    let plain = text.nfkd().filter(|&c| !is_combining_mark(c)).nfc().map(|c| match c {
        '✓' | '✔' | '√' | '☑' | '✅' | '○' | '◯' | '〇' | '◎' | '⭕' => " y ".into(),
        '✗' | '✘' | '✕' | '✖' | '×' | '❌' | '☐' | '☒' | '🚫' => " n ".into(),
        'ı' => "i".into(),
        c => String::from(c),
    });
    plain.collect()
}

/// Thai, Chinese, Japanese and Korean run words together.
fn is_unspaced(c: char) -> bool {
    c >= '\u{e00}'
}

/// The classes of each word or phrase, as bits.
pub struct Words(Vec<u32>);

impl Words {
    pub fn of_value(text: &str) -> Self {
        Self::of(text, |_| 0)
    }

    /// A long word that the lexicon lacks may be a compound, such as "Annahmestatus".
    pub fn of_name(text: &str) -> Self {
        Self::of(text, |word| {
            let starts = word.char_indices().map(|(at, _)| at);
            let parts = starts.flat_map(|at| (at + 5..=word.len()).filter_map(move |end| word.get(at..end)));
            parts.take(2000).filter_map(|part| LEXICON.get(part)).fold(0, |all, classes| all | classes)
        })
    }

    fn of(text: &str, guess: fn(&str) -> u32) -> Self {
        let mut pieces = Vec::new();
        for word in words_of(&folded(text)) {
            let letters: Vec<_> = word.chars().collect();
            pieces.extend(letters.chunk_by(|&a, &b| !is_unspaced(a) && !is_unspaced(b)).map(String::from_iter));
        }
        let (mut rest, mut words) = (&pieces[..], Vec::new());
        while let Some(first) = rest.first() {
            let (joint, most) =
                if first.starts_with(is_unspaced) { ("", LONGEST_UNSPACED) } else { ("_", LONGEST_PHRASE) };
            let known = (1..=most.min(rest.len())).rev().find_map(|n| Some((n, *LEXICON.get(&rest[..n].join(joint))?)));
            let (length, classes) = match known {
                // A 0 or a 1 answers a question only if it stands alone.
                _ if first.starts_with(|c: char| c.is_ascii_digit()) && (pieces.len() > 1 || known.is_none()) => {
                    (1, 1 << Class::Number as u32)
                }
                Some(known) => known,
                None => (1, guess(first) | 1 << Class::Unknown as u32),
            };
            words.push(classes);
            rest = &rest[length..];
        }
        Self(words)
    }

    /// How many words are of any of the classes.
    pub fn count(&self, classes: &[Class]) -> usize {
        let wanted = classes.iter().fold(0, |all, &class| all | 1 << class as u32);
        self.0.iter().filter(|&&word| word & wanted != 0).count()
    }

    pub fn has(&self, classes: &[Class]) -> bool {
        self.count(classes) > 0
    }

    pub fn are_all(&self, classes: &[Class]) -> bool {
        self.count(classes) == self.len()
    }

    pub fn are_known(&self) -> bool {
        !self.has(&[Class::Unknown])
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_lexicon_has_a_class_and_every_entry_can_be_found() {
        for line in include_str!("lexicon.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (class, entries) = line.split_once(' ').unwrap();
            let class = CLASS_NAMES.iter().position(|name| name.eq_ignore_ascii_case(class)).expect(line);
            for entry in entries.split(' ') {
                assert!(matches!(Words::of_value(entry).0[..], [word] if word >> class & 1 == 1), "{entry}");
            }
        }
    }
}
