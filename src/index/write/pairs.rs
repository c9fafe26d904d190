//! The pair table: adjacent terms, for ranking. Pairs are as many as words, so most are left out.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::analysis::{Link, is_ideograph, is_quote, is_space};
use crate::format::postings::Posting;
use crate::format::table::Entry;
use crate::format::term::{self, Note};
use crate::format::{DocId, keys};
use crate::index::corpus::acronyms::{Acronyms, Use};
use crate::index::corpus::{Corpus, Field, TermId};
use crate::index::ranking::bm25::{self, Lengths};
use crate::paper::Paper;

/// Up to this many papers, every pair is kept. Beyond, a pair must be in one more paper for each step, and one with a
/// stop word is dropped. A pair of a title, a keyword, a compound or an acronym is always kept.
const STEPS: [usize; 4] = [200, 2000, 20_000, 100_000];
/// Only some of a stop word's pairs are kept, which makes them look rarer than they are.
const STOP_WORD_SHARE: f32 = 0.3;
/// What an occurrence counts for that only an acronym implies, and one that ends a longer phrase of a title: a paper on
/// "Offline Reinforcement Learning" is less about "reinforcement learning" than one that stops there.
const IMPLIED_SHARE: f32 = 0.3;
const INNER_SHARE: f32 = 0.6;
const IMPACT_STEP: u8 = 2;
/// A pair names this many of the acronyms that imply it, for highlighting.
const MOST_NOTES: usize = 12;

type Pair = [TermId; 2];

struct Found {
    pair: Pair,
    doc: DocId,
    posting: Posting,
    essential: bool,
}

pub fn entries(corpus: &Corpus, lengths: &Lengths, acronyms: &Acronyms, doc_freqs: &[u32]) -> Vec<Entry> {
    let mut shorts: FxHashMap<Pair, Vec<TermId>> = FxHashMap::default();
    for acronym in acronyms.list.iter().filter(|acronym| acronym.expands) {
        acronym.long.array_windows().for_each(|pair| shorts.entry(*pair).or_default().push(acronym.short));
    }
    let in_paper = |doc| in_paper(corpus, lengths, acronyms, &shorts, doc);
    let mut found: Vec<Found> = (0..corpus.papers.len()).into_par_iter().flat_map_iter(in_paper).collect();
    found.par_sort_unstable_by_key(|found| (u64::from(found.pair[0]) << 32 | u64::from(found.pair[1]), found.doc));
    let least = 1 + STEPS.partition_point(|&step| step < corpus.papers.len());
    let entry = |same: &[Found]| {
        let pair = same[0].pair;
        let mut shorts = shorts.get(&pair).cloned().unwrap_or_default();
        shorts.sort_by_key(|&short| std::cmp::Reverse(doc_freqs[short as usize]));
        let notes: Vec<_> =
            shorts.iter().take(MOST_NOTES).map(|&short| (Note::OtherForm, corpus.key(short).to_string())).collect();
        let postings: Vec<_> = same.iter().map(|found| (found.doc, found.posting)).collect();
        let share = if pair.iter().any(|&term| corpus.is_stop_word(term)) { STOP_WORD_SHARE } else { 1.0 };
        let weight = bm25::stored_weight(share * bm25::idf(corpus.papers.len(), same.len()));
        term::write(keys::pair(corpus.key(pair[0]), corpus.key(pair[1])), weight, &notes, &postings)
    };
    let kept = |same: &&[Found]| same.len() >= least || same.iter().any(|found| found.essential);
    found.par_chunk_by(|one, other| one.pair == other.pair).filter(kept).map(entry).collect()
}

fn in_paper(
    corpus: &Corpus,
    lengths: &Lengths,
    acronyms: &Acronyms,
    long_forms: &FxHashMap<Pair, Vec<TermId>>,
    doc: usize,
) -> Vec<Found> {
    let paper = &corpus.papers[doc];
    let mut positions: Vec<(Pair, usize, bool)> = Vec::new();
    for (at, [first, second]) in paper.array_windows().enumerate() {
        if second.link == Link::Broken || matches!(second.field, Field::Facet | Field::Scoped) {
            continue;
        }
        let pair = [corpus.term_of(first.word), corpus.term_of(second.word)];
        let essential = match second.link {
            Link::Glued if is_ideograph(corpus.word(second.word)) => continue,
            Link::Glued => true,
            _ => matches!(first.field, Field::Title | Field::Keyword) || corpus.papers.len() <= STEPS[0],
        };
        if essential || !pair.iter().any(|&term| corpus.is_stop_word(term)) || long_forms.contains_key(&pair) {
            positions.push((pair, at, essential));
        }
    }
    for (at, used) in acronyms.uses(corpus, doc) {
        if let Use::Short(acronym) = used {
            positions.extend(acronym.long.array_windows().map(|&pair| (pair, at, true)));
        }
    }
    positions.sort_unstable();
    let weight = lengths.weight(paper);
    let found = |same: &[(Pair, usize, bool)]| {
        let frequency = |&([first, _], at, _): &(Pair, usize, bool)| {
            let word = &paper[at];
            let is_inner = word.field == Field::Title
                && word.link != Link::Broken
                && !corpus.is_stop_word(corpus.term_of(paper[at - 1].word));
            let implied = if corpus.term_of(word.word) == first { 1.0 } else { IMPLIED_SHARE };
            weight.frequency(at) * implied * if is_inner { INNER_SHARE } else { 1.0 }
        };
        let impact = bm25::impact(bm25::saturate(same.iter().map(frequency).sum()), IMPACT_STEP).max(IMPACT_STEP);
        let posting = Posting::new(impact, paper[same[0].1].field == Field::Title, true);
        Found { pair: same[0].0, doc: doc as DocId, posting, essential: same.iter().any(|position| position.2) }
    };
    positions.chunk_by(|one, other| one.0 == other.0).map(found).collect()
}

/// Whether a query might take something in a title for syntax.
fn looks_like_syntax(title: &str) -> bool {
    let is_operator = |word: &str| {
        let is_scoped = word.split_once(':').is_some_and(|(_, value)| !value.is_empty());
        is_scoped
            || word.trim_start_matches('(').starts_with('-')
            || ["AND", "OR", "NOT"].contains(&word.trim_matches(['(', ')']))
    };
    title.contains(|c| is_quote(c) || c == '|') || title.split(is_space).any(is_operator)
}

/// An entry for each whole title: those of one word for the word table, and the others for the pair table.
pub fn titles(papers: &[Paper], corpus: &Corpus) -> [Vec<Entry>; 2] {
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
