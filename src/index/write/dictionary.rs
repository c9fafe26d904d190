//! The text after which every record block is compressed. A block of two abstracts is too short to repeat much of
//! itself, but it repeats much of what all abstracts say.
//!
//! A new dictionary changes every file of a site. So runs are chosen by a coarse threshold and put in alphabetical
//! order, and an edit changes nothing unless it carries a run across a threshold.

use rustc_hash::FxHashMap;

use super::parts::rounded;
use crate::paper::Paper;

/// DEFLATE looks back 32 kB, and a block must fit in there too.
const LARGEST: usize = 28_000;
/// Every visitor downloads the dictionary, so it has one byte for this many of the text.
const TEXT_PER_BYTE: usize = 700;
const SAMPLE_BYTES: usize = 1_000_000;
const MOST_WORDS: usize = 4;
/// About what a reference into the dictionary costs, in letters.
const COST_OF_A_MATCH: usize = 4;
/// Runs that are worth this many times the threshold go last, where references to them are shortest.
const VALUABLE: usize = 4;

fn text_of(paper: &Paper) -> String {
    let fields = serde_json::to_string(&paper.fields).unwrap_or_default();
    [paper.url.as_deref().unwrap_or_default(), &fields, &paper.title, &paper.abstract_text].join(" ")
}

/// The runs of words that save most.
pub fn train(papers: &[Paper]) -> Vec<u8> {
    let total = rounded(papers.iter().map(|paper| paper.title.len() + paper.abstract_text.len() + 100).sum());
    let (size, step) = ((total / TEXT_PER_BYTE).min(LARGEST), total.div_ceil(SAMPLE_BYTES));
    let sample: Vec<String> = papers.iter().skip(step / 2).step_by(step).map(text_of).collect();
    let mut runs: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
    for (number, text) in sample.iter().enumerate() {
        let cuts: Vec<usize> = std::iter::once(0).chain(text.match_indices([' ', '=']).map(|(at, _)| at)).collect();
        for (at, &start) in cuts.iter().enumerate() {
            for &end in cuts[at + 1..].iter().take(MOST_WORDS).filter(|&&end| end > start + COST_OF_A_MATCH / 2) {
                let (count, last) = runs.entry(&text[start..end]).or_insert((0, usize::MAX));
                *count += usize::from(std::mem::replace(last, number) != number);
            }
        }
    }
    // What a run saves for each byte that it takes.
    let worth =
        |run: &str, count: usize| 1000 * (count - 1) * (run.len() + 1).saturating_sub(COST_OF_A_MATCH) / run.len();
    let mut ranked: Vec<(usize, &str)> = runs
        .into_iter()
        .filter(|(_, (count, _))| *count > 2)
        .map(|(run, (count, _))| (rounded(worth(run, count)), run))
        .collect();
    ranked.sort_unstable_by(|one, other| other.cmp(one));
    let (mut chosen, mut threshold) = (Vec::new(), 0);
    for level in ranked.chunk_by(|one, other| one.0 == other.0).filter(|level| level[0].0 > 0) {
        let more = without_repeats([&chosen, level].concat());
        if more.iter().map(|(_, run)| run.len()).sum::<usize>() > size {
            break;
        }
        (chosen, threshold) = (more, level[0].0);
    }
    chosen.sort_unstable_by_key(|&(worth, run)| (worth >= VALUABLE * threshold, run));
    chosen.into_iter().flat_map(|(_, run)| run.bytes()).collect()
}

/// A longer run takes the place of those within it.
fn without_repeats(mut runs: Vec<(usize, &str)>) -> Vec<(usize, &str)> {
    runs.sort_unstable_by_key(|&(_, run)| (std::cmp::Reverse(run.len()), run));
    let mut joined = String::new();
    runs.retain(|(_, run)| {
        let is_new = !joined.contains(run);
        if is_new {
            joined.extend([run, "\n"]);
        }
        is_new
    });
    runs
}
