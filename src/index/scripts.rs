//! The scripts in which no paper is written, so that a reader who asks in one can be told.

use rayon::prelude::*;

use super::write::cells::{self, Cells};
use crate::analysis::script_bit;

/// A text is written in the scripts that have one in this many of its letters. A symbol or a quoted word is fewer.
const SHARE: usize = 10;

fn written_in(text: &str) -> u32 {
    let mut counts = [0; 32];
    text.chars().map(script_bit).filter(|&bit| bit != 0).for_each(|bit| counts[bit.ilog2() as usize] += 1);
    let letters: usize = counts.iter().sum();
    (0..32).filter(|&script| counts[script] > 1 && counts[script] * SHARE >= letters).map(|script| 1 << script).sum()
}

pub fn absent(cells: &Cells) -> u32 {
    let used = |doc: usize| {
        let paper = &cells.papers[doc];
        let own = [&paper.title, &paper.abstract_text].into_iter().chain(&paper.authors).chain(&paper.keywords);
        let fields = paper.fields.keys().flat_map(|field| cells::values(paper, field)).map(|value| written_in(&value));
        let texts = own.map(String::as_str).chain(cells.people.editors(doc)).map(written_in);
        texts.chain(fields).fold(0, |all, one| all | one)
    };
    !(0..cells.papers.len()).into_par_iter().map(used).reduce(|| 0, |all, one| all | one)
}
