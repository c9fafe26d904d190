//! Which papers satisfy a clause, for the syntax that scores alone cannot express: phrases, fields, `-` and `|`.

use super::fields;
use super::parse::Scope;
use super::passage::Passage;
use super::plan::Plan;
use super::word::{Word, find};
use crate::format::bytes::Reader;
use crate::format::part::Kind;
use crate::format::positions::{BODY, Positions};
use crate::format::store::Store;

/// For each paper, whether it satisfies any of the alternatives.
pub fn of_group(store: &mut Store, plan: &Plan, group: &[Passage]) -> Vec<bool> {
    let mut holders = vec![false; store.head.papers as usize];
    for passage in group {
        let in_title = passage.clause.scope == Scope::Title;
        match passage.clause.scope {
            Scope::Field(column) => {
                fields::mark_matching(store, column, &plan.text[passage.clause.text.clone()], &mut holders)
            }
            _ if passage.clause.quoted => mark_phrase(store, &passage.words, in_title, &mut holders),
            // "-few-shot" is about the compound, not about papers that have both words somewhere.
            Scope::Anywhere if passage.clause.negated && passage.words.len() > 1 && !passage.pairs.is_empty() => {
                mark_phrase(store, &passage.words, false, &mut holders);
                if let [pair] = &passage.pairs[..] {
                    pair.iter().for_each(|source| source.for_each_holder(false, &mut |doc| mark(&mut holders, doc)));
                }
            }
            _ => mark_all_words(&passage.words, in_title, &mut holders),
        }
    }
    holders
}

fn mark(holders: &mut [bool], doc: usize) {
    if let Some(holder) = holders.get_mut(doc) {
        *holder = true;
    }
}

fn mark_all_words(words: &[Word], in_title: bool, holders: &mut [bool]) {
    let mut held = vec![0u8; holders.len()];
    for (at, word) in words.iter().enumerate() {
        for source in &word.sources {
            source.for_each_holder(in_title, &mut |doc| {
                if let Some(count) = held.get_mut(doc).filter(|count| usize::from(**count) == at) {
                    *count += 1;
                }
            });
        }
    }
    for (holder, count) in holders.iter_mut().zip(held) {
        *holder |= usize::from(count) == words.len();
    }
}

fn mark_phrase(store: &mut Store, words: &[Word], in_title: bool, holders: &mut [bool]) {
    // Where the phrase so far ends, as `paper << 32 | place`, ascending.
    let mut ends: Vec<u64> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let before = std::mem::take(&mut ends);
        let (Some(term), Some(places)) = (find(store, Kind::Words, &word.key), store.find(Kind::Positions, &word.key))
        else {
            continue;
        };
        let mut positions = Positions { counts: Reader(places.column(0)), gaps: Reader(places.column(1)) };
        let mut next = 0;
        term.postings().for_each(|doc, posting| {
            if posting.holds() {
                positions.next(posting, &mut |place| {
                    let here = (doc as u64) << 32 | u64::from(place);
                    while before.get(next).is_some_and(|&end| end.wrapping_add(1) < here) {
                        next += 1;
                    }
                    let follows = before.get(next).is_some_and(|&end| end.wrapping_add(1) == here);
                    if (at == 0 || follows) && (place < BODY || !in_title) {
                        ends.push(here);
                    }
                });
            }
        });
    }
    ends.into_iter().for_each(|end| mark(holders, (end >> 32) as usize));
}
