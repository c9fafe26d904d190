//! Puts the scored papers in order, and counts them.

use std::rc::Rc;

use super::fields::{ADMITTED, Barred};
use super::score::Board;
use super::top::Top;
use crate::format::column::Column;
use crate::format::{DocId, MOST_PAPERS};

/// A hit's place in the order is one number: tier (2 bits), sorting value (20), score (22), paper (20).
const LAST_DOC: u64 = MOST_PAPERS as u64 - 1;
const MOST_SCORE: u32 = (1 << 22) - 1;

/// A column to sort by, and whether it descends.
pub type Order = (Rc<Column>, bool);

pub struct Ranking {
    /// The first hits.
    pub page: Vec<DocId>,
    pub total: u32,
    /// How many hits there are, with those that `total` does not count.
    pub listed: usize,
}

/// One pass over all papers. Whether one is a hit cannot be predicted, so that is computed without branching.
#[inline(never)]
pub fn rank(board: &Board, barred: &[Barred], order: Option<&Order>, room: usize) -> Ranking {
    let (mut top, mut total, mut listed) = (Top::new(room), 0, 0);
    let (enough, has_tiers, only_small) = (board.enough(), !board.long || order.is_some(), !board.topical);
    for (doc, (tally, &barred)) in board.tallies.iter().zip(barred).enumerate() {
        let (is_counted, holds_any) = (tally.held >= enough, tally.held > 0);
        let is_hit = (is_counted | tally.topical | (holds_any & only_small)) & (barred == ADMITTED);
        total += u32::from(is_hit & is_counted);
        listed += usize::from(is_hit);
        let tier = u64::from(is_counted & has_tiers) + u64::from(holds_any & has_tiers);
        let value = order.map_or(0, |(column, descending)| sorting_value(column, doc, *descending));
        let score = u64::from(board.score(tally).min(MOST_SCORE));
        top.offer((tier << 62 | value << 42 | score << 20 | (LAST_DOC - doc as u64)) * u64::from(is_hit));
    }
    Ranking { page: top.best().into_iter().map(|key| (LAST_DOC - (key & LAST_DOC)) as DocId).collect(), total, listed }
}

/// Greater for the paper that comes first. One with several values sorts by its first.
fn sorting_value(column: &Column, doc: usize, descending: bool) -> u64 {
    let place = column.of(doc).first().map(|&place| u64::from(place).min(LAST_DOC - 1));
    place.map_or(0, |place| if descending { place + 1 } else { LAST_DOC - place })
}
