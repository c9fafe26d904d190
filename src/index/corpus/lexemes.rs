//! Sorts the words of each term into forms and lexemes, and finds the words that papers write as names.
//!
//! Endings alone cannot tell whether "aimed" belongs to "aim" or to "AIME". How the collection writes them can.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::{Corpus, Field, TermId, WordId};
use crate::analysis::inflection::{root, singular};
use crate::format::forms::{IMPLIED, Inflection};
use crate::format::keys;
use crate::index::english;

/// Rarer forms of a term share the last number.
const MOST_FORMS: usize = IMPLIED.trailing_zeros() as usize;

/// How often a word is written, and how.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub all: u32,
    pub as_acronym: u32,
    with_capital_s: u32,
    /// Where a capital is no matter of course, as it is in a title or at the start of a sentence.
    in_the_open: u32,
    with_capital: u32,
}

impl Usage {
    pub fn is_proper_name(&self) -> bool {
        4 * self.with_capital > 3 * self.in_the_open
    }
}

pub struct Lexemes {
    /// For each term, its words in the order of the alphabet.
    pub words: Vec<Vec<WordId>>,
    /// For each word.
    pub usage: Vec<Usage>,
    inflections: Vec<Inflection>,
}

/// A word with its plural and its British spelling.
struct Form {
    singular: String,
    words: Vec<WordId>,
    count: u32,
    as_acronym: u32,
}

impl Lexemes {
    pub fn find(corpus: &Corpus) -> Self {
        let mut usage = vec![Usage::default(); corpus.words.list.len()];
        for word in corpus.papers.iter().flatten() {
            let (usage, style) = (&mut usage[word.word as usize], word.style);
            let is_open =
                word.field == Field::Author || (word.field == Field::Abstract && !word.opens && !style.follows_stop());
            usage.all += 1;
            usage.as_acronym += u32::from(style.is_acronym());
            usage.with_capital_s += u32::from(style.ends_in_capital_s());
            usage.in_the_open += u32::from(is_open);
            usage.with_capital += u32::from(is_open && style.opens_in_capital());
        }
        let mut words = vec![Vec::new(); corpus.terms.list.len()];
        (0..usage.len() as WordId).for_each(|word| words[corpus.term_of(word) as usize].push(word));
        words.par_iter_mut().for_each(|words| words.sort_by_key(|&word| corpus.word(word)));
        let families = words.par_iter().filter(|words| words.len() > 1 && corpus.analyser.inflects());
        let mut inflections = vec![Inflection::default(); usage.len()];
        for (word, inflection) in families.flat_map_iter(|words| sort(corpus, &usage, words)).collect::<Vec<_>>() {
            inflections[word as usize] = inflection;
        }
        Self { words, usage, inflections }
    }

    pub fn inflection(&self, word: WordId) -> Inflection {
        self.inflections[word as usize]
    }

    /// The form that a word of this term counts as, though no paper need write it so: "finetuned" for "fine-tuned".
    pub fn form_of(&self, corpus: &Corpus, term: TermId, text: &str) -> Option<u8> {
        let words = &self.words[term as usize];
        if words.is_empty() || !corpus.analyser.inflects() {
            return Some(0);
        }
        let inflected = || words.iter().copied().find(|&word| root(corpus.word(word)) == root(text));
        Some(self.inflection(corpus.words.find(text).or_else(inflected)?).form)
    }
}

fn sort(corpus: &Corpus, usage: &[Usage], words: &[WordId]) -> Vec<(WordId, Inflection)> {
    let mut forms: Vec<Form> = Vec::new();
    for &word in words {
        let (text, usage) = (corpus.word(word).trim_start_matches(keys::KEYWORD), usage[word as usize]);
        let stays = 2 * usage.with_capital_s > usage.all && !english::is_word(text);
        let singular = if stays { text.to_uppercase() } else { singular(text) };
        let at = forms.iter().position(|form| form.singular == singular).unwrap_or_else(|| {
            forms.push(Form { singular, words: Vec::new(), count: 0, as_acronym: 0 });
            forms.len() - 1
        });
        forms[at].words.push(word);
        forms[at].count += usage.all;
        forms[at].as_acronym += usage.as_acronym;
    }
    forms.sort_by_key(|form| Reverse(form.count));
    let lexeme = |own: &Form| head(corpus, &forms, own).min(MOST_FORMS - 1) as u8;
    let inflected = |(at, form): (usize, &Form)| {
        let inflection = Inflection { form: at.min(MOST_FORMS - 1) as u8, lexeme: lexeme(form) };
        form.words.iter().map(|&word| (word, inflection)).collect::<Vec<_>>()
    };
    forms.iter().enumerate().flat_map(inflected).collect()
}

/// The number of the form that stands for the lexeme of `own`.
///
/// A word without an ending stands for itself, and so does an acronym: "CLIP" has no "clipping". One with an ending goes
/// with the bare word of its root. Of "unit" and "unite", "united" takes the one with an "e", if English has that.
fn head(corpus: &Corpus, forms: &[Form], own: &Form) -> usize {
    let is_acronym = |form: &Form| 2 * form.as_acronym > form.count;
    let text = |form: &Form| corpus.word(form.words[0]).trim_start_matches(keys::KEYWORD);
    let kin: Vec<(usize, &Form)> = forms
        .iter()
        .enumerate()
        .filter(|(_, form)| {
            std::ptr::eq(*form, own) || (!is_acronym(form) && !is_acronym(own) && root(text(form)) == root(text(own)))
        })
        .collect();
    // "focuses" is left as "focuse" when its "s" goes.
    let has_ending = |form: &Form| {
        form.singular.ends_with("ed")
            || form.singular.ends_with("ing")
            || form.words.iter().all(|&word| corpus.word(word).ends_with("es"))
    };
    let merit = |&&(at, form): &&(usize, &Form)| match has_ending(own) {
        true => (!has_ending(form), form.singular.ends_with('e') && english::is_word(&form.singular), Reverse(at)),
        false => (std::ptr::eq(form, own), false, Reverse(at)),
    };
    kin.iter().max_by_key(merit).map_or(0, |&(at, _)| at)
}
