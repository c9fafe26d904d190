//! Finds a query's words in a paper's text.

mod prefilter;
mod snippet;

use std::sync::Arc;

use self::prefilter::Prefilter;
use self::snippet::Found;
use super::answer::{Hit, Marks, Match, StoredPaper};
use super::query::clause::ResolvedClause;
use super::query::lex::Scope;
use crate::analysis::{Analyser, Link, Tokens, listed};
use crate::format::forms::ALL_FORMS;
use crate::format::keys;
use crate::format::record::Record;
use crate::format::term::Note;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// A word as written, whole or in two parts.
    Word,
    /// The beginning of a word.
    Prefix,
    /// Terms in a row, between spaces.
    Terms,
}

struct Pattern {
    text: String,
    shape: Shape,
    /// Which word of the query it stands for.
    word: u8,
    /// A stop word is marked only beside another marked one.
    stop: bool,
    scope: Scope,
}

pub struct Highlighter {
    analyser: Arc<Analyser>,
    /// For each byte, the patterns that begin with it.
    by_initial: Vec<Vec<Pattern>>,
    prefilter: Prefilter,
    tokens: Tokens,
    /// A bit for each word of the query that has been found.
    seen: u64,
}

impl Highlighter {
    fn blank(analyser: &Arc<Analyser>) -> Self {
        Self {
            analyser: analyser.clone(),
            by_initial: Vec::new(),
            prefilter: Prefilter::new(),
            tokens: Tokens::default(),
            seen: 0,
        }
    }

    pub fn new(analyser: &Arc<Analyser>, clauses: &[ResolvedClause]) -> Self {
        let mut highlighter = Self::blank(analyser);
        let shown = clauses
            .iter()
            .filter(|clause| (clause.is_text() || clause.parsed.scope == Scope::Keyword) && !clause.parsed.negated);
        let words = shown.flat_map(|clause| {
            clause.words.iter().filter(|word| word.count > 0).map(|word| (word, clause.parsed.scope))
        });
        let only_stop_words = words.clone().all(|(word, _)| word.stop);
        for (at, (word, scope)) in words.enumerate() {
            let stop = !only_stop_words && (word.stop || (word.is_prefix && word.text.len() == 1 && at > 0));
            let mut add = |text: String, shape| {
                let text = text.strip_prefix(keys::KEYWORD).map_or(text.clone(), String::from);
                highlighter.add(Pattern { text, shape, word: at as u8, stop, scope });
            };
            if word.is_prefix {
                add(word.text.clone(), Shape::Prefix);
            }
            for (rank, list) in word.lists.iter().enumerate() {
                let (key, is_pair) = (list.term.key(), list.term.key().bytes().any(|byte| byte == b' '));
                // A person's papers have the name among their authors, and not in their text.
                if list.weight == 0 {
                    continue;
                }
                // The prefix covers the completions, all but the other forms of the likeliest.
                if rank > 2 && word.is_prefix && !is_pair && list.term.whole_key() == key && key.starts_with(&word.text)
                {
                    continue;
                }
                // A pair is marked through its words, unless the query has them as one.
                if !is_pair || rank == 0 {
                    let shape = if is_pair { Shape::Terms } else { Shape::Word };
                    // Other words of the stem are marked only where no paper has the word itself.
                    let (forms, shown) = (list.term.forms(), if word.is_held() { list.holding } else { ALL_FORMS });
                    for (at, text) in list.term.written().into_iter().enumerate() {
                        if is_pair || shown >> forms.inflection(at).form & 1 != 0 {
                            add(text, shape);
                        }
                    }
                }
                list.term.notes(Note::OtherForm).into_iter().for_each(|text| add(text, Shape::Terms));
            }
        }
        highlighter
    }

    /// Marks the given terms.
    pub fn of_terms(analyser: &Arc<Analyser>, terms: Vec<String>) -> Self {
        let mut highlighter = Self::blank(analyser);
        highlighter.add_terms(terms);
        highlighter
    }

    pub fn add_terms(&mut self, terms: Vec<String>) {
        for (at, text) in terms.into_iter().enumerate() {
            self.add(Pattern { text, shape: Shape::Terms, word: at as u8, stop: false, scope: Scope::Anywhere });
        }
    }

    fn add(&mut self, pattern: Pattern) {
        let Some(&initial) = pattern.text.as_bytes().first() else { return };
        self.prefilter.add(pattern.text.as_bytes());
        self.by_initial.resize_with(256, Vec::new);
        self.by_initial[usize::from(initial)].push(pattern);
    }

