//! All that the command shows: results on stdout, everything else on stderr.

use std::fmt::Display;
use std::io::ErrorKind;

use anyhow::{Context, Result};

use super::system;

/// Prints a result. A reader that has gone away, as `head` does, is not an error.
pub fn print(text: &str) -> Result<()> {
    match system::print(text) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to stdout"),
    }
}

/// Prints JSON. It may hold DEL and the C1 controls as they are, but a terminal would obey them.
pub fn print_json(json: &str) -> Result<()> {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        match c {
            '\u{7f}'..='\u{9f}' => escaped.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => escaped.push(c),
        }
    }
    print(&escaped)
}

/// Tells the user something on stderr. Messages quote the input, so they are made [`inert`] too.
pub fn note(message: impl Display) {
    // With stderr closed there is nowhere left to complain.
    let _ = system::print_error(&inert_lines(&message.to_string()));
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

pub fn error(error: &anyhow::Error) {
    note(format_args!("error: {}", explain(error)));
}

/// An error and its causes, leaving out a cause that the message before it already quotes.
pub fn explain(error: &anyhow::Error) -> String {
    let mut message = error.to_string();
    for cause in error.chain().map(ToString::to_string) {
        if !message.contains(&cause) {
            message = format!("{message}: {cause}");
        }
    }
    inert_lines(&message)
}

fn inert_lines(text: &str) -> String {
    text.lines().map(inert).collect::<Vec<_>>().join("\n")
}

/// `text` on one line, without the characters that a terminal would obey and not show.
pub fn inert(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// "1 paper", "5,352 papers".
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(number as u64), if number == 1 { "" } else { "s" })
}

pub fn size(bytes: usize) -> String {
    indicatif::DecimalBytes(bytes as u64).to_string()
}
