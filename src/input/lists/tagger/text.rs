//! Text, Markdown or HTML to tokens. The punctuation and markup between two words is kept as the second one's gap.

use super::{Model, bucket, hash};
use crate::input::words::pattern;
use std::ops::Range;

// The classes of words. An unknown word has one of the four from `UNKNOWN`, the last for the most like a name. Those
// from `CUES` on are the trainer's small groups, such as the months. The first six head what is beside the papers.
pub const NAME: u32 = 1;
pub const NAME_OR_WORD: u32 = 2;
pub const WORD: u32 = 3;
const UNKNOWN: u32 = 4;
const NOT_LATIN: u32 = 8;
pub const CUES: u32 = 12;
pub const ASIDES: u64 = 0b11_1111;

// The bits of a token's style.
const BOLD: u32 = 1;
const ITALIC: u32 = 2;
const QUOTED: u32 = 4;
const LINKED: u32 = 8;
pub const MARKED: u32 = BOLD | LINKED;
const ROUND: u32 = 16;
const SQUARE: u32 = 32;

const ADDRESS: (Kind, u32, u32) = (Kind::Address, 0, 0);
/// Stands in the plain text for the bracket that opened a link.
const GONE: &str = "\x1f";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Small,
    Capital,
    Name,
    MaybeName,
    Initial,
    Acronym,
    Wide,
    Year,
    Number,
    Address,
}

/// Punctuation, and letters for `B`old, `I`talics, a `L`ink's end, a `S`pan, a `W`rapped line, a new `P`aragraph or item.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    /// Its first two and last two marks, without spaces and repeats.
    code: u32,
    /// A bit for each ASCII character.
    pub marks: u128,
}

impl Gap {
    pub fn push(&mut self, mark: char) {
        self.marks |= 1 << if mark.is_ascii() { mark as u32 } else { 0 };
        if mark.is_ascii() && mark != ' ' && self.code & 0xff != mark as u32 {
            let kept =
                if self.code >> 24 == 0 { self.code << 8 } else { self.code & !0xffff | (self.code & 0xff) << 8 };
            self.code = kept | mark as u32;
        }
    }

    pub fn id(self) -> u32 {
        mix!(self.code, !self.has(" ") && self.code < 1 << 8)
    }

    pub fn has(self, marks: &str) -> bool {
        marks.bytes().any(|mark| self.marks >> mark & 1 == 1)
    }
}

#[derive(Default)]
pub struct Token<'a> {
    /// Where it is in the plain text.
    pub span: Range<usize>,
    /// The source from it to the end of its line.
    pub rest: &'a str,
    pub gap: Gap,
    pub style: u32,
    pub kind: Kind,
    pub class: u32,
    pub shape: u32,
}

pub struct Link<'a> {
    pub tokens: Range<usize>,
    /// The source of its text or picture, and of a `Label:` before it.
    pub label: &'a str,
    pub url: &'a str,
}

/// Where a bracket or an anchor opened.
#[derive(Clone, Copy, Default)]
struct Opening<'a> {
    token: usize,
    source: usize,
    plain: usize,
    url: &'a str,
}

#[derive(Default)]
pub struct Text<'a> {
    plain: String,
    pub tokens: Vec<Token<'a>>,
    pub links: Vec<Link<'a>>,
    /// The gap after the last token.
    pub end: Gap,
}

impl<'a> Text<'a> {
    /// A part of the text without its markup.
    pub fn plain(&self, span: Range<usize>) -> String {
        self.plain[span.start..span.end.min(self.plain.len())].replace(GONE, "")
    }

    fn add_token(&mut self, text: &str, rest: &'a str, style: u32, (kind, shape, class): (Kind, u32, u32)) {
        let (span, gap) = (self.plain.len()..self.plain.len() + text.len(), std::mem::take(&mut self.end));
        self.tokens.push(Token { span, rest, gap, style, kind, class, shape });
        self.plain.push_str(text);
    }

