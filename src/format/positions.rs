//! Where a term stands in each paper that holds it. Phrases and `abstract:` need this.
//!
//! An entry follows the term's postings, so it names no papers. For each posting that holds the term, the first column
//! has the number of positions in the title (if the posting is in the title) and the number elsewhere; the second has
//! the gaps between those positions; the third has a byte for each: `form << 3 | flags`. Format 2 has no third.

use super::bytes::{Reader, Write};
use super::postings::Posting;
use super::table::Entry;

/// Positions outside the title count from here, so that no phrase runs on from the title.
pub const BODY: u32 = 1 << 24;

/// It is in neither the title nor the abstract.
pub const ELSEWHERE: u8 = 1;
/// A sentence of the abstract ends before it.
pub const AFTER_STOP: u8 = 2;
/// It is written as two words, of which this is the first: "pre-training" for "pretraining".
pub const IN_TWO: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub position: u32,
    pub form: u8,
    pub flags: u8,
}

/// Adds one paper's ascending places.
pub fn write(entry: &mut Entry, in_title: bool, places: &[Place]) {
    let (title, body) = places.split_at(places.partition_point(|place| place.position < BODY));
    for (places, mut previous) in [(title, 0), (body, BODY)].into_iter().skip(usize::from(!in_title)) {
        entry.columns[0].count(places.len());
        for place in places {
            entry.columns[1].number(place.position - previous);
            entry.columns[2].push(place.form << 3 | place.flags);
            previous = place.position;
        }
    }
}

/// The three columns.
pub struct Positions<'a>(pub [Reader<'a>; 3]);

impl Positions<'_> {
    /// Visits the places of the next paper that holds the term.
    pub fn next(&mut self, posting: Posting, visit: &mut dyn FnMut(Place)) -> Option<()> {
        let [counts, gaps, bytes] = &mut self.0;
        for mut position in [0, BODY].into_iter().skip(usize::from(!posting.in_title())) {
            for _ in 0..counts.number()? {
                position = position.checked_add(gaps.number()?)?;
                let byte = bytes.byte().unwrap_or(0);
                visit(Place { position, form: byte >> 3 & 15, flags: byte & 7 });
            }
        }
        Some(())
    }
}
