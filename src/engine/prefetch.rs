//! Guesses the next keystrokes, and notes the parts that they would find missing.
//!
//! Each guess is a query text, resolved as a search would resolve it. So the guesses need know nothing of which tables
//! a query reads.

use super::deferred::Vocabulary;
use super::query::lists::entries_around;
use super::query::{Plan, Unknown};
use super::search::top::Top;
use super::store::Store;
use crate::format::keys;
use crate::format::part::Kind;

/// What one key may bring in for the next: on a link of 10 Mbit/s, that arrives between two keys.
const BUDGET_BYTES: usize = 45_000;
/// A letter that follows in fewer than one of this many papers gets only what a third of the budget leaves.
const LONGEST_ODDS: u32 = 50;
/// A longer text was pasted, and no key follows it.
const LONGEST_TYPED: usize = 80;
/// Letters by how often they follow another, for where the collection's pairs do not tell.
const LETTERS: &str = "eaoirnutlsmpcdfgvbhywxkqjz";
/// A table up to this size is fetched whole.
const SMALL_TABLE_BYTES: usize = 80_000;

pub fn all(store: &mut Store) {
    store.modules.missing = store.modules.unlinked;
    Kind::ALL.into_iter().for_each(|kind| all_of(store, kind));
}

fn all_of(store: &mut Store, kind: Kind) {
    for block in 0..if store.is_embedded && kind == Kind::Titles { 0 } else { store.head.layout(kind).blocks } {
        store.need(kind, block).ok();
    }
}

/// The parts for the keys after `text`, and then those that every visit is likely to need.
pub fn likely(store: &mut Store, text: &str) {
    if text.len() <= LONGEST_TYPED {
        next_keys(store, text);
    }
    all_of(store, Kind::Titles);
    store.code::<Vocabulary>().ok();
}

/// Tries each letter after `text`, as far as the budget goes: first those with which the collection's pairs go on.
fn next_keys(store: &mut Store, text: &str) -> Option<()> {
    let plan = Plan::new(store, text, Unknown::Leave);
    let words = &plan.clauses.last().filter(|clause| !clause.is_prose)?.words;
    let (before, typed) = match &words[..] {
        [.., last] if text.ends_with([' ', '-']) => (Some(last), ""),
        [.., before, last] => (Some(before), &*last.text),
        [last] => (None, &*last.text),
        [] => return None,
    };
    // A narrow prefix has brought the shards of all its words.
    if !typed.is_empty() && !store.head.directory(Kind::Words).is_wide(typed) {
        return None;
    }
    let mut papers = [0u32; 128];
    if let Some(prefix) = before.map(|before| keys::pair(&before.key, typed)) {
        for pair in entries_around(store, Kind::Pairs, &prefix, &|key| key.starts_with(&prefix)).unwrap_or_default() {
            let next = pair.key().as_bytes().get(prefix.len()).and_then(|&letter| papers.get_mut(usize::from(letter)));
            next.into_iter().for_each(|papers| *papers += pair.doc_freq());
        }
    }
    // A new word may begin with any letter, and most letters have a ready list.
    let prefixes = store.head.layout(Kind::Prefixes);
    if typed.is_empty() && prefixes.parts() * prefixes.part_size <= SMALL_TABLE_BYTES {
        all_of(store, Kind::Prefixes);
    }
    let (mut top, all) = (Top::new(LETTERS.len()), papers.iter().sum::<u32>());
    for (at, letter) in LETTERS.bytes().enumerate() {
        top.offer(u64::from(papers[usize::from(letter)]) << 32 | u64::from(!(at as u32)));
    }
    for key in top.best() {
        let (at, is_likely) = (!(key as u32) as usize, (key >> 32) as u32 * LONGEST_ODDS >= all);
        if store.missing_bytes < if is_likely { BUDGET_BYTES } else { BUDGET_BYTES / 3 } {
            Plan::new(store, &[text, LETTERS.get(at..=at)?].concat(), Unknown::Leave);
        }
    }
    None
}
