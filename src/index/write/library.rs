//! What only `similar` and `identify` read: the lexicon, and the table from whole titles to their papers.

use super::parts::rounded;
use crate::analysis::{Analyser, listed};
use crate::format::bytes::Write;
use crate::format::table::Entry;
use crate::format::{keys, lexicon};
use crate::index::corpus::Corpus;
use crate::index::ranking::KnnGraph;
use crate::index::write::records::STORED_NEIGHBOURS;
use crate::paper::Paper;

/// The lexicon is fetched whole, at two bytes a term. It lists this many, and one more for every two papers.
const MOST_TERMS: usize = 12_000;

/// The commonest words and pairs. Pairs are far more, so one needs twice the papers of a word.
pub fn lexicon(corpus: &Corpus, graph: &KnnGraph, pairs: &[Entry]) -> Entry {
    let words = corpus.terms.list.iter().zip(graph.doc_freqs.iter().copied());
    let pairs = pairs.iter().map(|pair| (&pair.key, pair.columns[2].len() as u32));
    let is_topical =
        |key: &str| !key.contains(char::is_control) && listed(key).all(|term| !corpus.analyser.is_stop_word(term));
    let mut terms: Vec<(&str, u32)> =
        words.chain(pairs).filter(|(key, _)| is_topical(key)).map(|(key, papers)| (&**key, papers)).collect();
    let mut rarest = 0;
    while rarest == 0 || terms.len() > MOST_TERMS + corpus.papers.len() / 2 {
        rarest += 1;
        terms.retain(|(key, papers)| *papers >= if key.contains(' ') { 2 * rarest - 1 } else { rarest });
    }
    terms.iter_mut().for_each(|(_, papers)| *papers = rounded(*papers as usize) as u32);
    let mut in_degrees = vec![0u8; corpus.papers.len()];
    for &(doc, _) in graph.neighbours.iter().flat_map(|nearest| nearest.iter().take(STORED_NEIGHBOURS)) {
        in_degrees[doc as usize] = in_degrees[doc as usize].saturating_add(1);
    }
    in_degrees.iter_mut().for_each(|count| *count = rounded(usize::from(*count)) as u8);
    lexicon::write(rarest, &terms, in_degrees)
}

/// An entry for each title, with its paper's number.
pub fn title_entries(analyser: &Analyser, papers: &[Paper]) -> Vec<Entry> {
    let entry = |(doc, paper): (usize, &Paper)| {
        let mut entry = Entry { key: keys::identifier(&analyser.letters(&paper.title)), ..Entry::default() };
        entry.columns[0].count(doc);
        entry
    };
    papers.iter().enumerate().filter(|(_, paper)| !paper.title_derived).map(entry).collect()
}
