//! Each paper's terms with their strengths: the words that it has, and the other forms that they imply.

use rayon::prelude::*;

use super::acronyms::{Acronyms, Use};
use super::bm25::{Lengths, saturate};
use super::compounds::Compounds;
use super::corpus::{Corpus, Field, Occurrence, TermId};

/// One term of one paper.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub term: TermId,
    /// From 0 to 1.
    pub strength: f32,
    pub in_title: bool,
    pub holds: bool,
    /// It says what the paper is about: it is no small word, and more than an author's name.
    pub topical: bool,
}

/// Sorted by term.
pub type Row = Vec<Cell>;

pub fn rows(corpus: &Corpus, lengths: &Lengths, compounds: &Compounds, acronyms: &Acronyms) -> Vec<Row> {
    let row = |(doc, paper): (usize, &Vec<Occurrence>)| {
        let weight = lengths.weight(paper);
        let mut places: Vec<(TermId, usize)> =
            paper.iter().enumerate().map(|(at, word)| (corpus.term_of(word.word), at)).collect();
        places.extend(
            paper.array_windows().enumerate().filter_map(|(at, two)| Some((compounds.closed(corpus, two)?, at))),
        );
        places.extend(acronyms.uses(corpus, doc).into_iter().filter_map(|(at, used)| match used {
            Use::Long(acronym) => Some((acronym.short, at)),
            // A long form of several words is implied through their pairs, so that "GNN" is no hit for "network".
            Use::Short(acronym) => (acronym.long.len() == 1).then(|| (acronym.long[0], at)),
        }));
        places.sort_unstable();
        places.dedup();
        let cell = |same: &[(TermId, usize)]| {
            // A paper's fields are in order, so the first place tells the best of them.
            let (term, first) = (same[0].0, paper[same[0].1].field);
            let frequency = same.iter().map(|&(_, at)| weight.frequency(paper[at].field)).sum();
            let topical = !corpus.is_small(term) && !matches!(first, Field::Author | Field::Scoped);
            Cell { term, strength: saturate(frequency), in_title: first == Field::Title, holds: true, topical }
        };
        places.chunk_by(|one, other| one.0 == other.0).map(cell).collect()
    };
    corpus.papers.par_iter().enumerate().map(row).collect()
}

/// For each term, how many papers hold it.
pub fn doc_freqs(rows: &[Row], terms: usize) -> Vec<u32> {
    let mut counts = vec![0; terms];
    rows.iter().flatten().for_each(|cell| counts[cell.term as usize] += 1);
    counts
}
