//! Cuts the stretch of an abstract that best shows why it was found.

use std::ops::Range;

use crate::analysis::utf16_length;
use crate::engine::answer::{Marks, Snippet};

/// A snippet's length in bytes: about two lines of a result.
const LENGTH: usize = 240;
/// How far before the first match a snippet may begin, to begin with its sentence.
const LEAD_IN: usize = 110;
const ELLIPSIS: &str = "…";

/// A matching word of a text.
pub struct Found {
    pub span: Range<usize>,
    /// Which word of the query it stands for.
    pub word: u8,
}

/// The matches within `window`, in UTF-16 units from its start plus `offset`. Matches that touch become one mark.
pub fn marks(text: &str, window: Range<usize>, mut offset: u32, found: &[Found]) -> Marks {
    let mut counted = window.start;
    let mut advance = |to: usize| {
        offset += utf16_length(text.as_bytes().get(counted..to).unwrap_or_default());
        counted = to;
        offset
    };
    let mut marks = Marks::new();
    for Found { span, .. } in
        found.iter().filter(|found| window.start <= found.span.start && found.span.end <= window.end)
    {
        let mark = [advance(span.start), advance(span.end)];
        match marks.last_mut() {
            Some(last) if last[1] == mark[0] => last[1] = mark[1],
            _ => marks.push(mark),
        }
    }
    marks
}

/// The stretch with the most different words of the query, and among equals with most of them side by side.
fn densest(found: &[Found]) -> Range<usize> {
    let (mut best, mut best_merit) = (0..0, 0);
    for (at, first) in found.iter().enumerate() {
        let (mut words, mut together, mut end) = (0u64, 0, first.span.start);
        let mut needed = first.span.clone();
        for next in found[at..].iter().take_while(|next| next.span.end - first.span.start <= LENGTH - 40) {
            let bit = 1 << (next.word % 64);
            together = together.max(u32::from(words != 0 && next.span.start <= end + 1));
            if words & bit == 0 || next.span.start <= needed.end + 1 {
                needed.end = next.span.end;
            }
            (words, end) = (words | bit, next.span.end);
        }
        let merit = 2 * words.count_ones() + together;
        if merit > best_merit {
            (best, best_merit) = (needed, merit);
        }
    }
    best
}

pub fn cut(text: &str, found: &[Found]) -> Snippet {
    let (bytes, needed) = (text.as_bytes(), densest(found));
    let after_space = |at: &usize| *at > 0 && bytes[at - 1] <= b' ';
    let starts_sentence = |&at: &usize| {
        at == 0
            || bytes[..at].ends_with("。".as_bytes())
            || (at > 1 && after_space(&at) && b".?!".contains(&bytes[at - 2]))
    };
    let earliest = needed.start.saturating_sub(LEAD_IN).max((needed.end + 20).saturating_sub(LENGTH)).min(needed.start);
    let sentence = if bytes.len() <= LENGTH { Some(0) } else { (earliest..=needed.start).rev().find(starts_sentence) };
    let start = sentence.unwrap_or_else(|| {
        let from = earliest.max(needed.start.saturating_sub(LEAD_IN / 2));
        (from..=needed.start).find(after_space).unwrap_or(text.ceil_char_boundary(from))
    });
    let mut end = text.floor_char_boundary(start + LENGTH);
    if end < bytes.len() {
        end = (needed.end.max(end.saturating_sub(40))..=end).rev().find(|&at| bytes[at] <= b' ').unwrap_or(end);
    }
    let [before, after] = [sentence.is_none(), end < bytes.len()].map(|is_cut| if is_cut { ELLIPSIS } else { "" });
    Snippet {
        text: [before, text.get(start..end).unwrap_or_default(), after].concat(),
        marks: marks(text, start..end, sentence.is_none().into(), found),
    }
}
