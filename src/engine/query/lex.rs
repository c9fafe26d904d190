//! A query's text to words, phrases and operators.

use std::ops::Range;

use crate::analysis::{Analyser, find, is_listed, is_quote, is_space, listed};

/// Deeper parentheses are punctuation, which bounds the parser's recursion.
const DEEPEST: usize = 8;

/// Where a clause's words must stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Anywhere,
    Title,
    Abstract,
    Author,
    Keyword,
    /// In the field that has this column.
    Field(usize),
    /// The words name years. They hold for a paper whose year, in this column, is among them, or that says them.
    Years(usize),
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

/// The name before a colon and the text after it. In "Title: Subtitle" there is none, unless a space may follow.
pub fn labelled(text: &str, spaced: bool) -> Option<(&str, &str)> {
    let colon = text.bytes().take(64).position(|byte| byte == b':')?;
    let value = if spaced { text[colon + 1..].trim_ascii_start() } else { &text[colon + 1..] };
    Some((&text[..colon], value)).filter(|_| value.starts_with(|c| !is_space(c)))
}

/// The scope that `text` opens with, and the text after its colon. `fields` are the names of the columns.
pub fn scope<'a>(text: &'a str, fields: &[String], spaced: bool) -> Option<(Scope, &'a str)> {
    let (name, value) = labelled(text, spaced)?;
    let plain = |byte: u8| if byte == b' ' || byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
    let is = |known: &str| name.bytes().map(plain).eq(known.bytes().map(plain));
    let column = |known: &str| fields.iter().position(|field| field == known);
    let (scope, column) = match () {
        () if is("title") => (Scope::Title, None),
        () if is("abstract") => (Scope::Abstract, None),
        () if is("author") || is("authors") => (Scope::Author, column("authors")),
        () if is("keyword") || is("keywords") => (Scope::Keyword, column("keywords")),
        () if is("editor")
            && let Some(editors) = column("editors") =>
        {
            (Scope::Field(editors), None)
        }
        () => (Scope::Field(fields.iter().position(|field| is(field))?), None),
    };
    // `keyword:="sea ice"` asks for that keyword, and not for those that have the words.
    Some(value.strip_prefix('=').map_or((scope, value), |value| (column.map_or(scope, Scope::Field), value)))
}

/// Where a word ends. A closing parenthesis ends it only inside a group, and unless the word has opened one: "SE(3)".
fn word_length(text: &str, in_group: bool) -> usize {
    if let Some(operator) = listed("AND( OR( NOT(").find(|operator| text.starts_with(operator)) {
        return operator.len() - 1;
    }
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
        let scoped = scope(rest, fields, operators);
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
            let is_in_word = text[..start].ends_with(|c: char| c.is_ascii_alphanumeric())
                && lexemes.last().is_none_or(|last| last.symbol == Symbol::Word);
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
            Symbol::Not => scope(rest, fields, false).is_some(),
            Symbol::Bar => lexemes.last().is_some_and(|last| !last.is_plain()),
            _ => true,
        };
        if operators || is_of_scope {
            lexemes.push(lexeme);
        }
    }
    lexemes
}
