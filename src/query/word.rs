//! One word of a query, and the lists of the index that stand for it: its term, its completions, its correction.

use super::answer::Correction;
use super::correct;
use super::parse::Scope;
use crate::analysis::{Link, is_small};
use crate::format::keys;
use crate::format::part::Kind;
use crate::format::store::{Halt, Store};
use crate::format::term::{Note, Term};

/// A word is taken as complete unless a longer one is this many times as frequent.
const ODDS_OF_BEING_COMPLETE: u32 = 8;
/// What the likeliest completion counts for, in percent: of a word that seems complete, and of one that does not.
const COMPLETION_PERCENT: [u32; 2] = [20, 90];

/// A list of postings, and what each step of impact in it adds to a paper's score.
#[derive(Clone)]
pub struct Source {
    pub term: Term,
    pub weight: u32,
    /// Its papers go before those that only another source of the word has.
    pub leads: bool,
}

impl Source {
    pub fn new(term: Term, weight: u32) -> Self {
        Self { term, weight, leads: false }
    }

    /// Visits the papers that hold the term, or only those whose title does.
    pub fn for_each_holder(&self, in_title: bool, visit: &mut dyn FnMut(usize)) {
        self.term.postings().for_each(|doc, posting| {
            if posting.holds() && (posting.in_title() || !in_title) {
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
    pub small: bool,
    /// The key of its term.
    pub key: String,
    /// Whether `sources` include the words that begin with it.
    pub is_prefix: bool,
    /// A paper's score for the word is its best in any of these.
    pub sources: Vec<Source>,
    /// The term of what was probably meant, where the word is known but very rare.
    pub alternative: Option<String>,
}

impl Word {
    pub fn new(store: &Store, scope: Scope, text: String, link: Link) -> Self {
        let key = match scope {
            Scope::Author => [keys::AUTHOR, &text].concat(),
            Scope::Keyword => [keys::KEYWORD, &store.head.analyser.term(&text)].concat(),
            _ => store.head.analyser.term(&text),
        };
        let small = scope != Scope::Author && is_small(&text);
        Self { text, link, small, key, is_prefix: false, sources: Vec::new(), alternative: None }
    }

    pub fn weight(&self) -> u32 {
        self.sources.iter().map(|source| source.weight).max().unwrap_or(0)
    }

    /// Finds the word's own term and its completions.
    pub fn look_up(&mut self, store: &mut Store, complete: Complete) {
        let missing = store.missing_count();
        let exact = find(store, Kind::Words, &self.key);
        let is_unknown = exact.is_none() && store.missing_count() == missing;
        self.is_prefix = complete == Complete::Always || (complete == Complete::IfUnknown && is_unknown);
        let namespace = self.key.get(..1).filter(|&first| first < " ").unwrap_or_default();
        let longer = if self.is_prefix { completions(store, &[namespace, &self.text].concat()) } else { Vec::new() };
        self.sources = weigh(exact, longer);
    }

    /// Corrects the word if the collection lacks it, or adds the frequent word that it may be a slip for.
    pub fn correct(&mut self, store: &mut Store) -> Result<Option<Correction>, Halt> {
        let from = self.text.clone();
        let Some(likeliest) = self.sources.first().map(|source| source.term.clone()) else {
            let Some(to) = correct::nearest(store, &from, self.is_prefix)? else { return Ok(None) };
            *self = Self::new(store, Scope::Anywhere, to.clone(), self.link);
            self.look_up(store, Complete::Never);
            return Ok(Some(Correction { from, to }));
        };
        let is_near = |to: &String| correct::is_near(&from, to, self.is_prefix);
        let Some(to) = likeliest.notes(Note::Alternative).pop().filter(is_near) else { return Ok(None) };
        let key = store.head.analyser.term(&to);
        if self.sources.iter().any(|source| source.term.key() == key) {
            return Ok(None);
        }
        self.sources.iter_mut().for_each(|source| source.leads = true);
        self.sources.extend(find(store, Kind::Words, &key).map(|term| Source::new(term.clone(), term.weight())));
        self.alternative = Some(key);
        Ok(Some(Correction { from, to }))
    }
}

/// The term of that key, if it has postings of its own.
pub fn find(store: &mut Store, table: Kind, key: &str) -> Option<Term> {
    store.find(table, key).filter(|term| !term.postings().postings.is_empty())
}

/// The entries of the shards that can hold keys with this prefix, unless those are too many to fetch.
pub fn entries_around(store: &mut Store, table: Kind, prefix: &str, keep: &dyn Fn(&str) -> bool) -> Option<Vec<Term>> {
    let shards = store.head.directory(table).shards_of(prefix)?;
    let mut terms = Vec::new();
    for shard in shards.filter_map(|number| store.shard(table, number)) {
        for entry in (0..shard.len()).filter(|&entry| keep(shard.key(entry)) && !keys::is_title(shard.key(entry))) {
            terms.push(Term { shard: shard.clone(), entry });
        }
    }
    Some(terms)
}

/// The terms of the words that begin with `prefix` as written. A stem can be shorter than the prefix.
pub fn completions(store: &mut Store, prefix: &str) -> Vec<Term> {
    let is_kin = |key: &str| key.starts_with(prefix) || prefix.starts_with(key);
    let Some(entries) = entries_around(store, Kind::Words, prefix, &is_kin) else {
        return find(store, Kind::Prefixes, prefix).into_iter().collect();
    };
    let (mut terms, mut elsewhere) = (Vec::<Term>::new(), Vec::new());
    for term in entries {
        if term.key().starts_with(prefix) {
            elsewhere.append(&mut term.notes(Note::FiledUnder));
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
pub fn weigh(exact: Option<Term>, mut longer: Vec<Term>) -> Vec<Source> {
    longer.retain(|term| {
        exact.as_ref().is_none_or(|exact| exact.key() != term.key() || exact.column(2) != term.column(2))
    });
    if longer.is_empty() {
        return exact.map(|term| Source::new(term.clone(), term.weight())).into_iter().collect();
    }
    let holders: Vec<u32> = longer.iter().map(Term::holders).collect();
    let (mut likeliest, mut most) = (0, 1);
    for (at, &count) in holders.iter().enumerate() {
        if count > most {
            (likeliest, most) = (at, count);
        }
    }
    let complete = exact.as_ref().filter(|exact| exact.holders() * ODDS_OF_BEING_COMPLETE >= most);
    let base = complete.unwrap_or(&longer[likeliest]).weight();
    let percent = COMPLETION_PERCENT[usize::from(complete.is_none())];
    let weight = |count: u32| (base * percent * (50 + 50 * count / most)).div_ceil(10_000);
    let typed_leads = complete.is_some();
    let mut sources: Vec<Source> =
        longer.into_iter().zip(holders).map(|(term, count)| Source::new(term, weight(count))).collect();
    sources.swap(0, likeliest);
    if let Some(term) = exact {
        sources.insert(if typed_leads { 0 } else { 1 }, Source::new(term, base));
    }
    sources
}
