//! Which papers satisfy a piece of a query, for the syntax that scores alone cannot express.

use super::fields;
use crate::analysis::{Link, is_ideograph};
use crate::engine::query::Plan;
use crate::engine::query::clause::ResolvedClause;
use crate::engine::query::lex::Scope;
use crate::engine::query::parse::Node;
use crate::engine::query::word::{Complete, WeightedList, Word, find};
use crate::engine::store::Store;
use crate::format::bytes::Reader;
use crate::format::part::Kind;
use crate::format::positions::{BODY, Positions};

/// A starred word in a phrase stands for this many of its completions, since each one's positions are a request.
const MOST_COMPLETIONS: usize = 12;

/// For each paper, whether it satisfies the node.
pub fn of_node(store: &mut Store, plan: &Plan, node: &Node) -> Vec<bool> {
    let (nodes, is_any) = match node {
        Node::Clause(number) => return of_clause(store, &plan.clauses[*number]),
        Node::Not(node) => return of_node(store, plan, node).into_iter().map(|matches| !matches).collect(),
        Node::All(nodes) => (nodes, false),
        Node::Any(nodes) => (nodes, true),
    };
    let mut docs = vec![!is_any; store.head.papers as usize];
    for node in nodes {
        for (doc, matches) in docs.iter_mut().zip(of_node(store, plan, node)) {
            *doc = if is_any { *doc | matches } else { *doc & matches };
        }
    }
    docs
}

fn of_clause(store: &mut Store, clause: &ResolvedClause) -> Vec<bool> {
    let mut docs = vec![false; store.head.papers as usize];
    let (ResolvedClause { parsed, words, people, .. }, in_title) = (clause, clause.parsed.scope == Scope::Title);
    let mut mark_list = |list: &WeightedList| list.for_each_match(false, &mut |doc| mark(&mut docs, doc));
    people.iter().for_each(|person| mark_list(&WeightedList::new(person.clone(), 0)));
    // "-few-shot" is about the compound, not about papers that have both words somewhere.
    let is_compound = parsed.negated && words.len() > 1 && words[1..].iter().all(|word| word.link == Link::Glued);
    match parsed.scope {
        Scope::Field(column) => fields::mark_matching(store, column, &clause.written, &mut docs),
        Scope::Author if !people.is_empty() => {}
        Scope::Author if !clause.written.contains(' ') && words.iter().all(|word| !is_ideograph(&word.text)) => {
            mark_all_words(words, false, &mut docs)
        }
        _ if parsed.quoted => mark_phrase(store, words, in_title, &mut docs),
        Scope::Anywhere if is_compound => {
            if let [pair] = &clause.pairs[..] {
                pair.iter().for_each(mark_list);
            }
            mark_phrase(store, words, false, &mut docs);
        }
        _ => mark_all_words(words, in_title, &mut docs),
    }
    docs
}

fn mark(docs: &mut [bool], doc: usize) {
    if let Some(matches) = docs.get_mut(doc) {
        *matches = true;
    }
}

fn mark_all_words(words: &[Word], in_title: bool, docs: &mut [bool]) {
    let (mut matched, mut required) = (vec![0u8; docs.len()], 0);
    for word in words.iter().filter(|word| !word.optional) {
        for list in &word.lists {
            list.for_each_match(in_title, &mut |doc| {
                if let Some(count) = matched.get_mut(doc).filter(|count| **count == required) {
                    *count += 1;
                }
            });
        }
        required = required.saturating_add(1);
    }
    for (matches, count) in docs.iter_mut().zip(matched) {
        *matches |= count == required && required > 0;
    }
}

fn mark_phrase(store: &mut Store, words: &[Word], in_title: bool, docs: &mut [bool]) {
    // Where the phrase so far ends, as `paper << 32 | position`, ascending.
    let mut ends: Vec<u64> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let before = std::mem::take(&mut ends);
        let is_starred = word.complete == Complete::Always && at + 1 == words.len();
        let completions =
            word.lists.iter().map(|list| list.term.key()).take(if is_starred { MOST_COMPLETIONS } else { 0 });
        for key in completions.chain([&*word.key]) {
            let (Some(term), Ok(Some(entry))) = (find(store, Kind::Words, key), store.find(Kind::Positions, key))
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
    }
    ends.into_iter().for_each(|end| mark(docs, (end >> 32) as usize));
}
