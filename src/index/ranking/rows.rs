//! Each paper's terms with their strengths: the words that it has, and the other forms that they imply.

use rayon::prelude::*;

use super::bm25::{Lengths, saturate};
use crate::index::corpus::acronyms::{Acronyms, Use};
use crate::index::corpus::compounds::Compounds;
use crate::index::corpus::{Corpus, Field, Occurrence, TermId};

/// One term of one paper.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub term: TermId,
    /// From 0 to 1.
    pub strength: f32,
    pub in_title: bool,
    pub matches: bool,
    /// It says what the paper is about: it is no stop word, and more than an author's name.
    pub topical: bool,
}

/// Sorted by term.
pub type Row = Vec<Cell>;

pub fn rows(corpus: &Corpus, lengths: &Lengths, compounds: &Compounds, acronyms: &Acronyms) -> Vec<Row> {
    let row = |(doc, paper): (usize, &Vec<Occurrence>)| {
        let weight = lengths.weight(paper);
        let mut positions: Vec<(TermId, usize)> =
            paper.iter().enumerate().map(|(at, word)| (corpus.term_of(word.word), at)).collect();
        positions.extend(
            paper.array_windows().enumerate().filter_map(|(at, two)| Some((compounds.closed(corpus, two)?, at))),
        );
        positions.extend(acronyms.uses(corpus, doc).into_iter().filter_map(|(at, used)| match used {
            Use::Long(acronym) => Some((acronym.short, at)),
            // A long form of several words is implied through their pairs, so that "GNN" is no hit for "network".
            Use::Short(acronym) => (acronym.long.len() == 1).then(|| (acronym.long[0], at)),
        }));
        positions.extend(
            paper
                .iter()
                .enumerate()
                .flat_map(|(at, word)| compounds.parts(word.word).iter().map(move |&part| (part, at))),
        );
        positions.sort_unstable();
        positions.dedup();
        let cell = |same: &[(TermId, usize)]| {
            // A paper's fields are in order, so the first position tells the best of them.
            let (term, first) = (same[0].0, paper[same[0].1].field);
            let frequency = same.iter().map(|&(_, at)| weight.frequency(at)).sum();
            let topical = !corpus.is_stop_word(term) && !matches!(first, Field::Author | Field::Facet | Field::Scoped);
            Cell { term, strength: saturate(frequency), in_title: first == Field::Title, matches: true, topical }
        };
        positions.chunk_by(|one, other| one.0 == other.0).map(cell).collect()
    };
    corpus.papers.par_iter().enumerate().map(row).collect()
}

/// For each term, how many papers hold it, other than in a facet's value alone.
pub fn doc_freqs(rows: &[Row], terms: usize) -> Vec<u32> {
    let mut counts = vec![0; terms];
    rows.iter().flatten().filter(|cell| cell.strength > 0.0).for_each(|cell| counts[cell.term as usize] += 1);
    counts
}
