//! Which papers satisfy a clause, for the syntax that scores alone cannot express: phrases, fields, `-` and `|`.

use super::fields;
use crate::engine::query::Plan;
use crate::engine::query::clause::ResolvedClause;
use crate::engine::query::parse::Scope;
use crate::engine::query::word::{Word, find};
use crate::engine::store::Store;
use crate::format::bytes::Reader;
use crate::format::part::Kind;
use crate::format::positions::{BODY, Positions};

/// For each paper, whether it satisfies any of the alternatives.
pub fn of_group(store: &mut Store, plan: &Plan, group: &[ResolvedClause]) -> Vec<bool> {
    let mut docs = vec![false; store.head.papers as usize];
    for clause in group {
        let in_title = clause.parsed.scope == Scope::Title;
        match clause.parsed.scope {
            Scope::Field(column) => {
                fields::mark_matching(store, column, &plan.text[clause.parsed.text.clone()], &mut docs)
            }
            _ if clause.parsed.quoted => mark_phrase(store, &clause.words, in_title, &mut docs),
            // "-few-shot" is about the compound, not about papers that have both words somewhere.
            Scope::Anywhere if clause.parsed.negated && clause.words.len() > 1 && !clause.pairs.is_empty() => {
                mark_phrase(store, &clause.words, false, &mut docs);
                if let [pair] = &clause.pairs[..] {
                    pair.iter().for_each(|list| list.for_each_match(false, &mut |doc| mark(&mut docs, doc)));
                }
            }
            _ => mark_all_words(&clause.words, in_title, &mut docs),
        }
    }
    docs
}

fn mark(docs: &mut [bool], doc: usize) {
    if let Some(matching) = docs.get_mut(doc) {
        *matching = true;
    }
}

fn mark_all_words(words: &[Word], in_title: bool, docs: &mut [bool]) {
    let mut matched = vec![0u8; docs.len()];
    for (at, word) in words.iter().enumerate() {
        for list in &word.lists {
            list.for_each_match(in_title, &mut |doc| {
                if let Some(count) = matched.get_mut(doc).filter(|count| usize::from(**count) == at) {
                    *count += 1;
                }
            });
        }
    }
    for (matching, count) in docs.iter_mut().zip(matched) {
        *matching |= usize::from(count) == words.len();
    }
}

fn mark_phrase(store: &mut Store, words: &[Word], in_title: bool, docs: &mut [bool]) {
    // Where the phrase so far ends, as `paper << 32 | position`, ascending.
    let mut ends: Vec<u64> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let before = std::mem::take(&mut ends);
        let (Some(term), Some(entry)) = (find(store, Kind::Words, &word.key), store.find(Kind::Positions, &word.key))
        else {
            continue;
        };
        let mut positions = Positions { counts: Reader(entry.column(0)), gaps: Reader(entry.column(1)) };
        let mut next = 0;
        term.postings().for_each(|doc, posting| {
            if posting.matches() {
                positions.next(posting, &mut |position| {
                    let here = (doc as u64) << 32 | u64::from(position);
                    while before.get(next).is_some_and(|&end| end.wrapping_add(1) < here) {
                        next += 1;
                    }
                    let follows = before.get(next).is_some_and(|&end| end.wrapping_add(1) == here);
                    if (at == 0 || follows) && (position < BODY || !in_title) {
                        ends.push(here);
                    }
                });
            }
        });
    }
    ends.into_iter().for_each(|end| mark(docs, (end >> 32) as usize));
}
