//! TeX, Markdown, HTML entities and JATS tags to plain text.
//!
//! Abstracts mix all four and follow the rules of none, so each pass changes only what it is sure of.

mod html;
mod markdown;
mod spans;
mod symbols;
mod tex;

use crate::input::words::pattern;
use std::borrow::Cow;
pub use tex::Braces;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Text as a reader should see it, on one line: `$\textbf{K}^2$ is **fast**` gives `K² is fast`.
pub fn readable(text: &str) -> String {
    readable_with(text, Braces::MayBeText)
}

/// [`readable`], for a source where it is known what braces mean.
pub fn readable_with(text: &str, braces: Braces) -> String {
    // The passes use control characters as marks, so the input's own go first.
    let mut text = one_line(text);
    let has = |text: &str, marks: &[u8]| text.bytes().any(|byte| marks.contains(&byte));
    if !has(&text, b"<&\\${~`*_[") && !text.contains("--") {
        return text.into_owned();
    }
    if has(&text, b"<&") {
        text = html::to_text(&text).into();
    }
    let text = tex::to_text(&text, braces);
    one_line(&markdown::to_text(&text)).into_owned()
}

/// Text in NFC, without control characters, with single spaces between its words.
pub fn one_line(text: &str) -> Cow<'_, str> {
    if !text.is_ascii() && !is_nfc(text) {
        return one_line(&text.nfc().collect::<String>()).into_owned().into();
    }
    // Control characters beyond ASCII, the odd spaces and the byte order mark begin with one of these bytes.
    let suspect = text.bytes().fold(false, |seen, b| seen | (b < b' ') | matches!(b, 0x7f | 0xc2 | 0xe2 | 0xef));
    let is_gap = |c: char| c.is_control() || matches!(c, ' ' | '\u{a0}' | '\u{2028}' | '\u{2029}' | '\u{feff}');
    if !suspect && !text.contains("  ") {
        return text.trim_matches(' ').into();
    }
    let text = without_colours(text);
    let mut line = String::with_capacity(text.len());
    for word in text.split(is_gap).filter(|word| !word.is_empty()) {
        line.push_str(word);
        line.push(' ');
    }
    line.pop();
    line.into()
}

/// Drops the colour codes of text that was copied from a terminal.
pub fn without_colours(text: &str) -> Cow<'_, str> {
    if text.contains('\x1b') { pattern!("\x1b\\[[0-9;]*m").replace_all(text, "") } else { text.into() }
}

/// Text that is safe to print to a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The start of a long text, for messages.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(70) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
