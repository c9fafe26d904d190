//! Where a term stands in each paper that holds it. Only quoted phrases need this.
//!
//! An entry follows the term's postings, so it names no papers. For each posting that holds the term, the first column
//! has the number of positions in the title (if the posting is in the title) and the number elsewhere; the second has
//! the gaps between those positions.

use super::bytes::{Reader, Write};
use super::postings::Posting;
use super::table::Entry;

/// Positions outside the title count from here, so that no phrase runs on from the title.
pub const BODY: u32 = 1 << 24;

/// Adds one paper's ascending positions.
pub fn write(entry: &mut Entry, in_title: bool, positions: &[u32]) {
    let (title, body) = positions.split_at(positions.partition_point(|&position| position < BODY));
    for (positions, mut previous) in [(title, 0), (body, BODY)].into_iter().skip(usize::from(!in_title)) {
        entry.columns[0].count(positions.len());
        for &position in positions {
            entry.columns[1].number(position - previous);
            previous = position;
        }
    }
}

pub struct Positions<'a> {
    pub counts: Reader<'a>,
    pub gaps: Reader<'a>,
}

impl Positions<'_> {
    /// Visits the positions of the next paper that holds the term.
    pub fn next(&mut self, posting: Posting, visit: &mut dyn FnMut(u32)) -> Option<()> {
        for mut position in [0, BODY].into_iter().skip(usize::from(!posting.in_title())) {
            for _ in 0..self.counts.number()? {
                position = position.checked_add(self.gaps.number()?)?;
                visit(position);
            }
        }
        Some(())
    }
}