    /// Adds a link from `start` to `end` in a line. One without words, such as a badge, gets an empty token.
    fn add_link(&mut self, line: &'a str, start: Opening<'a>, end: usize) {
        if start.token == self.tokens.len() {
            self.add_token("", &line[end..], 0, ADDRESS);
        }
        let before = line[..start.source].trim_end_matches([' ', '*', '[', '<']);
        let name = before.strip_suffix([':', '：']).and_then(|name| name.rsplit([')', '/', '.', ',', '|']).next());
        let from = name
            .filter(|name| name.len() < 25)
            .map_or(start.source, |name| name.as_ptr().addr() - line.as_ptr().addr());
        self.links.push(Link { tokens: start.token..self.tokens.len(), label: &line[from..end], url: start.url });
    }

    /// Adds a line, up to where it has shown that many words in small letters and so is prose.
    pub fn push(&mut self, line: &'a str, mut small_words: usize, model: &Model) {
        append(&mut self.plain, line, false);
        let (mut at, mut style, mut open) = (0, 0, Vec::<Opening>::new());
        while let Some(first) = line[at..].chars().next().filter(|_| small_words > 0 && self.tokens.len() < 2000) {
            let (rest, (text, piece)) = (&line[at..], piece(&line[at..], first));
            let here = Opening { token: self.tokens.len(), source: at, plain: self.plain.len(), url: text };
            let (before, after) = (&line[..at], &rest[text.len()..]);
            let toggled = |bit: u32, is_on: bool| if is_on { style | bit } else { style & !bit };
            let opens_italics = || {
                before.chars().next_back().is_none_or(|c| " \n([\"“*_>".contains(c))
                    && !after.starts_with([' ', ','])
                    && after.contains(first)
            };
            let is_italics =
                || if style & ITALIC == 0 { opens_italics() } else { !after.starts_with(char::is_alphanumeric) };
            // The new style, the mark for the gap, and what the plain text shows.
            let (mark, shown);
            (style, mark, shown) = match (piece, text) {
                (Piece::Word | Piece::Address, _) => {
                    let word = if piece == Piece::Word { classify(text, model) } else { ADDRESS };
                    small_words -= usize::from(word.0 == Kind::Small);
                    self.add_token(text, rest, style, word);
                    if word == ADDRESS && !text.contains('@') && !after.starts_with(']') && !after.starts_with("</a") {
                        self.add_link(line, here, at);
                    }
                    (style, None, "")
                }
                (Piece::Tag("b" | "strong"), _) => (toggled(BOLD, !text.starts_with("</")), Some('B'), ""),
                (Piece::Tag("i" | "em"), _) => (toggled(ITALIC, !text.starts_with("</")), Some('I'), ""),
                (_, "**" | "__") => (toggled(BOLD, style & BOLD == 0 && !after.starts_with(' ')), Some('B'), ""),
                (_, "*" | "_") if is_italics() => (style ^ ITALIC, Some('I'), ""),
                (Piece::LinkStart(url), _) => {
                    open.push(Opening { url, ..here });
                    (style | SQUARE, Some('['), if first == '[' { text } else { "" })
                }
                (Piece::LinkEnd(url), _) if url.is_some() || !open.is_empty() => {
                    let start = open.pop().unwrap_or(Opening { plain: here.plain, ..Opening::default() });
                    if self.plain[start.plain..].starts_with('[') && url.is_some() {
                        self.plain.replace_range(start.plain..=start.plain, GONE);
                    }
                    self.add_link(line, Opening { url: url.unwrap_or(start.url), ..start }, at);
                    self.tokens[start.token..]
                        .iter_mut()
                        .for_each(|token| token.style = token.style & !SQUARE | LINKED);
                    (toggled(SQUARE, !open.is_empty()), Some('L'), "")
                }
                (_, "]") => (toggled(SQUARE, open.pop().is_some() && !open.is_empty()), Some(']'), text),
                (Piece::Tag("span" | "font" | "u" | "small"), _) => (style, Some('S'), ""),
                (Piece::Tag(name @ ("td" | "br")), _) => (style, Some(if name == "td" { '|' } else { '\n' }), " "),
                (Piece::Tag(_) | Piece::LinkEnd(_), _) => (style, None, ""),
                (Piece::Mark('\n'), _) => {
                    append(&mut self.plain, after, false);
                    (style, Some(' '), "")
                }
                (Piece::Mark(sign @ ('(' | ')')), _) => (toggled(ROUND, sign == '('), Some(sign), text),
                (Piece::Mark('"'), _) => (style ^ QUOTED, Some('"'), text),
                (Piece::Mark(sign), _) => {
                    (style, Some(sign), if text.len() == 2 { text.trim_start_matches('\\') } else { text })
                }
            };
            self.plain.push_str(shown);
            mark.into_iter().for_each(|mark| self.end.push(mark));
            at += text.len();
        }
    }
}

