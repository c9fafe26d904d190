//! Inline Markdown to plain text. A full parser would also see lists, headings and raw HTML where authors meant none.

use regex::{Captures, Regex};
use std::sync::LazyLock;

/// Markdown's marks, each with the control character that stands for it where it is certainly text.
const SHIELDS: [(char, char); 2] = [('*', '\u{1}'), ('_', '\u{2}')];

static LINK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\[([^\[\]]*)\] ?\((https?://(?:[^ ()]|\([^ ()]*\))+)\)|<(https?://[^ <>]+)>").unwrap()
});

/// `text` with its marks hidden from [`to_text`], which restores them: the `*` of a formula is no emphasis.
pub fn shield(text: &str) -> String {
    text.chars().map(|c| SHIELDS.iter().find(|(mark, _)| *mark == c).map_or(c, |(_, shield)| *shield)).collect()
}

pub fn to_text(text: &str) -> String {
    let text = LINK.replace_all(text, |link: &Captures| match (link.get(1), link.get(2)) {
        (Some(label), Some(url)) if label.is_empty() || url.as_str().contains(label.as_str()) => link[2].to_owned(),
        (Some(_), Some(_)) => format!("{} ({})", &link[1], &link[2]),
        _ => link[3].to_owned(),
    });
    let mut text = without_emphasis(&text);
    for (mark, shield) in SHIELDS {
        if text.contains(shield) {
            text = text.replace(shield, mark.encode_utf8(&mut [0; 4]));
        }
    }
    text
}

/// Drops each pair of equal runs of `*` or `_` that hug some text.
fn without_emphasis(text: &str) -> String {
    let mut dropped = Vec::new();
    // The open run of each mark and length.
    let mut open = [[None; 3]; 2];
    let mut at = 0;
    while let Some(found) = text.as_bytes()[at..].iter().position(|byte| matches!(byte, b'*' | b'_')) {
        let start = at + found;
        let mark = text.as_bytes()[start];
        let length = text[start..].bytes().take_while(|&byte| byte == mark).count();
        at = start + length;
        let Some(slot) = open[usize::from(mark == b'_')].get_mut(length - 1) else { continue };
        let before = text[..start].chars().next_back().unwrap_or(' ');
        let after = text[at..].chars().next().unwrap_or(' ');
        // Bold may mark the initials inside a name, but `2*3*4` and `snake_case_name` are not emphasis.
        let within_words = mark == b'*' && length > 1;
        let closes = before != ' ' && (within_words || !after.is_alphanumeric());
        let opens = after != ' ' && (within_words || !(before.is_alphanumeric() || ",.)".contains(after)));
        match *slot {
            Some(opening) if closes => {
                *slot = None;
                let is_python_name = mark == b'_' && length == 2 && is_dunder(&text[opening + 2..start]);
                if !is_python_name {
                    dropped.extend([opening..opening + length, start..at]);
                }
            }
            _ if opens => *slot = Some(start),
            _ => {}
        }
    }
    dropped.sort_by_key(|range| range.start);
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    for range in dropped {
        out.push_str(&text[copied..range.start]);
        copied = range.end;
    }
    out + &text[copied..]
}

fn is_dunder(name: &str) -> bool {
    matches!(name, "init" | "main" | "call" | "name")
}
