//! Finds the tables that hold no papers but say more about them, and which of their rows belong to which.
//!
//! Small numbers match by chance, so two columns are a key only if their names agree too, or their values are
//! distinctive. `papers::attaching` then does what the links say.

mod candidate;
mod key;

use super::papers::Titles;
use super::table::{Join, Link, Table};
use super::words::{list, listed};
use crate::config::InputConfig;
use candidate::{Candidate, Fit, SHARED};
use key::Key;
pub use key::plain;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// A key that two tables share.
struct Match<'a> {
    target: usize,
    own: &'a Key,
    other: &'a Key,
    fit: Fit,
}

impl Match<'_> {
    /// Of an id and a session that both tables have, the one that reaches more papers counts.
    fn worth(&self) -> (Fit, usize, Fit) {
        (if self.fit == Fit::Bare { Fit::Thing } else { self.fit }, self.other.rows_in(self.own), self.fit)
    }

    /// What a row stands for, if that is not a paper.
    fn thing(&self, candidate: &Candidate) -> Option<String> {
        let is_shared = !self.other.is_unique() || listed(SHARED, &self.own.stem) || self.own.stem == "day";
        let named = if self.own.stem.is_empty() { &candidate.thing } else { &self.own.stem };
        (self.fit == Fit::Thing || self.fit == Fit::Name && is_shared).then(|| named.clone())
    }
}

/// Gives each table that can be joined its `join`.
pub fn link(tables: &mut [&mut Table], config: &InputConfig) {
    let all = tables.iter().enumerate().filter(|_| tables.len() > 1);
    let mut waiting: Vec<_> = all.filter_map(|(index, table)| Candidate::of(index, table, config)).collect();
    if waiting.is_empty() {
        return;
    }
    let keys: Vec<_> = tables.iter().map(|table| Key::all_of(table)).collect();
    let lists = Vec::from_iter((0..tables.len()).filter(|&index| !tables[index].is_aside));
    let planned = loop {
        let planned = plan(&waiting, &lists, tables, &keys);
        // A table with titles that joins nothing is a list of papers itself, and others may belong to it.
        let is_left =
            |it: &&Candidate| it.titles != Titles::None && planned.iter().all(|(own, _)| own.index != it.index);
        match waiting.iter().filter(is_left).min_by_key(|it| listed(SHARED, &it.thing)).map(|it| it.index) {
            Some(index) => waiting.retain(|it| it.index != index),
            None => break planned,
        }
    };
    for (order, (candidate, matches)) in planned.iter().enumerate() {
        attach(tables[candidate.index], candidate, matches, &keys[candidate.index], order);
    }
}

/// The candidates that can be joined, each to the lists of papers and to those before it.
fn plan<'a>(
    all: &[Candidate],
    lists: &[usize],
    tables: &[&mut Table],
    keys: &'a [Vec<Key>],
) -> Vec<(Candidate, Vec<Match<'a>>)> {
    let (mut waiting, mut planned) = (all.to_vec(), Vec::new());
    let lists = lists.iter().filter(|&&index| all.iter().all(|it| it.index != index));
    let mut targets = Vec::from_iter(lists.map(|&index| (index, true)));
    loop {
        let found = waiting.iter().enumerate().map(|(at, it)| (at, matches(it, tables, keys, &targets)));
        // What is joined to the papers comes first, so that sessions and rooms can be joined to that as well.
        let turn =
            |(at, matches): &(usize, Vec<Match>)| (matches[0].thing(&waiting[*at]).is_some(), Reverse(matches[0].fit));
        let Some((at, matches)) = found.filter(|(_, matches)| !matches.is_empty()).min_by_key(turn) else {
            return planned;
        };
        targets.push((waiting[at].index, false));
        planned.push((waiting.remove(at), matches));
    }
}

/// The best key that a table shares with any of `targets`, and all that fit the same column as well.
fn matches<'a>(
    it: &Candidate,
    tables: &[&mut Table],
    keys: &'a [Vec<Key>],
    targets: &[(usize, bool)],
) -> Vec<Match<'a>> {
    let (table, own) = (&tables[it.index], &keys[it.index]);
    let others = keys.iter().enumerate().filter(|(index, _)| *index != it.index).flat_map(|(_, keys)| keys);
    let is_named = listed(SHARED, &it.thing) && own.iter().any(|key| key.is_label && key.stem.is_empty());
    let is_referred = || {
        others
            .into_iter()
            .any(|key| key.refers_to(&it.thing) && own.iter().any(|own| own.stem.is_empty() && own.rows_in(key) > 0))
    };
    let is_thing = is_named || !listed(list("papers"), &it.thing) && is_referred();
    // Each year of a site may number its papers from 1.
    let agrees =
        |other: &Table| table.set.iter().all(|(name, value)| other.set.get(name).is_none_or(|other| other == value));
    let mut all = Vec::new();
    for &(target, are_papers) in targets.iter().filter(|(target, _)| agrees(tables[*target])) {
        for (own, other) in own.iter().flat_map(|own| keys[target].iter().map(move |other| (own, other))) {
            all.extend(it.fit(table, own, other, is_thing, are_papers).map(|fit| Match { target, own, other, fit }));
        }
    }
    all.sort_by_cached_key(|it| Reverse(it.worth()));
    let Some((own, fit)) = all.first().map(|best| (best.own, best.fit)) else { return all };
    let mut seen = BTreeSet::new();
    // A paper may have two sessions, and has one id.
    all.retain(|other| {
        other.own.name == own.name
            && (other.fit == fit || it.decides)
            && (seen.insert(other.target) || fit == Fit::Thing)
    });
    all
}

/// Takes the key out of the table, and calls the names of its rows after what they are.
fn attach(table: &mut Table, candidate: &Candidate, matches: &[Match], keys: &[Key], order: usize) {
    let (key, thing) = (matches[0].own, matches[0].thing(candidate));
    let named = thing.as_ref().or(Some(&candidate.thing).filter(|thing| listed(SHARED, thing)));
    let is_label = |other: &&Key| {
        other.is_label && other.name != key.name && (other.stem.is_empty() || Some(&other.stem) == named)
    };
    let label = named.zip(keys.iter().find(is_label));
    for record in &mut table.records {
        record.values.shift_remove(&key.name);
        let renamed = label.and_then(|(thing, label)| Some((thing.clone(), record.values.shift_remove(&label.name)?)));
        record.values.extend(renamed);
    }
    let mut links = BTreeMap::<_, Vec<_>>::new();
    for Match { target, other, .. } in matches {
        let mut rows = FxHashMap::<_, Vec<_>>::default();
        for (place, text) in &other.cells {
            rows.entry(*place).or_default().extend(key.rows.get(text).into_iter().flatten());
        }
        links.entry(*target).or_default().push(Link { column: other.name.clone(), rows });
    }
    let (key, values) = (key.name.clone(), key.cells.iter().rev().cloned().collect());
    table.join =
        Some(Join { key, values, thing, links, order, is_for_decisions: candidate.is_committees || table.rejected });
}