/// Chinese and Japanese, which are written without spaces.
pub fn is_wide(c: char) -> bool {
    matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
}

/// Goes on to a new line, as a reader would join it. Without `whole`, only what parts the two lines is added.
pub fn append(text: &mut String, line: &str, whole: bool) {
    let is_hyphenated = text.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphanumeric));
    let is_suspended = ["and ", "or ", "to "].iter().any(|word| line.starts_with(word));
    let is_joined = is_hyphenated && !is_suspended || text.ends_with(is_wide) && line.starts_with(is_wide);
    text.extend([
        if is_joined || text.is_empty() || text.ends_with(' ') { "" } else { " " },
        if whole { line } else { "" },
    ]);
}

#[derive(Clone, Copy, PartialEq)]
enum Piece<'a> {
    Word,
    /// On the web or for e-mail, or a DOI.
    Address,
    /// An HTML tag by its name, or without one whatever else is not shown as text.
    Tag(&'a str),
    /// A bracket, or an anchor with its address.
    LinkStart(&'a str),
    /// In Markdown, with its address.
    LinkEnd(Option<&'a str>),
    Mark(char),
}

/// What a text starts with.
fn piece(text: &str, first: char) -> (&str, Piece<'_>) {
    let special = pattern!(
        r#"(?x)^(?: (?:https?://|www\.|10\.[0-9]{4,9}/) (?:[!-~&&[^<>()\[\]|"*]]|\([!-~&&[^()]]*\))* (?:[a-zA-Z0-9/=_]|\([a-zA-Z0-9_]*\))
        | [a-zA-Z0-9._-]{1,64}@[a-zA-Z0-9-]+\.[a-z.]*[a-z]
        | (?:!\[[^\]]*\]|\]\ ?) \((?:[^()]|\([^()]*\))*\) | <sup>[^<a-z]*</sup> | </?[a-zA-Z][a-zA-Z0-9]*(?:\s[^<>]*)?/?>
        | &amp; | :[a-z_]{3,}[a-z0-9_]*: | \{:[^}]*\} | \*\* | __ | \n\s* | \\[*_\[\]|\#.-] | \\$ )"#
    );
    let is_letter = |(at, c): &(usize, char)| match c {
        '-' | '‐' | '\'' | '’' => text[at + c.len_utf8()..].starts_with(char::is_alphabetic),
        // TeX's accents, and combining ones.
        _ => {
            c.is_alphabetic()
                || matches!(c, '{' | '}' | '\u{300}'..='\u{36f}')
                || ["\\'", "\\\"", "\\^", "\\~", "\\`"].iter().any(|accent| {
                    c.is_ascii_punctuation() && (text[*at..].starts_with(accent) || text[..=*at].ends_with(accent))
                })
        }
    };
    let end = text.char_indices().find(|next| {
        if first.is_ascii_digit() { !next.1.is_ascii_digit() } else { !first.is_alphabetic() || !is_letter(next) }
    });
    let word = &text[..end.map_or(text.len(), |(end, _)| end)];
    let may_be_special = if word.is_empty() {
        "!]<&:{*_\\\n".contains(first)
    } else {
        text[word.len()..].starts_with([':', '.', '@', '_']) && !text[word.len() + 1..].starts_with(' ')
    };
    let found = may_be_special
        .then(|| special.find(&text[..text.floor_char_boundary(2000)]))
        .flatten()
        .map(|found| found.as_str());
    let found = found.filter(|found| !found.starts_with("] (") || found.starts_with("] (http"));
    let Some(found) = found else {
        if first == '[' {
            return ("[", Piece::LinkStart(""));
        }
        let alike = [
            ("“”„«»《》", '"'),
            ("–—−", '-'),
            ("‘’", '\''),
            ("，、", ','),
            ("。．", '.'),
            ("：", ':'),
            ("；", ';'),
            ("（", '('),
            ("）", ')'),
            ("【", '['),
            ("】", ']'),
            ("\u{a0}", ' '),
            ("†‡∗✉", '*'),
            ("•·", '|'),
            ("©", '@'),
        ];
        let sign =
            alike.iter().find(|(others, _)| !first.is_ascii() && others.contains(first)).map_or(first, |like| like.1);
        return if word.is_empty() { (&text[..first.len_utf8()], Piece::Mark(sign)) } else { (word, Piece::Word) };
    };
    let piece = match (first, found) {
        (']', _) => {
            Piece::LinkEnd(found[1..found.len() - 1].trim_start_matches([' ', '(', '<']).split([' ', '>']).next())
        }
        ('<', _) => {
            match found.trim_start_matches(['<', '/']).split([' ', '\n', '/', '>']).next().unwrap_or_default() {
                "sub" | "sup" => Piece::Mark('^'),
                "a" if found == "</a>" => Piece::LinkEnd(None),
                "a" => pattern!(r#"href *= *["']?([^"' >]*)"#)
                    .captures(found)
                    .and_then(|url| url.get(1))
                    .map_or(Piece::Tag(""), |url| Piece::LinkStart(url.as_str())),
                name => Piece::Tag(name),
            }
        }
        ('&' | '\n', _) => Piece::Mark(first),
        ('\\', _) if found.len() == 2 => Piece::Mark(char::from(found.as_bytes()[1])),
        _ if first.is_alphanumeric() => Piece::Address,
        _ => Piece::Tag(""),
    };
    (found, piece)
}

pub fn word_key(word: &str) -> u32 {
    hash(word.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).map(u32::from))
}

