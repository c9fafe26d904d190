//! The lists of the index that stand for a word or a pair, and what each counts for.

use crate::engine::store::{Fetched, Store};
use crate::format::forms::{ALL_FORMS, FormSet};
use crate::format::keys;
use crate::format::part::Kind;
use crate::format::postings::Posting;
use crate::format::term::{Note, Term};

/// A word is taken as complete unless a longer one is this many times as frequent.
const ODDS_OF_BEING_COMPLETE: u32 = 8;
/// What the likeliest completion counts for, in percent: of a word that seems complete, and of one that does not.
const COMPLETION_PERCENT: [u32; 2] = [20, 90];

/// A list of postings, and what each step of impact in it adds to a paper's score.
#[derive(Clone)]
pub struct WeightedList {
    pub term: Term,
    pub weight: u32,
    /// Its papers go before those that only another list of the word has.
    pub leads: bool,
    /// The forms that get the whole weight, and those by which a paper holds the word.
    pub typed: FormSet,
    pub holding: FormSet,
    /// A paper that has the term only in a facet's value, and so with no impact, holds the word too.
    pub in_facets: bool,
}

impl WeightedList {
    pub fn new(term: Term, weight: u32) -> Self {
        Self { term, weight, leads: false, typed: ALL_FORMS, holding: ALL_FORMS, in_facets: true }
    }

    pub fn weighing(&self, weight: u32) -> Self {
        Self { weight, ..self.clone() }
    }

    /// Whether a posting with these forms makes its paper hold the word.
    #[inline(always)]
    pub fn is_held(&self, posting: Posting, forms: FormSet) -> bool {
        posting.matches() & (forms & self.holding != 0) & (self.in_facets | (posting.impact() > 0))
    }

    /// Visits the papers that hold the word, or only those whose title does.
    pub fn for_each_match(&self, in_title: bool, visit: &mut dyn FnMut(usize)) {
        let mut forms = self.term.forms();
        self.term.postings().for_each(|doc, posting| {
            if self.is_held(posting, forms.next(posting)[usize::from(in_title)]) {
                visit(doc);
            }
        });
    }
}

/// The term of that key, if it has postings of its own.
pub fn fetch(store: &mut Store, table: Kind, key: &str) -> Fetched<Option<Term>> {
    Ok(store.find(table, key)?.filter(|term| !term.postings().postings.is_empty()))
}

/// The same for a step that goes on without it, so as to ask for its other parts in the same round trip.
pub fn find(store: &mut Store, table: Kind, key: &str) -> Option<Term> {
    fetch(store, table, key).unwrap_or_default()
}

/// The entries of the shards that can hold keys with this prefix, unless those are too many to fetch.
pub fn entries_around(store: &mut Store, table: Kind, prefix: &str, keep: &dyn Fn(&str) -> bool) -> Option<Vec<Term>> {
    let shards = Some(store.head.directory(table)).filter(|directory| !directory.is_wide(prefix))?.shards_of(prefix);
    let mut terms = Vec::new();
    for shard in shards.filter_map(|number| store.shard(table, number).unwrap_or_default()) {
        for entry in (0..shard.len())
            .filter(|&entry| keep(shard.key(entry)) && keys::is_attached(shard.key(entry)) == keys::is_attached(prefix))
        {
            terms.push(Term { shard: shard.clone(), entry });
        }
    }
    Some(terms)
}

/// The terms of the words that begin with `prefix` as written. A stem can be shorter than the prefix.
pub fn completions(store: &mut Store, prefix: &str) -> Vec<Term> {
    let may_complete = |key: &str| key.starts_with(prefix) || prefix.starts_with(key);
    let Some(entries) = entries_around(store, Kind::Words, prefix, &may_complete) else {
        let key = if store.head.is_format_1() { prefix.to_string() } else { keys::prefix(prefix) };
        return find(store, Kind::Prefixes, &key).into_iter().collect();
    };
    let (mut terms, mut elsewhere) = (Vec::<Term>::new(), Vec::new());
    for term in entries {
        if term.key().starts_with(prefix) {
            elsewhere.append(&mut term.notes(Note::AliasOf));
        }
        if !term.postings().postings.is_empty() && term.written().iter().any(|word| word.starts_with(prefix)) {
            terms.push(term);
        }
    }
    for key in elsewhere {
        if !terms.iter().any(|term| term.key() == key) {
            terms.extend(find(store, Kind::Words, &key));
        }
    }
    terms
}

/// Weighs a typed term and its completions, and puts the likeliest first.
///
/// By rarity alone the oddest completion would win. So all take the weight of the likeliest, less as they are rarer
/// than it, and the typed term always has the most.
pub fn weigh(exact: Option<Term>, mut longer: Vec<Term>) -> Vec<WeightedList> {
    longer.retain(|term| {
        exact.as_ref().is_none_or(|exact| exact.key() != term.key() || exact.column(2) != term.column(2))
    });
    if longer.is_empty() {
        return exact.map(|term| WeightedList::new(term.clone(), term.weight())).into_iter().collect();
    }
    let docs: Vec<u32> = longer.iter().map(Term::doc_freq).collect();
    let (mut likeliest, mut most) = (0, 1);
    for (at, &count) in docs.iter().enumerate() {
        if count > most {
            (likeliest, most) = (at, count);
        }
    }
    let complete = exact.as_ref().filter(|exact| exact.doc_freq() * ODDS_OF_BEING_COMPLETE >= most);
    let base = complete.unwrap_or(&longer[likeliest]).weight();
    let percent = COMPLETION_PERCENT[usize::from(complete.is_none())];
    let weight = |count: u32| (base * percent * (50 + 50 * count / most)).div_ceil(10_000);
    let typed_leads = complete.is_some();
    let mut lists: Vec<WeightedList> =
        longer.into_iter().zip(docs).map(|(term, count)| WeightedList::new(term, weight(count))).collect();
    lists.swap(0, likeliest);
    if let Some(term) = exact {
        lists.insert(if typed_leads { 0 } else { 1 }, WeightedList::new(term, base));
    }
    lists
}
