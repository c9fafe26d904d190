//! All that the command shows: results on stdout, everything else on stderr.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints a result. A reader that has gone away, as `head` does, is not an error.
pub fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout().lock(), "{text}") {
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
    let lines: Vec<String> = message.to_string().lines().map(inert).collect();
    // With stderr closed there is nowhere left to complain.
    let _ = writeln!(io::stderr().lock(), "{}", lines.join("\n"));
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// Reports an error and its causes, leaving out a cause that the message before it already quotes.
pub fn error(error: &anyhow::Error) {
    let mut message = String::from("error");
    for cause in error.chain().map(ToString::to_string) {
        if !message.contains(&cause) {
            message = format!("{message}: {cause}");
        }
    }
    note(message);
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

/// A step that takes a while. A terminal gets a bar; a log gets a line for each tenth of the work.
pub struct Progress(ProgressBar);

impl Progress {
    /// Starts as a spinner, which is cleared when this is dropped.
    pub fn start(activity: &'static str) -> Self {
        let bar = ProgressBar::new_spinner().with_message(activity).with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(std::time::Duration::from_millis(100));
        Self(bar)
    }

    pub fn update(&self, done: usize, total: usize) {
        let (bar, done, total) = (&self.0, done as u64, total as u64);
        if bar.length() != Some(total) {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}, {eta} left");
            bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            bar.set_length(total);
            bar.reset_eta();
        }
        let before = bar.position();
        bar.set_position(done.max(before));
        if bar.is_hidden() && total > 0 && done * 10 / total > before * 10 / total {
            let left = indicatif::HumanDuration(bar.eta());
            note(format_args!("{}: {done} of {total}, {left} left", bar.message()));
        }
    }
}
