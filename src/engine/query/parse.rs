//! A query's text to a Boolean tree of clauses. No text is a syntax error: what is not understood as syntax is words.
//!
//! From the tightest: `|`; `-` and `NOT`; `OR`; `AND` or a space. That is the order of Scopus and of web search.

use std::ops::Range;

use super::lex::{Lexeme, Scope, Symbol, labelled, lex};
use super::{filler, prose, years};
use crate::analysis::{Analyser, is_listed};

/// Bounds the work that any text can cause. Few abstracts are half as long.
const LONGEST_QUERY: usize = 6000;

/// A run of plain words, a phrase, or a scope's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub text: Range<usize>,
    pub scope: Scope,
    /// It stands under an exclusion or names years, and so is neither scored nor marked.
    pub negated: bool,
    pub quoted: bool,
}

#[derive(Debug)]
pub enum Node {
    /// The clause of this number.
    Clause(usize),
    Not(Box<Node>),
    All(Vec<Node>),
    Any(Vec<Node>),
}

/// One of the things that a query asks for side by side.
#[derive(Debug)]
pub struct Operand {
    pub node: Node,
    /// Its clauses, by number.
    pub clauses: Range<usize>,
    pub span: Range<usize>,
    /// With the `AND` that would be left hanging without it.
    pub joined: Range<usize>,
    /// Every hit must satisfy it. Plain words do not bind: papers with some of them follow those with all.
    pub binds: bool,
}

#[derive(Debug, Default)]
pub struct Query<'a> {
    pub text: &'a str,
    pub clauses: Vec<Clause>,
    pub operands: Vec<Operand>,
    pub is_prose: bool,
    /// Some of the text was taken for an operator or a phrase.
    pub has_operators: bool,
    /// Some of it was taken for any syntax, or for filler.
    pub has_syntax: bool,
    pub has_filler: bool,
    /// The names before a colon that are no field's.
    pub unknown_fields: Vec<Range<usize>>,
}

impl<'a> Query<'a> {
    /// `fields` are the names of the columns. A `literal` text is words and nothing else.
    pub fn parse(analyser: &Analyser, text: &'a str, fields: &[String], literal: bool) -> Self {
        let text = text.trim_ascii_start();
        let text = &text[..text.floor_char_boundary(LONGEST_QUERY)];
        let start = if literal { 0 } else { filler::end(analyser, text) };
        let mut lexemes = lex(analyser, text, start, fields, !literal);
        let is_prose = prose::is_prose(analyser, text, &lexemes);
        // A lone "OR" is operations research.
        if is_prose || !lexemes.iter().any(|lexeme| matches!(lexeme.symbol, Symbol::Word | Symbol::Phrase)) {
            lexemes = lex(analyser, text, start, fields, false);
        }
        if literal {
            lexemes =
                vec![Lexeme { symbol: Symbol::Word, span: 0..text.len(), text: 0..text.len(), scope: Scope::Anywhere }];
        }
        let has_operators = lexemes.iter().any(|lexeme| lexeme.symbol != Symbol::Word);
        if let Some(column) = fields.iter().position(|field| field.eq_ignore_ascii_case("year")).filter(|_| !is_prose) {
            join_years(text, &mut lexemes, column);
        }
        let has_syntax = !lexemes.iter().all(Lexeme::is_plain);
        let mut query = Self { text, is_prose, has_operators, has_syntax, has_filler: start > 0, ..Self::default() };
        for lexeme in lexemes.iter().filter(|lexeme| lexeme.is_plain() && !is_prose && !literal) {
            let is_name =
                |name: &str| name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
            let name = labelled(&text[lexeme.span.start..], false).map(|(name, _)| name).filter(|name| is_name(name));
            query.unknown_fields.extend(
                name.filter(|name| !is_listed("http https doi DOI arxiv arXiv", name))
                    .map(|name| lexeme.span.start..lexeme.span.start + name.len()),
            );
        }
        let mut parser = Parser { rest: &join_plain(&lexemes), clauses: Vec::new(), end: 0 };
        while !parser.rest.is_empty() {
            query.operands.append(&mut parser.operands(false));
        }
        query.clauses = parser.clauses;
        query
    }
}

/// Makes one lexeme of the plain words that name years.
fn join_years(text: &str, lexemes: &mut Vec<Lexeme>, column: usize) {
    let mut end = 0;
    for mut lexeme in std::mem::take(lexemes) {
        let start = lexeme.span.start;
        if start < end {
            continue;
        }
        if let Some((_, length)) = years::opening(&text[start..]).filter(|_| lexeme.is_plain()) {
            end = start + length;
            lexeme = Lexeme { symbol: Symbol::Phrase, span: start..end, text: start..end, scope: Scope::Years(column) };
        }
        lexemes.push(lexeme);
    }
}