pub fn trigrams(word: &str) -> Vec<u32> {
    let letters: Vec<_> = ['^'].into_iter().chain(word.to_lowercase().chars()).chain(['$']).collect();
    letters.windows(3).map(|run| mix!(run[0], run[1], run[2])).collect()
}

/// A word's kind, shape and class.
fn classify(word: &str, model: &Model) -> (Kind, u32, u32) {
    let (length, capitals) = (word.chars().count(), word.chars().filter(|c| c.is_uppercase()).count());
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        let is_year = length == 4 && ("1900".."2040").contains(&word);
        return (
            if is_year { Kind::Year } else { Kind::Number },
            if is_year { 1 } else { 1 + length.min(5) as u32 },
            0,
        );
    }
    let known = |word| Some(model.words.score(&[word_key(word)])[0] as u32).filter(|&class| class > 0);
    if word.starts_with(|c| c >= '\u{3000}') {
        return (Kind::Wide, 8 + bucket(length, &[2, 4, 7, 30]), known(word).unwrap_or(0));
    }
    let class =
        known(word).or_else(|| known(word.rsplit_once('-')?.1).map(|class| class.min(WORD))).unwrap_or_else(|| {
            match word {
                _ if capitals == 0 => UNKNOWN,
                _ if word.starts_with(|c| c > '\u{36f}') => NOT_LATIN,
                _ => {
                    UNKNOWN
                        + bucket(
                            (model.trigrams.score(&trigrams(word))[0] / length as i32 + 128) as usize,
                            &[120, 128, 137],
                        )
                }
            }
        });
    let kind = match class {
        _ if capitals == 0 => Kind::Small,
        _ if capitals < 3 && !word.contains(char::is_lowercase) => Kind::Initial,
        NAME => Kind::Name,
        _ if capitals > 2 && !word.contains('-') && (class > WORD || capitals < length) => Kind::Acronym,
        _ if class == UNKNOWN + 3 => Kind::Name,
        _ if class == NAME_OR_WORD || class == UNKNOWN + 2 || class == NOT_LATIN => Kind::MaybeName,
        _ => Kind::Capital,
    };
    let case = if capitals == length { 4 + length.min(4) } else { capitals.min(3) };
    (kind, mix!(case, word.contains('-'), word.starts_with(char::is_uppercase)), class)
}
