//! A text as its words and pairs of words, and how much each of them says in this collection.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::analysis::english::PROSE_STOP_WORDS;
use crate::analysis::{Analyser, Link, is_ideograph, is_listed};
use crate::format::bytes::{HASH_START, hash};
use crate::format::keys;
use crate::format::lexicon::Lexicon;
use crate::format::record::Record;

/// Bounds the work that any text can cause. Few abstracts are half as long.
const LONGEST_TEXT: usize = 6000;
/// What a word of a title or a keyword counts for, where one of an abstract counts once.
const HEADING: f32 = 3.0;
/// BM25's `k1`.
const SATURATION: f32 = 2.5;
/// The rarity of a word that is too rare to be listed, or that no paper has. It is asked for only where room is left.
const UNLISTED_RARITY: f32 = 0.5;

/// Texts, each with what a word in it counts for.
pub type Fields<'a> = Vec<(&'a str, f32)>;

pub fn fields_of_paper(paper: &Record) -> Fields<'_> {
    let title = (&*paper.title, if paper.title_derived { 0.0 } else { HEADING });
    let keywords = paper.keywords.iter().map(|keyword| (&**keyword, HEADING));
    [title, (&paper.abstract_text, 1.0)].into_iter().chain(keywords).collect()
}

/// The first line is taken for the title.
pub fn fields_of_text(text: &str) -> Fields<'_> {
    let (title, rest) = text.split_at(text.bytes().position(|byte| byte == b'\n').unwrap_or(0));
    vec![(title, HEADING), (rest, 1.0)]
}

/// Visits the key of each word that is no stop word and of each two in a row, with where it stands.
pub fn for_each(analyser: &Analyser, text: &str, visit: &mut impl FnMut(&str, Range<usize>)) {
    let tokens = analyser.tokens(&text[..text.floor_char_boundary(LONGEST_TEXT)]);
    let mut before: Option<(String, usize)> = None;
    for (token, word) in tokens.list.iter().zip(tokens.words()) {
        let first = before.take().filter(|_| token.link != Link::Broken);
        if analyser.is_stop_word(word) || (analyser.is_english() && is_listed(PROSE_STOP_WORDS, word)) {
            continue;
        }
        let term = analyser.term(word);
        if let Some((first, start)) = first {
            // Two ideographs are filed as one word.
            let is_one = is_ideograph(&first) && is_ideograph(word);
            let key = if is_one { first + word } else { keys::pair(analyser.numeral(&first), &term) };
            visit(&key, start..token.span.end);
        }
        if !is_ideograph(word) && word.len() > 1 && !word.bytes().all(|byte| byte.is_ascii_digit()) {
            visit(&term, token.span.clone());
        }
        before = Some((term, token.span.start));
    }
}

/// The square of IDF: a term is weighed once in the query and once in the paper.
pub fn rarity(papers: u32, of_all: u32) -> f32 {
    let odds = (of_all as f32 + 1.0) / (papers.min(of_all) as f32 + 0.5);
    // Libraries round `ln` each in their own way. Square roots are exact, and ln x is about 64 (x^(1/64) - 1).
    let idf = 64.0 * ((0..6).fold(odds, |root, _| root.sqrt()) - 1.0);
    idf * idf
}

pub struct Term {
    pub key: String,
    /// About how many papers have it, if the lexicon says.
    pub papers: Option<u32>,
    /// What it is expected to be worth before its list is here.
    pub rarity: f32,
}

/// Terms by their numbers, each with a weight.
pub type Vector = Vec<(usize, f32)>;

/// Numbers the terms of a library in the order in which they are first met.
pub struct Terms {
    pub list: Vec<Term>,
    pub lexicon: Lexicon,
    /// By hash.
    numbers: BTreeMap<u32, usize>,
    papers: u32,
}

impl Terms {
    pub fn new(lexicon: Lexicon, papers: u32) -> Self {
        Self { list: Vec::new(), lexicon, numbers: BTreeMap::new(), papers }
    }

    pub fn find(&self, key: &str) -> Option<usize> {
        self.numbers.get(&hash(HASH_START, key.as_bytes())).copied()
    }

    /// Most pairs that the lexicon lacks are in no table either, and so get no number.
    fn number(&mut self, key: &str) -> Option<usize> {
        self.find(key).or_else(|| {
            let papers = self.lexicon.papers(key);
            papers.or((!is_pair(key)).then_some(0))?;
            let unlisted = if self.lexicon.rarest == 1 { 0.0 } else { UNLISTED_RARITY };
            let rarity = papers.map_or(unlisted, |papers| rarity(papers, self.papers));
            self.numbers.insert(hash(HASH_START, key.as_bytes()), self.list.len());
            self.list.push(Term { key: key.to_string(), papers, rarity });
            Some(self.list.len() - 1)
        })
    }

    /// Each term of the fields with its strength, from 0 towards 1.
    pub fn vector(&mut self, analyser: &Analyser, fields: &Fields) -> Vector {
        let mut vector = Vector::new();
        for &(text, count) in fields {
            for_each(analyser, text, &mut |key, _| {
                let Some(term) = self.number(key) else { return };
                match vector.iter_mut().find(|entry| entry.0 == term) {
                    Some(entry) => entry.1 += count,
                    None => vector.push((term, count)),
                }
            });
        }
        vector.iter_mut().for_each(|(_, count)| *count /= *count + SATURATION);
        vector
    }
}

pub fn is_pair(key: &str) -> bool {
    key.bytes().any(|byte| byte == b' ')
}
