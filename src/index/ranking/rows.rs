//! Each paper's terms with their strengths: the words that it has, and the other forms that they imply.

use rayon::prelude::*;

use super::Analysis;
use crate::format::forms::FormSet;
use crate::index::corpus::acronyms::Use;
use crate::index::corpus::{Field, Occurrence, TermId, WordId};

/// What a later part of a name in CamelCase counts for beside a word.
const HUMP_SHARE: f32 = 0.5;

/// One term of one paper.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub term: TermId,
    /// From 0 to 1.
    pub strength: f32,
    pub in_title: bool,
    pub matches: bool,
    /// The forms in which the paper holds the term, and those in which its title does.
    pub forms: [FormSet; 2],
    /// It says what the paper is about: it is no stop word, and more than an author's name.
    pub topical: bool,
}

/// Sorted by term.
pub type Row = Vec<Cell>;

/// A word of a paper that is a term, or stands for it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    term: TermId,
    at: usize,
    is_hump: bool,
    /// Without one, the word makes the paper rank for the term, but not hold it.
    form: Option<u8>,
}

fn places(analysis: &Analysis, doc: usize) -> Vec<Place> {
    let Analysis { corpus, compounds, acronyms, lexemes, .. } = analysis;
    let (paper, mut places) = (&corpus.papers[doc], Vec::new());
    let place = |word: WordId, at| Place {
        term: corpus.term_of(word),
        at,
        is_hump: false,
        form: Some(lexemes.inflection(word).form),
    };
    for (at, &Occurrence { word, style, .. }) in paper.iter().enumerate() {
        places.push(place(word, at));
        places.extend(compounds.parts(word).iter().map(|&term| Place { term, at, is_hump: false, form: Some(0) }));
        if style.has_capitals() {
            // "TideBERT" holds "BERT" only where no paper says that.
            let hump = |&(_, part): &(WordId, WordId)| {
                let place = Place { is_hump: true, ..place(part, at) };
                Place {
                    form: place.form.filter(|_| {
                        lexemes.words[place.term as usize].iter().all(|&word| lexemes.usage[word as usize].all == 0)
                    }),
                    ..place
                }
            };
            places.extend(corpus.humps.range((word, 0)..(word + 1, 0)).map(hump));
        }
    }
    for (at, two) in paper.array_windows().enumerate() {
        places.extend(analysis.closed(two).map(|(term, form)| Place { term, at, is_hump: false, form }));
    }
    places.extend(acronyms.uses(corpus, doc).into_iter().filter_map(|(at, used)| match used {
        Use::Long(acronym) => Some(place(acronym.words[0], at)),
        // A long form of several words is implied through their pairs, so that "GNN" is no hit for "network".
        Use::Short(acronym) => (acronym.long.len() == 1).then(|| place(acronym.words[1], at)),
    }));
    places.sort_unstable();
    places.dedup_by_key(|place| (place.term, place.at));
    places
}

pub fn rows(analysis: &Analysis) -> Vec<Row> {
    let row = |(doc, paper): (usize, &Vec<Occurrence>)| {
        let weight = analysis.lengths.weight(paper);
        let cell = |same: &[Place]| {
            // A paper's fields are in order, so the first position tells the best of them.
            let (term, first) = (same[0].term, paper[same[0].at].field);
            let frequency = same
                .iter()
                .map(|place| weight.frequency(place.at) * if place.is_hump { HUMP_SHARE } else { 1.0 })
                .sum();
            let topical =
                !analysis.corpus.is_stop_word(term) && !matches!(first, Field::Author | Field::Facet | Field::Scoped);
            let forms = [false, true].map(|in_title| {
                let counted = same.iter().filter(|place| !in_title || paper[place.at].field == Field::Title);
                counted.filter_map(|place| place.form).fold(0, |set: FormSet, form| set | 1 << form)
            });
            Cell {
                term,
                strength: weight.saturate(frequency),
                in_title: forms[1] != 0,
                matches: forms[0] != 0,
                forms,
                topical,
            }
        };
        places(analysis, doc).chunk_by(|one, other| one.term == other.term).map(cell).collect()
    };
    analysis.corpus.papers.par_iter().enumerate().map(row).collect()
}

/// For each term, how many papers hold it, other than in a facet's value alone.
pub fn doc_freqs(rows: &[Row], terms: usize) -> Vec<u32> {
    let mut counts = vec![0; terms];
    rows.iter().flatten().filter(|cell| cell.strength > 0.0).for_each(|cell| counts[cell.term as usize] += 1);
    counts
}
