//! What the build has computed, as the parts of `format`.

pub mod cells;
pub mod columns;
pub mod dictionary;
pub mod identifiers;
pub mod keywords;
mod lexicon;
pub mod library;
pub mod names;
mod pairs;
pub mod parts;
mod positions;
mod prefixes;
pub mod records;
pub mod references;
mod spelling;
pub mod synonyms;
pub mod titles;
mod whole_titles;

use self::parts::Blocks;
use self::spelling::Vocabulary;
use super::ranking::{Analysis, KnnGraph};
use crate::format::part::Kind;
use crate::paper::Paper;

/// The tables of words, pairs, prefixes and positions, and what corrections and `similar` need.
pub fn term_blocks(papers: &[Paper], analysis: &Analysis, graph: &KnnGraph, synonyms: &[Vec<String>]) -> Vec<Blocks> {
    let Analysis { corpus, lengths, .. } = analysis;
    let KnnGraph { doc_freqs, smoothed, .. } = graph;
    let [mut word_entries, mut pair_entries] = whole_titles::entries(papers, corpus);
    word_entries.append(&mut synonyms::entries(corpus, lengths, synonyms));
    pair_entries.append(&mut pairs::entries(analysis, doc_freqs));
    let lexicon = Blocks::of_table(Kind::Lexicon, vec![library::lexicon(corpus, graph, &pair_entries)]);
    let pairs = Blocks::of_table(Kind::Pairs, pair_entries);

    let word_tables = || {
        let mut lists = lexicon::invert(analysis, smoothed);
        let vocabulary = Vocabulary::of(corpus);
        vocabulary.note_alternatives(&analysis.lexemes, doc_freqs, &mut lists);
        word_entries.append(&mut lexicon::entries(analysis, &lists));
        let (directory, mut shards) = parts::cut(Kind::Words, word_entries);
        lexicon::add_aliases(corpus, &directory, &mut shards);
        let mut prefixes = prefixes::entries(corpus, &lists, doc_freqs, &directory);
        prefixes.extend(prefixes::copies(&directory, &shards));
        vec![
            Blocks::of_shards(Kind::Words, (directory, shards)),
            Blocks::of_table(Kind::Prefixes, prefixes),
            Blocks::of(Kind::Spelling, vocabulary.blocks().into(), &[]),
            Blocks::of_table(Kind::RealWords, vocabulary.real_words()),
        ]
    };
    let (mut kinds, positions) =
        rayon::join(word_tables, || Blocks::of_table(Kind::Positions, positions::entries(analysis, smoothed)));
    kinds.extend([pairs, positions, lexicon]);
    kinds
}
