//! Keywords that differ only in case, hyphens or number are one value, in the commonest spelling.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::analysis::Analyser;
use crate::paper::Paper;

/// Each spelling, with the one that stands for it.
pub type Spellings<'a> = BTreeMap<&'a str, &'a str>;

pub fn spellings<'a>(analyser: &Analyser, papers: &'a [Paper]) -> Spellings<'a> {
    // Of two that are as common, the earlier one stands.
    let mut counts: BTreeMap<&str, (Reverse<usize>, usize)> = BTreeMap::new();
    for (at, keyword) in papers.iter().flat_map(|paper| &paper.keywords).enumerate() {
        counts.entry(keyword).or_insert((Reverse(0), at)).0.0 += 1;
    }
    let mut keyed: Vec<_> =
        counts.into_par_iter().map(|(keyword, rank)| (analyser.keyword(keyword), rank, keyword)).collect();
    keyed.par_sort_unstable();
    keyed.chunk_by(|one, other| one.0 == other.0).flat_map(|same| same.iter().map(|one| (one.2, same[0].2))).collect()
}
