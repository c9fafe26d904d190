//! One word of a query, and the lists of the index that stand for it: its term and its completions.

use super::lex::Scope;
use crate::analysis::Link;
use crate::analysis::english::form;
use crate::engine::store::{Fetched, Store};
use crate::format::keys;
use crate::format::part::Kind;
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
    /// Whether the word was typed in a variant form of the term, if it was typed as papers write it.
    pub is_variant: Option<bool>,
}

impl WeightedList {
    pub fn new(term: Term, weight: u32) -> Self {
        Self { term, weight, leads: false, is_variant: None }
    }

    /// Visits the papers that hold the term, or only those whose title does.
    pub fn for_each_match(&self, in_title: bool, visit: &mut dyn FnMut(usize)) {
        self.term.postings().for_each(|doc, posting| {
            if posting.matches() && (posting.in_title() || !in_title) {
                visit(doc);
            }
        });
    }
}

/// When a word is taken as the beginning of longer ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Complete {
    Never,
    IfUnknown,
    Always,
}

pub struct Word {
    /// Folded, and corrected if need be.
    pub text: String,
    pub link: Link,
    pub stop: bool,
    /// A paper need not hold it to hold all.
    pub optional: bool,
    /// How often it counts. In prose, a word's first occurrence counts for all, and a stop word not at all.
    pub count: u32,
    /// The key of its term.
    pub key: String,
    /// The collection has that term, and some author has it in their name.
    pub is_known: bool,
    pub is_name: bool,
    pub complete: Complete,
    /// Whether `lists` include the words that begin with it.
    pub is_prefix: bool,
    /// A paper's score for the word is its best in any of these.
    pub lists: Vec<WeightedList>,
    /// The term of what was probably meant, where the word is known but very rare.
    pub alternative: Option<String>,
}

impl Word {
    pub fn new(store: &Store, scope: Scope, text: String, link: Link) -> Self {
        let analyser = &store.head.analyser;
        let key = match scope {
            Scope::Author => [keys::AUTHOR, &text].concat(),
            Scope::Keyword => [keys::KEYWORD, &analyser.term(&text)].concat(),
            _ => analyser.term(&text),
        };
        let stop = scope != Scope::Author && analyser.is_stop_word(&text);
        Self {
            text,
            link,
            stop,
            optional: false,
            count: 1,
            key,
            is_known: false,
            is_name: false,
            complete: Complete::Never,
            is_prefix: false,
            lists: Vec::new(),
            alternative: None,
        }
    }

    pub fn weight(&self) -> u32 {
        self.lists.iter().map(|list| list.weight).max().unwrap_or(0)
    }

    /// Finds the word's own term and its completions.
    pub fn look_up(&mut self, store: &mut Store) {
        let exact = fetch(store, Kind::Words, &self.key);
        let (is_unknown, exact) = (matches!(exact, Ok(None)), exact.unwrap_or_default());
        self.is_known = exact.is_some();
        self.is_name = exact.as_ref().is_some_and(|term| !term.notes(Note::Name).is_empty());
        self.is_prefix = self.complete == Complete::Always || (self.complete == Complete::IfUnknown && is_unknown);
        let namespace = self.key.get(..1).filter(|&first| first < " ").unwrap_or_default();
        let longer = if self.is_prefix { completions(store, &[namespace, &self.text].concat()) } else { Vec::new() };
        self.lists = weigh(exact, longer);
        let has_forms = store.head.analyser.is_english() && !store.head.is_format_1();
        for list in self.lists.iter_mut().filter(|list| has_forms && list.term.whole_key() == self.key) {
            let (written, typed) = (list.term.written(), [namespace, &self.text].concat());
            let is_usual = written[0] == typed || form(&written[0]) == form(&typed);
            list.is_variant = (is_usual || written.contains(&typed)).then_some(!is_usual);
        }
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
        for entry in (0..shard.len()).filter(|&entry| keep(shard.key(entry)) && !keys::is_attached(shard.key(entry))) {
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
