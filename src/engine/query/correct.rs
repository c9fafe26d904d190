//! Finds the word of the collection that a misspelt one was meant to be.

use crate::analysis::distance::Distance;
use crate::engine::store::{Halt, Store};
use crate::format::spelling::TIERS;

/// The likeliest word for `typed`: few edits away, and common.
pub fn nearest(store: &mut Store, typed: &str, is_prefix: bool) -> Result<Option<String>, Halt> {
    /// A word must be 2 to this power times as common to make up for half an edit.
    const COST_OF_HALF_AN_EDIT: i32 = 4;
    let Some(mut distance) = Distance::from(typed) else { return Ok(None) };
    let (mut best, mut best_merit, mut best_half_edits) = (None, i32::MIN, u8::MAX);
    for tier in 0..TIERS {
        let Some(spelling) = store.spelling(tier) else { return store.ready().map(|()| None) };
        let mut word = String::new();
        for (shared, added, commonness) in spelling.words() {
            word.truncate(word.floor_char_boundary(shared));
            word.push_str(added);
            distance.change(shared, added);
            let Some(half_edits) = distance.half_edits(is_prefix) else { continue };
            // People seldom miss a word's first letter.
            let same_start = word.as_bytes().first() == typed.as_bytes().first();
            let merit =
                i32::from(commonness) + 2 * i32::from(same_start) - COST_OF_HALF_AN_EDIT * i32::from(half_edits);
            if merit > best_merit {
                (best, best_merit, best_half_edits) = (Some(word.clone()), merit, half_edits);
            }
        }
        // A common word one edit away is not worth fetching the rare ones for.
        if best_half_edits <= 3 {
            break;
        }
    }
    Ok(best)
}
