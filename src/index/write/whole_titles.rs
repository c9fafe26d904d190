//! The entries by which a pasted title finds its paper.

use crate::analysis::{is_quote, is_space};
use crate::format::postings::Posting;
use crate::format::table::Entry;
use crate::format::{DocId, keys, term};
use crate::index::corpus::{Corpus, Field};
use crate::paper::Paper;

/// Whether a query might take something in a title for syntax.
fn looks_like_syntax(title: &str) -> bool {
    let is_operator = |word: &str| {
        let is_scoped = word.split_once(':').is_some_and(|(_, value)| !value.is_empty());
        is_scoped
            || word.trim_start_matches('(').starts_with('-')
            || ["AND", "OR", "NOT"].iter().any(|operator| word.split(['(', ')']).any(|piece| piece == *operator))
    };
    title.contains(|c| is_quote(c) || c == '|') || title.split(is_space).any(is_operator)
}

/// An entry for each whole title: those of one word for the word table, and the others for the pair table.
pub fn entries(papers: &[Paper], corpus: &Corpus) -> [Vec<Entry>; 2] {
    let mut titles: Vec<(bool, String, DocId)> = Vec::new();
    for (doc, paper) in corpus.papers.iter().enumerate() {
        let words = paper.iter().take_while(|word| word.field == Field::Title);
        let terms: Vec<String> = words.map(|word| corpus.key(corpus.term_of(word.word)).to_string()).collect();
        let title = papers[doc].title.as_str();
        let literals = std::iter::once(None).chain(looks_like_syntax(title).then_some(Some(title)));
        titles.extend(
            literals
                .filter(|_| !terms.is_empty())
                .map(|literal| (terms.len() > 1, keys::title(&terms, literal), doc as DocId)),
        );
    }
    titles.sort_unstable();
    let mut tables = [Vec::new(), Vec::new()];
    for same in titles.chunk_by(|one, other| one.1 == other.1) {
        let postings: Vec<_> = same.iter().map(|title| (title.2, Posting::new(0, true, true))).collect();
        tables[usize::from(same[0].0)].push(term::write(same[0].1.clone(), 0, &[], &postings));
    }
    tables
}
