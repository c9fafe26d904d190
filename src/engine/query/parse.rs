//! A query's text to clauses. No text is a syntax error: what is not understood as syntax is words.

use std::ops::Range;

use crate::analysis::{Link, Tokens, is_ideograph};

/// A query of more words than this is text to be matched by relevance, not a list of demands.
const MOST_WORDS_OF_A_SHORT_QUERY: usize = 6;
/// Bounds the work that any text can cause. A pasted abstract has found its neighbours long before.
const LONGEST_QUERY: usize = 2000;

/// Where a clause's words must stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Anywhere,
    Title,
    Author,
    Keyword,
    /// In the field that has this column.
    Field(usize),
}

/// A run of plain words, or one piece of syntax.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub text: Range<usize>,
    pub scope: Scope,
    pub negated: bool,
    pub quoted: bool,
    /// An alternative to the clause before.
    pub or: bool,
}

impl Clause {
    fn is_plain(&self) -> bool {
        self.scope == Scope::Anywhere && !self.negated && !self.quoted && !self.or
    }
}

#[derive(Debug)]
pub struct Query<'a> {
    pub text: &'a str,
    pub clauses: Vec<Clause>,
    pub long: bool,
}

impl<'a> Query<'a> {
    /// `fields` are the names that may stand before a colon, besides `title`, `author` and `keyword`.
    pub fn parse(text: &'a str, fields: &[String]) -> Self {
        let text = text.trim_ascii_start();
        let text = &text[..text.floor_char_boundary(LONGEST_QUERY)];
        let mut clauses = clauses(text, fields);
        let demands = |clause: &&Clause| clause.scope == Scope::Anywhere && !clause.negated;
        let halves: usize = clauses
            .iter()
            .filter(demands)
            .filter(|clause| !clause.or)
            .map(|clause| half_words(&text[clause.text.clone()]))
            .sum();
        let mut required = clauses.iter().filter(demands);
        let is_one_phrase = required.next().is_some_and(|clause| clause.quoted) && required.next().is_none();
        let long = halves > 2 * MOST_WORDS_OF_A_SHORT_QUERY && !is_one_phrase;
        if long {
            for clause in clauses.iter_mut().filter(|clause| clause.scope == Scope::Anywhere) {
                (clause.negated, clause.or) = (false, false);
            }
        }
        Self { text, clauses: join_plain(clauses), long }
    }
}

/// Twice the number of written words. A compound is one word, and an ideograph half of one.
fn half_words(text: &str) -> usize {
    let tokens = Tokens::of(text);
    let halves = |(word, link)| if is_ideograph(word) { 1 } else { 2 * usize::from(link != Link::Glued) };
    tokens.words().zip(tokens.list.iter().map(|token| token.link)).map(halves).sum()
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '«' | '»' | '「' | '」' | '＂')
}

fn is_space(c: char) -> bool {
    matches!(c, '\0'..=' ' | '\u{A0}' | '\u{3000}')
}

/// The scope that `text` opens with, and the text after its colon. "Title: Subtitle" has none: a value follows at once.
fn scope<'a>(text: &'a str, fields: &[String]) -> Option<(Scope, &'a str)> {
    let colon = text.bytes().take(64).position(|byte| byte == b':')?;
    let (name, value) = (&text[..colon], &text[colon + 1..]);
    let plain = |byte: u8| if byte == b' ' || byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
    let is = |known: &str| name.bytes().map(plain).eq(known.bytes().map(plain));
    let scope = match () {
        () if is("title") => Scope::Title,
        () if is("author") || is("authors") => Scope::Author,
        () if is("keyword") || is("keywords") => Scope::Keyword,
        () => Scope::Field(fields.iter().position(|field| is(field))?),
    };
    value.starts_with(|c| !is_space(c)).then_some((scope, value))
}

fn clauses(text: &str, fields: &[String]) -> Vec<Clause> {
    let mut clauses: Vec<Clause> = Vec::new();
    let (mut rest, mut or, mut spaced) = (text, false, true);
    while let Some(first) = rest.chars().next() {
        if is_space(first) || first == '|' {
            or |= first == '|' && !clauses.is_empty();
            spaced |= first != '|';
            rest = &rest[first.len_utf8()..];
            continue;
        }
        let mut clause = Clause { text: 0..0, scope: Scope::Anywhere, negated: false, quoted: false, or };
        // In "-decision:oral|poster" the second value is read like the first.
        if let Some(before) = clauses.last().filter(|_| or) {
            clause.negated = before.negated;
            clause.scope = if spaced { Scope::Anywhere } else { before.scope };
        }
        if let Some(after) =
            rest.strip_prefix('-').filter(|after| spaced && after.starts_with(|c| !is_space(c) && c != '-'))
        {
            (clause.negated, rest) = (true, after);
        }
        if let Some((scope, value)) = scope(rest, fields) {
            (clause.scope, rest) = (scope, value);
        }
        // An opening quote with no closing one is punctuation.
        let inner = rest.strip_prefix(is_quote).unwrap_or(rest);
        let closing = inner.find(is_quote).filter(|_| inner.len() < rest.len());
        let end = closing.or_else(|| inner.find(|c| is_space(c) || is_quote(c) || c == '|')).unwrap_or(inner.len());
        let start = text.len() - inner.len();
        (clause.text, clause.quoted) = (start..start + end, closing.is_some());
        rest = &inner[end..];
        if clause.quoted {
            rest = rest.strip_prefix(is_quote).unwrap_or(rest);
        }
        if !Tokens::of(&inner[..end]).list.is_empty() {
            clauses.push(clause);
            or = false;
        }
        spaced = false;
    }
    clauses
}

/// Joins plain neighbours into one clause, so that their words can form pairs.
fn join_plain(clauses: Vec<Clause>) -> Vec<Clause> {
    let mut joined: Vec<Clause> = Vec::new();
    for (at, clause) in clauses.iter().enumerate() {
        let has_alternative = clauses.get(at + 1).is_some_and(|next| next.or);
        match joined.last_mut() {
            Some(last) if last.is_plain() && clause.is_plain() && !has_alternative => last.text.end = clause.text.end,
            _ => joined.push(clause.clone()),
        }
    }
    joined
}
