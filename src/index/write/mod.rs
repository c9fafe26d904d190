//! What the build has computed, as the parts of `format`.

pub mod columns;
pub mod dictionary;
mod lexicon;
mod pairs;
pub mod parts;
mod prefixes;
pub mod records;
mod spelling;

use self::parts::Unsealed;
use self::spelling::Vocabulary;
use super::corpus::Corpus;
use super::corpus::acronyms::Acronyms;
use super::ranking::KnnGraph;
use super::ranking::bm25::Lengths;
use crate::format::part::Kind;
use crate::format::table::Directory;

/// The tables of words, pairs, prefixes and positions, with their directories in that order, and the spelling list.
pub fn term_parts(
    corpus: &Corpus,
    lengths: &Lengths,
    acronyms: &Acronyms,
    graph: &KnnGraph,
) -> (Vec<Directory>, Vec<Unsealed>) {
    let KnnGraph { doc_freqs, smoothed, .. } = graph;
    let [mut word_entries, mut pair_entries] = pairs::titles(corpus);
    pair_entries.append(&mut pairs::entries(corpus, lengths, acronyms, doc_freqs));
    let pairs = Unsealed::of_table(Kind::Pairs, pair_entries);

    let word_tables = || {
        let mut lists = lexicon::invert(corpus, smoothed, acronyms);
        let vocabulary = Vocabulary::of(corpus);
        vocabulary.note_alternatives(doc_freqs, &mut lists);
        word_entries.append(&mut lexicon::entries(corpus, &lists));
        let (directory, mut shards) = parts::cut(Kind::Words, word_entries);
        lexicon::add_aliases(corpus, &directory, &mut shards);
        let prefixes = Unsealed::of_table(Kind::Prefixes, prefixes::entries(corpus, &lists, doc_freqs, &directory));
        let spelling = Unsealed::of(Kind::Spelling, vocabulary.parts().into(), &[], |body| body);
        ((directory, Unsealed::of_shards(Kind::Words, shards)), prefixes, spelling)
    };
    let ((words, prefixes, spelling), positions) =
        rayon::join(word_tables, || Unsealed::of_table(Kind::Positions, lexicon::positions(corpus, smoothed)));
    let (directories, mut parts): (Vec<_>, Vec<_>) = [words, pairs, prefixes, positions].into_iter().unzip();
    parts.push(spelling);
    (directories, parts)
}
