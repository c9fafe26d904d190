//! Pseudo-relevance feedback for prose: the best papers pass some of their score on to their stored neighbours.
//!
//! It costs a round trip for records, most of which the page would fetch anyway. A typed query cannot afford that.

use super::score::{Scorer, TITLE_LEAD};
use super::top::Top;
use crate::engine::store::Store;
use crate::format::DocId;

const FEEDBACK_PAPERS: usize = 3;
/// What the best paper's nearest neighbour gains, in percent of the last feedback paper's score. The best paper's own
/// score would not do: where the text is that paper's abstract, it is several times any other.
const PERCENT: u32 = 15;
/// The neighbour of this rank gains half as much as the nearest.
const HALF_AT: u32 = 7;

pub fn spread(store: &mut Store, scorer: &mut Scorer) {
    let mut top = Top::new(FEEDBACK_PAPERS);
    for (doc, sum) in scorer.accumulators.iter().enumerate().filter(|(_, sum)| sum.matched > 0) {
        top.offer(u64::from(sum.score % TITLE_LEAD) << 32 | u64::from(!(doc as DocId)));
    }
    let best = top.best();
    let [first, last] = [best.first(), best.last()].map(|key| key.map_or(0, |key| (key >> 32) as u32));
    for (key, rank) in best.into_iter().zip(1..) {
        let Ok(record) = store.record(!(key as DocId)) else { continue };
        for (&doc, distance) in record.neighbours.iter().zip(HALF_AT..) {
            if let Some(sum) = scorer.accumulators.get_mut(doc as usize) {
                // No paper passes the best one on borrowed score.
                let gain = last * PERCENT / 100 * HALF_AT / distance / rank;
                sum.score += gain.min(first.saturating_sub(sum.score).saturating_sub(1));
            }
        }
    }
}
