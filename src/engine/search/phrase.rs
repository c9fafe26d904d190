//! Words in a row, by their positions.

use super::top::Top;
use crate::analysis::Link;
use crate::engine::query::clause::ResolvedClause;
use crate::engine::query::lex::Scope;
use crate::engine::query::lists::WeightedList;
use crate::engine::store::Store;
use crate::format::bytes::Reader;
use crate::format::part::Kind;
use crate::format::positions::{AFTER_STOP, BODY, ELSEWHERE, IN_TWO, Positions};

/// A word's beginning stands for this many of its completions, since each one's positions are a request.
const MOST_COMPLETIONS: usize = 12;

/// Visits the papers that have these words of the clause in a row. Two of them may be written as one, and one as two.
pub fn find(store: &mut Store, clause: &ResolvedClause, words: std::ops::Range<usize>, visit: &mut dyn FnMut(usize)) {
    // Where the phrase ends so far, and where it did a word earlier, as `paper << 32 | position`, descending.
    let (mut ends, mut earlier) = (Vec::new(), Vec::new());
    for at in words.clone() {
        let (word, mut found) = (&clause.words[at], Top::new(usize::MAX));
        for list in word.lists.iter().take(word.own_lists.min(MOST_COMPLETIONS)) {
            follow(store, clause, list, (at > words.start).then_some((&ends, word.link)), &mut found);
        }
        for list in clause.closed(store, at).iter().take(MOST_COMPLETIONS).filter(|_| at > words.start) {
            follow(
                store,
                clause,
                list,
                (at - 1 > words.start).then_some((&earlier, clause.words[at - 1].link)),
                &mut found,
            );
        }
        earlier = std::mem::replace(&mut ends, found.best());
    }
    ends.into_iter().for_each(|end| visit((end >> 32) as usize));
}

/// Offers the places of a list's word that come right after one of `before`, which the query links to it as given.
fn follow(
    store: &mut Store,
    clause: &ResolvedClause,
    list: &WeightedList,
    before: Option<(&[u64], Link)>,
    found: &mut Top,
) {
    let Ok(Some(entry)) = store.find(Kind::Positions, list.term.whole_key()) else { return };
    let mut positions = Positions([0, 1, 2].map(|column| Reader(entry.column(column))));
    let (mut ends, link) = before.unwrap_or((&[], Link::Broken));
    list.term.postings().for_each(|doc, posting| {
        if !posting.matches() {
            return;
        }
        positions.next(posting, &mut |place| {
            let here = (doc as u64) << 32 | u64::from(place.position);
            while let [rest @ .., end] = ends
                && end.wrapping_add(1) < here
            {
                ends = rest;
            }
            let follows = before.is_none() || ends.last().is_some_and(|end| end.wrapping_add(1) == here);
            let is_in_scope = match clause.parsed.scope {
                Scope::Title => place.position < BODY,
                Scope::Abstract => place.position >= BODY && place.flags & ELSEWHERE == 0,
                _ => true,
            };
            let crosses_stop = place.flags & AFTER_STOP != 0 && link != Link::Broken;
            if follows && is_in_scope && !crosses_stop && list.holding >> place.form & 1 != 0 {
                found.offer(here + u64::from(place.flags & IN_TWO != 0));
            }
        });
    });
}
