//! All that the command shows: results on stdout, everything else on stderr.

use std::fmt::Display;
use std::io::ErrorKind;

use anyhow::{Context, Result};

pub use crate::pipeline::message::{count, inert, size};
use crate::pipeline::message::{explain, inert_lines};
use crate::system;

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