    /// How many tokens from `at` on the pattern covers.
    fn covers(&self, pattern: &Pattern, at: usize) -> usize {
        let word = self.tokens.word(at);
        match pattern.shape {
            Shape::Prefix => word.starts_with(&pattern.text).into(),
            Shape::Word => match pattern.text.strip_prefix(word) {
                Some("") => 1,
                Some(rest) if self.tokens.list.get(at + 1).is_some_and(|next| next.link != Link::Broken) => {
                    let next = self.tokens.word(at + 1);
                    let is_inflected =
                        || self.analyser.term(&[word, next].concat()) == self.analyser.term(&pattern.text);
                    2 * usize::from(
                        next == rest || (rest.len() > 2 && next.get(..3) == rest.get(..3) && is_inflected()),
                    )
                }
                _ => 0,
            },
            Shape::Terms => {
                // Stemming is dear, and changes no more than a stem's last letter. Several such beginnings in a row do
                // not meet by chance, so only a lone term is put to the test.
                let mut count = 0;
                for term in listed(&pattern.text) {
                    let stable = term.len() - usize::from(term.len() > 3);
                    if !self.tokens.bytes(at + count).starts_with(&term.as_bytes()[..stable]) {
                        return 0;
                    }
                    count += 1;
                }
                if count > 1 || word == pattern.text || self.analyser.term(word) == pattern.text { count } else { 0 }
            }
        }
    }

    /// The matching tokens of `text`, in order.
    pub fn find(&mut self, text: &str, field: Scope) -> Vec<Found> {
        let mut found = Vec::new();
        if !self.by_initial.is_empty() {
            for stretch in self.prefilter.stretches(text.as_bytes()) {
                self.tokens.read(&self.analyser, text.get(stretch.clone()).unwrap_or_default());
                self.find_among_tokens(stretch.start, field, &mut found);
            }
        }
        found.iter().for_each(|found| self.seen |= 1 << (found.word % 64));
        found
    }

    #[cfg_attr(optimize_attribute, optimize(speed))]
    fn find_among_tokens(&self, offset: usize, field: Scope, all: &mut Vec<Found>) {
        let mut found: Vec<(usize, &Pattern)> = Vec::new();
        for at in 0..self.tokens.list.len() {
            let word = self.tokens.bytes(at);
            for pattern in word.first().map_or(&[][..], |&initial| &self.by_initial[usize::from(initial)]) {
                let differs = matches!((word, pattern.text.as_bytes()), ([_, one, ..], [_, other, ..]) if one != other);
                if differs || (pattern.scope != Scope::Anywhere && pattern.scope != field) {
                    continue;
                }
                let first_new = found.last().map_or(0, |&(last, _)| last + 1).max(at);
                found.extend((first_new..at + self.covers(pattern, at)).map(|token| (token, pattern)));
            }
        }
        let touches = |at: usize, other: usize| {
            found.get(other).is_some_and(|&(token, pattern)| !pattern.stop && token.abs_diff(found[at].0) == 1)
        };
        let kept =
            (0..found.len()).filter(|&at| !found[at].1.stop || touches(at, at.wrapping_sub(1)) || touches(at, at + 1));
        for (token, pattern) in kept.map(|at| found[at]) {
            let span = self.tokens.list.get(token).map(|token| offset + token.span.start..offset + token.span.end);
            all.extend(span.map(|span| Found { span, word: pattern.word }));
        }
    }

    pub fn marks(&mut self, text: &str, field: Scope) -> Marks {
        snippet::marks(text, 0..text.len(), 0, &self.find(text, field))
    }

    /// A paper with its title marked and its snippet cut.
    pub fn hit(&mut self, paper: StoredPaper, score: u32, matched: Match) -> Hit {
        let (Record { title, abstract_text, keywords, .. }, mut keyword_marks) = (&*paper.0, Vec::new());
        self.seen = 0;
        let title_marks = self.marks(title, Scope::Title);
        let (snippet, in_text) = (snippet::cut(abstract_text, &self.find(abstract_text, Scope::Abstract)), self.seen);
        keywords.iter().for_each(|keyword| keyword_marks.push(self.marks(keyword, Scope::Keyword)));
        if self.seen == in_text {
            keyword_marks.clear();
        }
        Hit { paper, score, matched, title_marks, keyword_marks, snippet, shared: None, near: Vec::new() }
    }
}
