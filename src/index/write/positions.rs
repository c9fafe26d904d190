//! The position table.

use crate::analysis::{Link, is_ideograph};
use crate::format::keys;
use crate::format::positions::{self, AFTER_STOP, BODY, ELSEWHERE, IN_TWO, Place};
use crate::format::table::Entry;
use crate::index::corpus::{Field, Occurrence, TermId};
use crate::index::ranking::Analysis;
use crate::index::ranking::smoothing::Smoothed;

pub fn entries(analysis: &Analysis, smoothed: &Smoothed) -> Vec<Entry> {
    let corpus = &analysis.corpus;
    let mut entries: Vec<Entry> =
        corpus.terms.list.iter().map(|key| Entry { key: key.clone(), ..Entry::default() }).collect();
    let mut own = Vec::new();
    for (paper, row) in corpus.papers.iter().zip(&smoothed.rows) {
        let mut rest = places(analysis, paper).into_iter().peekable();
        for cell in row.iter().filter(|cell| cell.matches) {
            own.clear();
            own.extend(std::iter::from_fn(|| rest.next_if(|next| next.0 == cell.term)).map(|(_, place)| place));
            positions::write(&mut entries[cell.term as usize], cell.in_title, &own);
        }
    }
    entries
}

/// A paper's words and closed compounds, sorted by term. What an acronym implies has no place, so quotes do not find it.
/// Nor has a piece of a hyphenated name, so that "Yu Tan" does not find Mei-Yu Tan.
fn places(analysis: &Analysis, paper: &[Occurrence]) -> Vec<(TermId, Place)> {
    let (Analysis { corpus, lexemes, .. }, mut places, mut position) = (analysis, Vec::new(), 0);
    for (at, word) in paper.iter().enumerate() {
        position = (position + 1 + u32::from(word.opens)).max(if word.field == Field::Title { 0 } else { BODY });
        let (text, next) = (corpus.word(word.word), paper.get(at + 1));
        let is_author = word.field == Field::Author || text.starts_with(keys::AUTHOR);
        let is_glued = word.link == Link::Glued || next.is_some_and(|next| next.link == Link::Glued);
        if is_author && is_glued && !is_ideograph(text.trim_start_matches(keys::AUTHOR)) {
            continue;
        }
        let flags = match word.field {
            Field::Title => 0,
            Field::Abstract => AFTER_STOP * u8::from(word.style.follows_stop()),
            _ => ELSEWHERE,
        };
        places.push((corpus.term_of(word.word), Place { position, form: lexemes.inflection(word.word).form, flags }));
        if let Some((term, Some(form))) =
            next.filter(|_| !is_ideograph(text)).and_then(|&next| analysis.closed(&[*word, next]))
        {
            places.push((term, Place { position, form, flags: flags | IN_TWO }));
        }
    }
    places.sort_unstable();
    places
}
