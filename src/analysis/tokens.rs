//! Splits text into folded words that remember where they stood.

use std::ops::Range;

use super::fold::{Class, class, fold, greek_name};
use super::{Analyser, is_ideograph, is_in_word, scripts, signs};

/// Longer runs of letters are cut into words of this many bytes, which bounds every key in the index.
const LONGEST_WORD: usize = 64;

/// How a word is attached to the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// Two parts of one written word: "few-shot", "GPT4", "SE(3)", "学习".
    Glued,
    Spaced,
    /// Punctuation stands between them, or this is the first word.
    Broken,
}

/// One word's place in the original text and in [`Tokens`].
#[derive(Clone, Debug)]
pub(crate) struct Token {
    /// Byte offsets in the original text.
    pub span: Range<usize>,
    pub link: Link,
    word: Range<usize>,
}

/// The words of one text. Reusing it for another text saves the allocations.
#[derive(Default)]
pub(crate) struct Tokens {
    /// The text in lower case, which serves for the plain words, and after it the words that needed more folding.
    words: String,
    pub list: Vec<Token>,
}

impl Tokens {
    /// The folded form of the word numbered `at`, or nothing past the end.
    #[cfg_attr(optimize_attribute, optimize(speed))]
    pub fn word(&self, at: usize) -> &str {
        self.list.get(at).and_then(|token| self.words.get(token.word.clone())).unwrap_or_default()
    }

    /// Its bytes, for comparing.
    #[inline(always)]
    pub fn bytes(&self, at: usize) -> &[u8] {
        self.list.get(at).and_then(|token| self.words.as_bytes().get(token.word.clone())).unwrap_or_default()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        (0..self.list.len()).map(|at| self.word(at))
    }

    /// The words as a query looks for them, each with its link and its token's number. With `bigrams`, a run of
    /// ideographs becomes its overlapping twos.
    pub fn query_words(&self, bigrams: bool) -> Vec<(String, Link, usize)> {
        let continues = |at: usize| {
            let is_glued = self.list.get(at).is_some_and(|token| token.link == Link::Glued);
            bigrams && is_glued && is_ideograph(self.word(at - 1)) && is_ideograph(self.word(at))
        };
        let mut words = Vec::new();
        for (at, token) in self.list.iter().enumerate() {
            let (next, link) = if continues(at + 1) { (self.word(at + 1), Link::Broken) } else { ("", token.link) };
            if !next.is_empty() || !continues(at) {
                words.push(([self.word(at), next].concat(), link, at));
            }
        }
        words
    }

    /// Replaces the words with those of `text`.
    pub fn read(&mut self, analyser: &Analyser, text: &str) {
        self.words.clear();
        self.words.push_str(text);
        self.words.make_ascii_lowercase();
        self.list.clear();
        let mut cursor = Cursor { analyser, text, at: 0 };
        let mut link = Link::Broken;
        loop {
            (cursor.at, link) = self.read_plain(text.len(), cursor.at, link);
            let Some(first) = cursor.peek() else { return };
            let (start, word_start) = (cursor.at, self.words.len());
            let sign = signs::name(first.folded, analyser.is_english()).filter(|_| analyser.is_current());
            match first.class {
                Class::Digit if cursor.is_at_joint() => cursor.take(&first, &mut self.words),
                Class::Letter | Class::Digit => read_word(&mut cursor, &mut self.words),
                Class::Greek => read_greek(&mut cursor, &mut self.words),
                Class::Ideograph => cursor.take(&first, &mut self.words),
                _ if link == Link::Glued && cursor.skip("++") => self.words.push_str("++"),
                _ if let Some(name) = sign => {
                    cursor.at += first.bytes;
                    self.words.push_str(name);
                }
                _ if let Some(command) = cursor.take_command() => match signs::command(&command) {
                    Some(word) => self.words.push_str(word),
                    None => continue,
                },
                _ => {
                    cursor.at += first.bytes;
                    link = link_after(link, &first, &cursor);
                    continue;
                }
            }
            self.list.push(Token { span: start..cursor.at, link, word: word_start..self.words.len() });
            cursor.skip_possessive();
            link = Link::Glued;
        }
    }

    /// Takes words of ASCII letters for as long as a space follows each. They are most of any text, and cutting a
    /// page's snippets is mostly this loop.
    #[inline(never)]
    #[cfg_attr(optimize_attribute, optimize(speed))]
    fn read_plain(&mut self, length: usize, mut start: usize, mut link: Link) -> (usize, Link) {
        let rest = self.words.as_bytes().get(start..length).unwrap_or_default();
        for (at, &byte) in (start..length).zip(rest) {
            if byte.wrapping_sub(b'a') < 26 {
                continue;
            }
            if byte != b' ' || at - start > LONGEST_WORD {
                break;
            }
            if at > start {
                self.list.push(Token { span: start..at, link, word: start..at });
            }
            link = if at > start || link == Link::Glued { Link::Spaced } else { link };
            start = at + 1;
        }
        (start, link)
    }
}

/// What remains of `link` once the separator `sign` has been passed.
fn link_after(link: Link, sign: &Char, rest: &Cursor) -> Link {
    match sign.class {
        Class::Space if link == Link::Glued => Link::Spaced,
        Class::Space | Class::Ignored | Class::Apostrophe => link,
        Class::Hyphen if link == Link::Glued => link,
        _ if matches!(sign.folded, '$' | '{' | '}' | '^') && rest.analyser.is_current() => link,
        _ if sign.folded == '(' && link == Link::Glued && rest.next_is(Class::Digit) => link,
        _ if sign.folded == ')' && rest.next_is(Class::Hyphen) => link,
        _ => Link::Broken,
    }
}

