//! The papers as numbered words: tokenised once, for all that the build computes from them.

pub mod acronyms;
pub mod compounds;
pub mod lexemes;
mod style;

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::style::Style;
use crate::analysis::names::{self, transliterate};
use crate::analysis::{Analyser, Link, Tokens, is_ideograph, is_listed};
use crate::format::keys;
use crate::paper::Paper;

/// With fewer papers that say a word, those whose subject has it are welcome.
const MANY_PAPERS: usize = 20;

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
    /// The same of a field such as the area, until [`Corpus::sift_subjects`] has dropped it or made it a facet's.
    Subject,
    /// An author's or a keyword's word once more, in the namespace that `author:` or `keyword:` asks.
    Scoped,
}

impl Field {
    /// Whether it is what the paper says of itself.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Title | Self::Abstract | Self::Keyword)
    }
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
    /// The words that some paper writes in CamelCase, each with one of its later parts. No paper need have that alone.
    pub humps: BTreeSet<(WordId, WordId)>,
    term_of: Vec<TermId>,
    stop: Vec<bool>,
}

impl Corpus {
    /// `facets` gives the values of the searchable fields of the paper with a number, those that name its subject apart.
    pub fn new(papers: &[Paper], analyser: Arc<Analyser>, facets: &(dyn Fn(usize) -> [Vec<String>; 2] + Sync)) -> Self {
        // Batches of a fixed size, merged in order, number the words alike on any number of threads.
        const BATCH: usize = 512;
        let batch =
            |(number, papers): (usize, &[Paper])| tokenise(&analyser, papers, &|at| facets(number * BATCH + at));
        let batches: Vec<_> = papers.par_chunks(BATCH).enumerate().map(batch).collect();
        let (mut words, mut all) = (Names::default(), Vec::with_capacity(papers.len()));
        let mut humps = BTreeSet::new();
        for (names, mut batch, own_humps) in batches {
            let numbers: Vec<WordId> = names.list.iter().map(|name| words.number(name)).collect();
            batch.iter_mut().flatten().for_each(|occurrence| occurrence.word = numbers[occurrence.word as usize]);
            all.append(&mut batch);
            humps.extend(own_humps.into_iter().map(|[word, part]| (numbers[word as usize], numbers[part as usize])));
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
        let mut corpus = Self { analyser, papers: all, words, terms, humps, term_of, stop };
        corpus.sift_subjects();
        corpus
    }

    /// Drops the words of subjects that many papers say themselves. A reader who types "generative", or excludes it,
    /// means those papers and not the whole area of generative models.
    fn sift_subjects(&mut self) {
        let mut papers = vec![(0, usize::MAX); self.terms.list.len()];
        for (doc, paper) in self.papers.iter().enumerate() {
            for word in paper.iter().filter(|word| word.field.is_text()) {
                let (count, last) = &mut papers[self.term_of[word.word as usize] as usize];
                *count += usize::from(std::mem::replace(last, doc) != doc);
            }
        }
        for paper in &mut self.papers {
            let mut follows_gap = false;
            paper.retain_mut(|word| {
                let is_dropped =
                    word.field == Field::Subject && papers[self.term_of[word.word as usize] as usize].0 >= MANY_PAPERS;
                if std::mem::replace(&mut follows_gap, is_dropped) {
                    (word.link, word.opens) = (Link::Broken, true);
                }
                if word.field == Field::Subject {
                    word.field = Field::Facet;
                }
                !is_dropped
            });
        }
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

/// The pieces of a name as they are typed without their apostrophes, hyphens or spaces: "ofarrel", "vanderweyde".
pub fn run_together(analyser: &Analyser, name: &str) -> Vec<String> {
    const CAPITAL_PARTICLES: &str = "al da de del della di dos du el la le mac mc san st ten ter van von";
    let parts = names::parts(analyser, name, false);
    let is_particle =
        |part: &String| is_listed(CAPITAL_PARTICLES, part) || name.split(' ').any(|written| written == part);
    let has_capitals = name.contains(char::is_uppercase);
    let family = (1..parts.len().saturating_sub(1))
        .find(|&at| has_capitals && is_particle(&parts[at]))
        .map(|at| parts[at..].join(" "));
    let pieces = parts
        .iter()
        .cloned()
        .chain(family)
        .filter(|part| part.contains(' ') && !names::is_initial(part) && !is_ideograph(part));
    pieces.map(|part| part.replace(' ', "")).collect()
}

fn tokenise(
    analyser: &Analyser,
    papers: &[Paper],
    facets: &dyn Fn(usize) -> [Vec<String>; 2],
) -> (Names, Vec<Vec<Occurrence>>, Vec<[WordId; 2]>) {
    let (mut names, mut tokens, mut humps) = (Names::default(), Tokens::default(), Vec::new());
    let mut occurrences_of = |(at, paper): (usize, &Paper)| {
        let mut occurrences = Vec::with_capacity(paper.abstract_text.len() / 6 + 16);
        let respelt = paper.authors.iter().map(|name| transliterate(name)).filter(|name| !paper.authors.contains(name));
        let (authors, [facets, subjects]): (Vec<String>, _) = (
            paper
                .authors
                .iter()
                .cloned()
                .chain(respelt)
                .chain(paper.authors.iter().flat_map(|name| run_together(analyser, name)))
                .collect(),
            facets(at),
        );
        let fields = [
            (std::slice::from_ref(&paper.title), Field::Title, ""),
            (std::slice::from_ref(&paper.abstract_text), Field::Abstract, ""),
            (&paper.keywords[..], Field::Keyword, ""),
            (&authors[..], Field::Author, ""),
            (&facets[..], Field::Facet, ""),
            (&subjects[..], Field::Subject, ""),
            (&paper.keywords[..], Field::Scoped, keys::KEYWORD),
            (&authors[..], Field::Scoped, keys::AUTHOR),
        ];
        for (texts, field, namespace) in fields {
            for text in texts {
                tokens.read(analyser, text);
                let shouts = !text.contains(char::is_lowercase);
                for (at, (token, word)) in tokens.list.iter().zip(tokens.words()).enumerate() {
                    let word = if namespace.is_empty() {
                        names.number(word)
                    } else {
                        names.number(&[namespace, word].concat())
                    };
                    let style = Style::of(
                        text,
                        &token.span,
                        tokens.list.get(at.wrapping_sub(1)).map(|before| &before.span),
                        shouts,
                    );
                    if style.has_capitals() && field.is_text() {
                        let parts = style::later_parts(&text[token.span.clone()]);
                        humps.extend(parts.into_iter().map(|part| [word, names.number(&part.to_ascii_lowercase())]));
                    }
                    occurrences.push(Occurrence { word, field, link: token.link, opens: at == 0, style });
                }
            }
        }
        occurrences.shrink_to_fit();
        occurrences
    };
    let batch = papers.iter().enumerate().map(&mut occurrences_of).collect();
    (names, batch, humps)
}
