//! Which papers satisfy a piece of a query, for the syntax that scores alone cannot express.

use std::ops::Range;

use super::{fields, phrase};
use crate::analysis::{is_ideograph, is_space};
use crate::engine::deferred::Extras;
use crate::engine::query::Plan;
use crate::engine::query::clause::ResolvedClause;
use crate::engine::query::lex::Scope;
use crate::engine::query::lists::WeightedList;
use crate::engine::query::parse::Node;
use crate::engine::store::Store;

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
    let ResolvedClause { parsed, words, people, written, .. } = clause;
    let is_phrase = match parsed.scope {
        Scope::Author => {
            written.contains(is_space) || words.iter().any(|word| is_ideograph(&word.text)) && parsed.quoted
        }
        Scope::Abstract | Scope::Keyword => parsed.quoted || words.len() > 1 || parsed.scope == Scope::Abstract,
        _ => parsed.quoted,
    };
    let is_person = parsed.scope == Scope::Author && !people.is_empty();
    let mut docs = of_words(store, clause, 0..if is_phrase || is_person { 0 } else { words.len() });
    let mark = &mut |doc: usize| docs.get_mut(doc).into_iter().for_each(|matches| *matches = true);
    people.iter().for_each(|person| WeightedList::new(person.clone(), 0).for_each_match(false, mark));
    if is_phrase && !is_person {
        phrase::find(store, clause, 0..words.len(), mark);
    }
    if let Scope::Field(column) | Scope::Years(column) = parsed.scope {
        fields::find_matching(store, column, written, mark);
    }
    docs
}

/// For each paper, whether it holds these words of the clause, with those that were typed as one side by side.
pub fn of_words(store: &mut Store, clause: &ResolvedClause, words: Range<usize>) -> Vec<bool> {
    let mut met = Conditions::new(store);
    for at in words {
        let word = &clause.words[at];
        if !word.optional {
            met.require(&word.lists, clause);
        }
        met.require_beside(store, clause, at);
    }
    met.counts.iter().map(|&count| count == met.required && count > 0).collect()
}

/// Visits the papers in which words that were typed as one do not stand side by side.
pub fn find_apart(store: &mut Store, clause: &ResolvedClause, visit: &mut dyn FnMut(usize)) {
    if clause.words.iter().any(|word| word.beside.is_some()) {
        let mut met = Conditions::new(store);
        (0..clause.words.len()).for_each(|at| met.require_beside(store, clause, at));
        (0..met.counts.len()).filter(|&doc| met.counts[doc] != met.required).for_each(visit);
    }
}

/// How many of some conditions in a row each paper meets.
struct Conditions {
    counts: Vec<u16>,
    required: u16,
}

impl Conditions {
    fn new(store: &Store) -> Self {
        Self { counts: vec![0; store.head.papers as usize], required: 0 }
    }

    fn meet(&mut self, doc: usize) {
        if let Some(count) = self.counts.get_mut(doc).filter(|count| **count == self.required) {
            *count += 1;
        }
    }

    fn require(&mut self, lists: &[WeightedList], clause: &ResolvedClause) {
        lists
            .iter()
            .for_each(|list| list.for_each_match(clause.parsed.scope == Scope::Title, &mut |doc| self.meet(doc)));
        self.required += 1;
    }

    fn require_beside(&mut self, store: &mut Store, clause: &ResolvedClause, at: usize) {
        let Some(lists) = &clause.words[at].beside else { return };
        // Until the pairs are here, they may yet make the positions needless.
        if lists.is_empty()
            && !store.is_waiting()
            && let Ok(code) = store.code::<Extras>()
        {
            let first = (0..at).rev().find(|&first| !clause.words[first].optional).unwrap_or(0);
            code.run(|| phrase::find(store, clause, first..at + 1, &mut |doc| self.meet(doc)));
        }
        self.require(lists, clause);
    }
}
