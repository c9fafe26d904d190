//! Puts the scored papers in order, and counts them.

use std::sync::Arc;

use super::fields::{INCLUDED, Mask};
use super::score::{Scorer, TITLE_LEAD};
use super::top::Top;
use crate::format::column::Column;
use crate::format::{DocId, MOST_PAPERS};

/// A hit's place in the order is one number: tier (2 bits), sorting value (20), score (22), paper (20).
const LAST_DOC: u64 = MOST_PAPERS as u64 - 1;
const MOST_SCORE: u32 = (1 << 22) - 1;

/// A hit of prose is relevant with this share of the second best's score, and among so many.
const RELEVANT_PERCENT: u32 = 60;
const MOST_RELEVANT: usize = 100;

/// A column to sort by, and whether it descends.
pub type Order = (Arc<Column>, bool);

pub struct TopDocs {
    /// The first hits.
    pub page: Vec<DocId>,
    pub total: u32,
    /// How many hits there are, with those that `total` does not count.
    pub listed: usize,
}

/// One pass over all papers. Whether one is a hit cannot be predicted, so that is computed without branching.
#[inline(never)]
#[cfg_attr(optimize_attribute, optimize(speed))]
pub fn collect(scorer: &Scorer, mask: &[Mask], order: Option<&Order>, room: usize) -> TopDocs {
    let (mut top, mut total, mut listed) = (Top::new(room), 0, 0);
    let (enough, has_tiers, only_stop_words) = (scorer.enough(), !scorer.is_prose, !scorer.topical);
    for (doc, (sum, &mask)) in scorer.accumulators.iter().zip(mask).enumerate() {
        let (is_counted, matches_any) = (sum.matched >= enough, sum.matched > 0);
        let is_hit = (is_counted | sum.topical | (matches_any & only_stop_words)) & (mask == INCLUDED);
        total += u32::from(is_hit & is_counted);
        listed += usize::from(is_hit);
        let tier = u64::from(is_counted & has_tiers) + u64::from(matches_any & has_tiers);
        let value = order.map_or(0, |(column, descending)| sorting_value(column, doc, *descending));
        let score = u64::from(scorer.score(sum).min(MOST_SCORE));
        top.offer((tier << 62 | value << 42 | score << 20 | (LAST_DOC - doc as u64)) * u64::from(is_hit));
    }
    TopDocs { page: top.best().into_iter().map(|key| (LAST_DOC - (key & LAST_DOC)) as DocId).collect(), total, listed }
}

/// The best hits of prose, as far as they are about its subject, and the count of all that have any of its words.
pub fn relevant(scorer: &Scorer, mask: &[Mask]) -> (Vec<DocId>, u32) {
    let TopDocs { mut page, total, .. } = collect(scorer, mask, None, MOST_RELEVANT);
    let score = |&doc: &DocId| scorer.score(&scorer.accumulators[doc as usize]) % TITLE_LEAD;
    // The best paper is no measure: where the text is its abstract, it has several times the score of any other.
    let least = page.get(1).map_or(0, score) * RELEVANT_PERCENT / 100;
    page.truncate(1 + page.iter().skip(1).take_while(|doc| score(doc) >= least).count());
    (page, total)
}

/// Greater for the paper that comes first. One with several values sorts by its first.
fn sorting_value(column: &Column, doc: usize, descending: bool) -> u64 {
    let ordinal = column.of(doc).first().map(|&ordinal| u64::from(ordinal).min(LAST_DOC - 1));
    ordinal.map_or(0, |ordinal| if descending { ordinal + 1 } else { LAST_DOC - ordinal })
}