/// Joins plain neighbours into one lexeme, so that their words can form pairs. An operator takes the one word next to
/// it, but an `OR` with several words on both sides takes them all: "graph pruning OR model compression".
fn join_plain(lexemes: &[Lexeme]) -> Vec<Lexeme> {
    let is = |at: usize, symbol| lexemes.get(at).is_some_and(|lexeme| lexeme.symbol == symbol);
    let is_plain = |at: usize| lexemes.get(at).is_some_and(Lexeme::is_plain);
    let takes_one = |at: usize| {
        let is_between_runs =
            [at.wrapping_sub(2), at.wrapping_sub(1), at.wrapping_add(1), at.wrapping_add(2)].into_iter().all(is_plain);
        is(at, Symbol::Bar) || (is(at, Symbol::Or) && !is_between_runs)
    };
    let mut joined: Vec<Lexeme> = Vec::new();
    for (at, lexeme) in lexemes.iter().enumerate() {
        let before = at.wrapping_sub(2);
        let is_apart = takes_one(at + 1) || takes_one(before) || is(before, Symbol::Not);
        match joined.last_mut() {
            Some(last) if last.is_plain() && lexeme.is_plain() && !is_apart => {
                (last.span.end, last.text.end) = (lexeme.span.end, lexeme.text.end);
            }
            _ => joined.push(lexeme.clone()),
        }
    }
    joined
}

struct Parser<'a> {
    rest: &'a [Lexeme],
    clauses: Vec<Clause>,
    /// Where the latest lexeme ended.
    end: usize,
}

impl Parser<'_> {
    fn take(&mut self, symbol: Symbol) -> bool {
        let Some((first, rest)) = self.rest.split_first().filter(|(first, _)| first.symbol == symbol) else {
            return false;
        };
        (self.end, self.rest) = (first.span.end, rest);
        true
    }

    /// Reads up to a closing parenthesis or the end. An operator that lacks an operand is passed over.
    fn operands(&mut self, negated: bool) -> Vec<Operand> {
        let (mut operands, mut follows_and) = (Vec::<Operand>::new(), None);
        while let Some(first) = self.rest.first().cloned() {
            if self.take(Symbol::Close) {
                break;
            }
            if self.take(Symbol::And) {
                follows_and = Some(first.span.start);
                if let [only] = &mut operands[..] {
                    only.joined.end = self.end;
                }
                continue;
            }
            let before = self.clauses.len();
            let Some(node) = self.alternatives(Symbol::Or, negated) else { continue };
            let is_plain = first.is_plain() && matches!(node, Node::Clause(_));
            if let Some(last) = operands.last_mut() {
                last.binds |= follows_and.is_some();
            }
            operands.push(Operand {
                node,
                clauses: before..self.clauses.len(),
                span: first.span.start..self.end,
                binds: follows_and.is_some() || !is_plain,
                joined: follows_and.take().unwrap_or(first.span.start)..self.end,
            });
        }
        operands
    }

    fn alternatives(&mut self, operator: Symbol, negated: bool) -> Option<Node> {
        let mut nodes = Vec::new();
        loop {
            nodes.extend(if operator == Symbol::Or { self.exclusion(negated) } else { self.atom(negated) });
            if !self.take(operator) {
                return if nodes.len() > 1 { Some(Node::Any(nodes)) } else { nodes.pop() };
            }
        }
    }

    fn exclusion(&mut self, negated: bool) -> Option<Node> {
        let mut excludes = false;
        while self.take(Symbol::Not) {
            excludes = true;
        }
        let node = self.alternatives(Symbol::Bar, negated || excludes)?;
        Some(if excludes { Node::Not(Box::new(node)) } else { node })
    }

    fn atom(&mut self, negated: bool) -> Option<Node> {
        if self.take(Symbol::Open) {
            let nodes: Vec<Node> = self.operands(negated).into_iter().map(|operand| operand.node).collect();
            return (!nodes.is_empty()).then_some(Node::All(nodes));
        }
        let Lexeme { text, scope, .. } = self.rest.first()?.clone();
        let quoted = self.take(Symbol::Phrase);
        (quoted || self.take(Symbol::Word)).then(|| {
            self.clauses.push(Clause { text, scope, negated: negated || matches!(scope, Scope::Years(_)), quoted });
            Node::Clause(self.clauses.len() - 1)
        })
    }
}
