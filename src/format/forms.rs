//! Which of a term's words each paper writes. A term is a stem, and ranks; its forms say who matches.
//!
//! A *form* is a word with its plural and its British spelling. A *lexeme* is a form with its other inflections:
//! "optimize", "optimized" and "optimizing", but not "optimizer". Both are numbered within their term, the commonest
//! form first.
//!
//! A term with several forms has an entry attached, whose first column is a byte string with `lexeme << 4 | form` for
//! each of its written words, and then sets of forms as numbers. A posting that is marked as a variant takes one set,
//! and a second for its title if it is in the title. Any other posting has the first form alone.
//!
//! A pair that binds a compound has the sets of its last term, where its papers differ in the lexeme: "high-performing"
//! is not "high-performance".

use super::bytes::{Reader, Write};
use super::keys;
use super::postings::Posting;
use super::table::Entry;

/// A bit for each form.
pub type FormSet = u16;
pub const ALL_FORMS: FormSet = FormSet::MAX;
pub const USUAL_FORM: FormSet = 1;
/// Of a pair: an acronym implies it. A variant posting in a list without sets has this.
pub const IMPLIED: FormSet = 1 << 15;

/// What one written word is within its term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inflection {
    pub form: u8,
    pub lexeme: u8,
}

pub fn write(term: &str, words: &[Inflection], sets: &[FormSet]) -> Entry {
    let mut column = Vec::new();
    column.bytes(&words.iter().map(|word| word.lexeme << 4 | word.form).collect::<Vec<_>>());
    sets.iter().for_each(|&set| column.number(set.into()));
    Entry { key: [term, keys::FORMS].concat(), columns: [column, Vec::new(), Vec::new()] }
}

pub struct Forms<'a> {
    words: &'a [u8],
    sets: Reader<'a>,
}

impl<'a> Forms<'a> {
    /// From the attached entry's column, which is empty for a term of one form.
    pub fn read(column: &'a [u8]) -> Self {
        let mut sets = Reader(column);
        Self { words: sets.bytes().unwrap_or_default(), sets }
    }

    pub fn has_sets(&self) -> bool {
        !self.sets.0.is_empty()
    }

    /// Of the written word numbered `at`.
    pub fn inflection(&self, at: usize) -> Inflection {
        let byte = self.words.get(at).copied().unwrap_or(0);
        Inflection { form: byte & 15, lexeme: byte >> 4 }
    }

    /// All forms of a lexeme.
    pub fn of_lexeme(&self, lexeme: u8) -> FormSet {
        let own = self.words.iter().filter(|&&byte| byte >> 4 == lexeme);
        own.fold(FormSet::from(self.words.is_empty()), |set, byte| set | 1 << (byte & 15))
    }

    /// The forms that the next posting's paper has, and those that its title has.
    #[inline(always)]
    pub fn next(&mut self, posting: Posting) -> [FormSet; 2] {
        let mut read =
            || if posting.is_variant() { self.sets.number().map_or(IMPLIED, |set| set as FormSet) } else { USUAL_FORM };
        [read(), if posting.in_title() { read() } else { 0 }]
    }
}
