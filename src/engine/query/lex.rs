//! A query's text to words, phrases and operators.

use std::ops::Range;

use crate::analysis::{Analyser, find, is_listed, is_quote, is_space};

/// Deeper parentheses are punctuation, which bounds the parser's recursion.
const DEEPEST: usize = 8;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Word,
    Phrase,
    Open,
    Close,
    And,
    Or,
    Bar,
    Not,
}

#[derive(Clone, Debug)]
pub struct Lexeme {
    pub symbol: Symbol,
    /// All of it, with its scope and its quotes.
    pub span: Range<usize>,
    /// Its words.
    pub text: Range<usize>,
    pub scope: Scope,
}

impl Lexeme {
    pub fn is_plain(&self) -> bool {
        self.symbol == Symbol::Word && self.scope == Scope::Anywhere
    }
}

/// The name before a colon and the text after it. "Title: Subtitle" has none: a value follows at once.
pub fn labelled(text: &str) -> Option<(&str, &str)> {
    let colon = text.bytes().take(64).position(|byte| byte == b':')?;
    Some((&text[..colon], &text[colon + 1..])).filter(|(_, value)| value.starts_with(|c| !is_space(c)))
}

/// The scope that `text` opens with, and the text after its colon. `fields` are the names of the columns.
pub fn scope<'a>(text: &'a str, fields: &[String]) -> Option<(Scope, &'a str)> {
    let (name, value) = labelled(text)?;
    let plain = |byte: u8| if byte == b' ' || byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
    let is = |known: &str| name.bytes().map(plain).eq(known.bytes().map(plain));
    let scope = match () {
        () if is("title") => Scope::Title,
        () if is("author") || is("authors") => Scope::Author,
        () if is("keyword") || is("keywords") => Scope::Keyword,
        () => Scope::Field(fields.iter().position(|field| is(field))?),
    };
    Some((scope, value))
}

/// Where a word ends. A closing parenthesis ends it only inside a group, and unless the word has opened one: "SE(3)".
fn word_length(text: &str, in_group: bool) -> usize {
    let mut open = 0;
    let ends = |c: char| {
        open += i32::from(c == '(') - i32::from(c == ')');
        is_space(c) || is_quote(c) || c == '|' || (in_group && open < 0)
    };
    text.find(ends).unwrap_or(text.len())
}

/// Splits the text from `start` on. Without `operators`, only a scope is syntax.
pub fn lex(analyser: &Analyser, text: &str, start: usize, fields: &[String], operators: bool) -> Vec<Lexeme> {
    // Parentheses group only where there is something to group. Elsewhere they explain an acronym.
    let groups = operators && ["|", "OR", "AND", "NOT", "-(", ":("].iter().any(|sign| find(text, sign).is_some());
    let (mut lexemes, mut scopes) = (Vec::<Lexeme>::new(), Vec::new());
    let (mut rest, mut spaced) = (text.get(start..).unwrap_or_default(), true);
    while let Some(first) = rest.chars().next() {
        let (start, after) = (text.len() - rest.len(), &rest[first.len_utf8()..]);
        if is_space(first) {
            (rest, spaced) = (after, true);
            continue;
        }
        let mut lexeme = Lexeme { symbol: Symbol::Word, span: 0..0, text: 0..0, scope: Scope::Anywhere };
        let follows_bar = lexemes.last().is_some_and(|last| last.symbol == Symbol::Bar);
        // In "decision:oral|poster" the second value is read like the first.
        lexeme.scope = match &lexemes[..] {
            [.., before, _] if follows_bar && !spaced => before.scope,
            _ => scopes.last().copied().unwrap_or(Scope::Anywhere),
        };
        let scoped = scope(rest, fields);
        let value = scoped.map_or(rest, |(_, value)| value);
        lexeme.scope = scoped.map_or(lexeme.scope, |(scope, _)| scope);
        if first == '|' {
            (lexeme.symbol, rest) = (Symbol::Bar, after);
        } else if first == '-' && spaced && !follows_bar && after.starts_with(|c| !is_space(c) && c != '-') {
            (lexeme.symbol, rest) = (Symbol::Not, after);
        } else if groups && value.starts_with('(') && scopes.len() < DEEPEST {
            scopes.push(lexeme.scope);
            (lexeme.symbol, rest) = (Symbol::Open, &value[1..]);
        } else if first == ')' && scopes.pop().is_some() {
            (lexeme.symbol, rest) = (Symbol::Close, after);
        } else {
            // An opening quote with no closing one is punctuation.
            let inner = value.strip_prefix(is_quote).unwrap_or(value);
            // The quote of `G"odel` or `12"` opens nothing.
            let is_in_word = text[..start].ends_with(|c: char| c.is_ascii_alphanumeric());
            let may_quote = inner.len() < value.len() && !is_in_word && (operators || lexeme.scope != Scope::Anywhere);
            let closing = inner.find(is_quote).filter(|_| may_quote);
            let (words, from) =
                (&inner[..closing.unwrap_or_else(|| word_length(inner, !scopes.is_empty()))], text.len() - inner.len());
            (lexeme.text, rest) = (from..from + words.len(), &inner[words.len()..]);
            if closing.is_some() {
                (lexeme.symbol, rest) = (Symbol::Phrase, rest.strip_prefix(is_quote).unwrap_or(rest));
            } else if operators && scoped.is_none() && is_listed("AND OR NOT", words) {
                lexeme.symbol = match words {
                    "AND" => Symbol::And,
                    "OR" => Symbol::Or,
                    _ => Symbol::Not,
                };
            }
            if analyser.tokens(words).list.is_empty() {
                // A dash before punctuation excludes nothing.
                lexemes.pop_if(|last| last.symbol == Symbol::Not && last.span.end == start);
                continue;
            }
        }
        spaced = lexeme.symbol == Symbol::Open;
        lexeme.span = start..text.len() - rest.len();
        let is_of_scope = match lexeme.symbol {
            Symbol::Not => scope(rest, fields).is_some(),
            Symbol::Bar => lexemes.last().is_some_and(|last| !last.is_plain()),
            _ => true,
        };
        if operators || is_of_scope {
            lexemes.push(lexeme);
        }
    }
    lexemes
}
