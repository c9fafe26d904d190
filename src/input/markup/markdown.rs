//! Inline Markdown to plain text. A full parser would also see lists, headings and raw HTML where authors meant none.

use regex::{Captures, Regex};
use std::ops::Range;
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

/// Drops the marks of `*` or `_` that hug some text, innermost first.
fn without_emphasis(text: &str) -> String {
    let mut dropped = Vec::new();
    // For each mark, what is left of the runs that are open.
    let mut open: [Vec<Range<usize>>; 2] = Default::default();
    let mut at = 0;
    while let Some(found) = text.as_bytes()[at..].iter().position(|byte| matches!(byte, b'*' | b'_')) {
        let start = at + found;
        let mark = text.as_bytes()[start];
        at = start + text[start..].bytes().take_while(|&byte| byte == mark).count();
        let (mut run, open) = (start..at, &mut open[usize::from(mark == b'_')]);
        let before = text[..start].chars().next_back().unwrap_or(' ');
        let after = text[at..].chars().next().unwrap_or(' ');
        // Stars may mark the initials inside a name, but `2*3*4` and `snake_case_name` are not emphasis.
        let closes = before != ' ' && (mark == b'*' && before != '(' || !after.is_alphanumeric());
        let is_inside_word = before.is_alphanumeric() && (mark == b'_' || run.len() == 1 || after.is_numeric());
        let opens = after != ' ' && !is_inside_word && !",.)".contains(after) && !is_dunder(&text[start..]);
        while let Some(opening) = open.last_mut().filter(|_| closes && !run.is_empty()) {
            let count = opening.len().min(run.len());
            // One star does not close two, as in `**A* search**`, and two that could open do not close one.
            if opening.len() == 2 && run.len() == 1 || opening.len() == 1 && run.len() == 2 && opens {
                break;
            }
            dropped.extend([opening.end - count..opening.end, run.start..run.start + count]);
            (opening.end, run.start) = (opening.end - count, run.start + count);
            open.pop_if(|opening| opening.start == opening.end);
        }
        if opens && !run.is_empty() {
            open.push(run);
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

/// Whether the text starts with one of Python's special names.
fn is_dunder(text: &str) -> bool {
    ["__init__", "__main__", "__call__", "__name__"].iter().any(|name| text.starts_with(name))
}