/// Letters and digits. A number after three or more letters is a word of its own, so "GPT4" meets "GPT 4".
fn read_word(cursor: &mut Cursor, words: &mut String) {
    let start = words.len();
    let mut letters = 0;
    loop {
        // ASCII letters need no decoding or folding.
        let room = LONGEST_WORD.saturating_sub(words.len() - start);
        let run = cursor.rest().bytes().take(room).take_while(u8::is_ascii_alphabetic).count();
        let before = words.len();
        words.push_str(cursor.rest().get(..run).unwrap_or_default());
        words[before..].make_ascii_lowercase();
        cursor.at += run;
        letters += run;
        let Some(next) = cursor.peek().filter(|next| next.folded != ' ' && run < room) else { return };
        let length = words.len() - start;
        let after_digit = length > 0 && words.as_bytes()[words.len() - 1].is_ascii_digit();
        let after = Cursor { at: cursor.at + next.bytes, ..*cursor };
        match next.class {
            Class::Letter => letters += 1,
            Class::Digit if letters >= 3 || (after_digit && next.is_raised()) => return,
            Class::Digit => letters = 0,
            Class::Ignored => {
                cursor.at += next.bytes;
                continue;
            }
            _ => match next.folded {
                '.' if after_digit && after.next_is(Class::Digit) => {}
                ',' if after_digit && after.run_of(u8::is_ascii_digit) == 3 => {
                    cursor.at += next.bytes;
                    continue;
                }
                // Initials, as in "i.i.d.", make one word.
                '.' if letters == 1 && after.run_of(u8::is_ascii_alphabetic) == 1 => {
                    cursor.at += next.bytes;
                    letters = 0;
                    continue;
                }
                '+' if length == 1 && letters == 1 && cursor.skip("++") => return words.push_str("++"),
                '#' if length == 1 && letters == 1 => return cursor.take(&next, words),
                // "A*" is a name, and "a*b" a product.
                '*' if length == 1
                    && letters == 1
                    && cursor.analyser.is_current()
                    && !after.rest().starts_with(is_in_word) =>
                {
                    return cursor.take(&next, words);
                }
                _ => return,
            },
        }
        cursor.take(&next, words);
    }
}

/// A Greek word stays Greek; a lone letter is a symbol, and is spelt out.
fn read_greek(cursor: &mut Cursor, words: &mut String) {
    let start = words.len();
    while let Some(next) = cursor.peek().filter(|_| words.len() - start < LONGEST_WORD) {
        match next.class {
            Class::Greek => cursor.take(&next, words),
            Class::Ignored => cursor.at += next.bytes,
            _ => break,
        }
    }
    if words.len() - start == 'α'.len_utf8() {
        let name = words.pop().map_or("", greek_name);
        words.push_str(name);
    }
}

struct Char {
    written: char,
    folded: char,
    expansion: &'static str,
    class: Class,
    bytes: usize,
}

impl Char {
    fn is_raised(&self) -> bool {
        matches!(self.written, '¹' | '²' | '³' | '⁰'..='⁹')
    }
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    analyser: &'a Analyser,
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn peek(&self) -> Option<Char> {
        let mut rest = self.rest().chars();
        let written = rest.next()?;
        let ((mut folded, mut expansion), mut taken) = (fold(written), 0);
        if self.analyser.is_version_1() {
            if matches!(written, '\u{900}'..='\u{DFF}' | '\u{FE70}'..='\u{FEFC}') {
                (folded, expansion) = (written, "");
            }
        } else if folded >= '\u{600}' {
            (folded, taken) = scripts::unify(self.analyser, folded, rest.as_str());
        }
        Some(Char { written, folded, expansion, class: class(folded), bytes: written.len_utf8() + taken })
    }

    fn next_is(&self, class: Class) -> bool {
        self.peek().is_some_and(|next| next.class == class)
    }

    /// How many of the next four bytes pass `test` in a row.
    fn run_of(&self, test: fn(&u8) -> bool) -> usize {
        self.rest().bytes().take(4).take_while(test).count()
    }

    fn take(&mut self, next: &Char, words: &mut String) {
        words.push(next.folded);
        words.push_str(next.expansion);
        self.at += next.bytes;
    }

    fn skip(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    /// How many ASCII letters, up to three, stand right before.
    fn letters_before(&self) -> usize {
        self.text.as_bytes()[..self.at].iter().rev().take(3).take_while(|byte| byte.is_ascii_alphabetic()).count()
    }

    /// Whether the "2" of "sim2real" is next.
    fn is_at_joint(&self) -> bool {
        let mut after = *self;
        self.analyser.is_current()
            && after.skip("2")
            && after.run_of(u8::is_ascii_alphabetic) > 1
            && self.letters_before() == 3
    }

    /// Takes a TeX command, and gives its name in lower case. The backslash of "input\output" opens none.
    fn take_command(&mut self) -> Option<String> {
        let rest = self.rest().strip_prefix('\\').filter(|_| self.analyser.is_current())?;
        let length = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let name = rest.get(..length)?.to_ascii_lowercase();
        let follows_word = self.letters_before() == 3
            && !self.text.as_bytes()[..self.at].iter().rev().take(12).any(|&byte| byte == b'\\');
        (length > 0 && !follows_word).then(|| {
            self.at += 1 + length;
            name
        })
    }

    fn skip_possessive(&mut self) {
        if self.rest().starts_with(' ') {
            return;
        }
        if let Some(sign) = self.peek().filter(|sign| sign.class == Class::Apostrophe) {
            let mut after = Cursor { at: self.at + sign.bytes, ..*self };
            if (after.skip("s") || after.skip("S")) && !after.next_is(Class::Letter) {
                *self = after;
            }
        }
    }
}
