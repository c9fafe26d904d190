//! The papers as numbered words: tokenised once, for all that the build computes from them.

pub mod acronyms;
pub mod compounds;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::analysis::names::transliterate;
use crate::analysis::{Analyser, Link, Tokens};
use crate::format::keys;
use crate::paper::Paper;

pub type WordId = u32;
pub type TermId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Title,
    Abstract,
    Keyword,
    Author,
    /// A value of a field such as the venue. The paper holds its words, but they say nothing of its topic.
    Facet,
    /// An author's or a keyword's word once more, in the namespace that `author:` or `keyword:` asks.
    Scoped,
}

/// One word of one paper.
#[derive(Clone, Copy, Debug)]
pub struct Occurrence {
    pub word: WordId,
    pub field: Field,
    pub link: Link,
    /// The first word of a field, an author or a keyword: no phrase reaches across it.
    pub opens: bool,
    pub style: Style,
}

/// How a word was written, as far as acronyms care.
#[derive(Clone, Copy, Debug)]
pub struct Style(u8);

impl Style {
    fn of(text: &str, span: &std::ops::Range<usize>) -> Self {
        let capitals = text[span.clone()].bytes().filter(u8::is_ascii_uppercase).count() >= 2;
        let (after_bracket, before_end) =
            (text[..span.start].ends_with('('), text[span.end..].starts_with([')', ',', ';']));
        Self(u8::from(capitals) | u8::from(after_bracket) << 1 | u8::from(before_end) << 2)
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
}

/// Numbers strings in the order in which they are first met.
#[derive(Default)]
pub struct Names {
    pub list: Vec<String>,
    numbers: FxHashMap<String, u32>,
}

impl Names {
    pub fn number(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| {
            let number = self.list.len() as u32;
            self.numbers.insert(name.to_string(), number);
            self.list.push(name.to_string());
            number
        })
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }
}

pub struct Corpus {
    pub analyser: Arc<Analyser>,
    /// Each paper's words: title, abstract, keywords, authors, facets, then the scoped ones.
    pub papers: Vec<Vec<Occurrence>>,
    pub words: Names,
    pub terms: Names,
    term_of: Vec<TermId>,
    stop: Vec<bool>,
}

impl Corpus {
    /// `facets` gives the values of a paper's searchable fields.
    pub fn new(papers: &[Paper], analyser: Arc<Analyser>, facets: &(dyn Fn(&Paper) -> Vec<String> + Sync)) -> Self {
        // Batches of a fixed size, merged in order, number the words alike on any number of threads.
        let batches: Vec<_> = papers.par_chunks(512).map(|papers| tokenise(&analyser, papers, facets)).collect();
        let (mut words, mut all) = (Names::default(), Vec::with_capacity(papers.len()));
        for (names, mut batch) in batches {
            let numbers: Vec<WordId> = names.list.iter().map(|name| words.number(name)).collect();
            batch.iter_mut().flatten().for_each(|occurrence| occurrence.word = numbers[occurrence.word as usize]);
            all.append(&mut batch);
        }
        let term = |word: &String| match word.strip_prefix(keys::KEYWORD) {
            Some(word) => [keys::KEYWORD, &analyser.term(word)].concat(),
            None if word.starts_with(keys::AUTHOR) => word.clone(),
            None => analyser.term(word),
        };
        let keys: Vec<String> = words.list.par_iter().map(term).collect();
        let mut terms = Names::default();
        let term_of = keys.iter().map(|key| terms.number(key)).collect();
        let stop = terms.list.par_iter().map(|term| analyser.is_stop_word(term)).collect();
        Self { analyser, papers: all, words, terms, term_of, stop }
    }

    pub fn word(&self, word: WordId) -> &str {
        &self.words.list[word as usize]
    }

    pub fn key(&self, term: TermId) -> &str {
        &self.terms.list[term as usize]
    }

    pub fn term_of(&self, word: WordId) -> TermId {
        self.term_of[word as usize]
    }

    pub fn is_stop_word(&self, term: TermId) -> bool {
        self.stop.get(term as usize) == Some(&true)
    }
}

fn tokenise(
    analyser: &Analyser,
    papers: &[Paper],
    facets: &dyn Fn(&Paper) -> Vec<String>,
) -> (Names, Vec<Vec<Occurrence>>) {
    let (mut names, mut tokens) = (Names::default(), Tokens::default());
    let mut occurrences_of = |paper: &Paper| {
        let mut occurrences = Vec::with_capacity(paper.abstract_text.len() / 6 + 16);
        let respelt = paper.authors.iter().map(|name| transliterate(name)).filter(|name| !paper.authors.contains(name));
        let (authors, facets): (Vec<String>, _) =
            (paper.authors.iter().cloned().chain(respelt).collect(), facets(paper));
        let fields = [
            (std::slice::from_ref(&paper.title), Field::Title, ""),
            (std::slice::from_ref(&paper.abstract_text), Field::Abstract, ""),
            (&paper.keywords[..], Field::Keyword, ""),
            (&authors[..], Field::Author, ""),
            (&facets[..], Field::Facet, ""),
            (&paper.keywords[..], Field::Scoped, keys::KEYWORD),
            (&authors[..], Field::Scoped, keys::AUTHOR),
        ];
        for (texts, field, namespace) in fields {
            for text in texts {
                tokens.read(analyser, text);
                for (at, (token, word)) in tokens.list.iter().zip(tokens.words()).enumerate() {
                    let word = if namespace.is_empty() {
                        names.number(word)
                    } else {
                        names.number(&[namespace, word].concat())
                    };
                    occurrences.push(Occurrence {
                        word,
                        field,
                        link: token.link,
                        opens: at == 0,
                        style: Style::of(text, &token.span),
                    });
                }
            }
        }
        occurrences.shrink_to_fit();
        occurrences
    };
    let batch = papers.iter().map(&mut occurrences_of).collect();
    (names, batch)
}
