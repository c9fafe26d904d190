//! The text after which every record block is compressed. A block of two abstracts is too short to repeat much of
//! itself, but it repeats much of what all abstracts say.

use rustc_hash::FxHashMap;

/// DEFLATE looks back 32 kB, and a block must fit in there too.
const LARGEST: usize = 28_000;
/// Every visitor downloads the dictionary, so it has one byte for this many of the text.
const TEXT_PER_BYTE: usize = 400;
const SAMPLE_BYTES: usize = 1_000_000;
const MOST_WORDS: usize = 4;
/// About what a reference into the dictionary costs, in letters.
const COST_OF_A_MATCH: usize = 4;

/// The runs of words that save most, the best last, where references to them are shortest.
pub fn train(blocks: &[Vec<u8>]) -> Vec<u8> {
    let total: usize = blocks.iter().map(Vec::len).sum();
    let size = (total / TEXT_PER_BYTE).min(LARGEST);
    let mut runs: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
    for (number, block) in blocks.iter().enumerate().step_by(total.div_ceil(SAMPLE_BYTES)) {
        for text in block.utf8_chunks().map(|chunk| chunk.valid()) {
            let cuts: Vec<usize> = text.match_indices([' ', '=']).map(|(at, _)| at).collect();
            for (at, &start) in cuts.iter().enumerate() {
                for &end in cuts[at + 1..].iter().take(MOST_WORDS) {
                    let (count, last) = runs.entry(&text[start..end]).or_insert((0, usize::MAX));
                    *count += usize::from(std::mem::replace(last, number) != number);
                }
            }
        }
    }
    // What a run saves for each byte that it takes.
    let worth =
        |run: &str, count: usize| 1000 * (count - 1) * (run.len() + 1).saturating_sub(COST_OF_A_MATCH) / run.len();
    let mut ranked: Vec<(usize, &str)> = runs
        .into_iter()
        .filter(|(_, (count, _))| *count > 2)
        .map(|(run, (count, _))| (worth(run, count), run))
        .collect();
    ranked.sort_unstable_by(|one, other| other.cmp(one));
    let (mut chosen, mut length) = (Vec::<&str>::new(), 0);
    let mut joined = String::new();
    for (_, run) in ranked {
        if length + run.len() > size {
            break;
        }
        if !joined.contains(run) {
            // A longer run takes the place of those within it.
            for shorter in chosen.iter_mut().filter(|shorter| shorter.len() < run.len() && run.contains(**shorter)) {
                length -= std::mem::take(shorter).len();
            }
            chosen.retain(|run| !run.is_empty());
            chosen.push(run);
            joined.push_str(run);
            length += run.len();
        }
    }
    chosen.into_iter().rev().flat_map(str::bytes).collect()
}
