//! The name table: authors, keywords and facet values, by each word that they can be typed from.
//!
//! A key is the value's words from that one on, and for an author those before it too, so that "tan mei yu" finds
//! Mei-Yu Tan. An entry's weight is the number of its field's column, and its note the value as written. Values
//! that fold alike share a key.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::columns::{self, FieldColumn};
use super::keywords::Spellings;
use crate::analysis::Analyser;
use crate::analysis::names::{self, transliterate};
use crate::format::postings::Posting;
use crate::format::table::Entry;
use crate::format::term::{self, Note};
use crate::format::{DocId, keys};
use crate::index::corpus::run_together;
use crate::paper::Paper;

/// So many of the commonest values are filed a second time, for prefixes that too many values share.
const COMMON_VALUES: usize = 2000;
/// In a list of more papers, a keyword that only one of them chose is not worth suggesting.
const FEW_PAPERS: usize = 300;

pub fn entries(analyser: &Analyser, papers: &[Paper], spellings: &Spellings, columns: &[FieldColumn]) -> Vec<Entry> {
    let mut values: Vec<(u8, bool, String, Vec<DocId>)> = Vec::new();
    for (column, number) in columns.iter().zip(0..) {
        let name = column.info.name.as_str();
        let is_suggested = ["authors", "keywords"].contains(&name) || (column.info.facet && column.info.is_searched());
        if !is_suggested {
            continue;
        }
        let mut docs: BTreeMap<String, Vec<DocId>> = BTreeMap::new();
        for (paper, doc) in papers.iter().zip(0..) {
            for value in columns::values(paper, name) {
                let value = if name == "keywords" { spellings[&*value].to_string() } else { value.into_owned() };
                let docs = docs.entry(value).or_default();
                docs.extend((docs.last() != Some(&doc)).then_some(doc));
            }
        }
        let least = if name == "keywords" && papers.len() > FEW_PAPERS { 2 } else { 1 };
        let kept = docs.into_iter().filter(|(_, docs)| docs.len() >= least);
        values.extend(kept.map(|(value, docs)| (number, name == "authors", value, docs)));
    }
    // Only a large table has wide prefixes. The threshold is a power of two, so that an edit seldom moves it.
    let is_few = |least: &usize| values.iter().filter(|value| value.3.len() >= *least).count() <= COMMON_VALUES;
    let common = (0..21).map(|power| 1 << power).find(is_few).filter(|&least| least > 1).unwrap_or(usize::MAX);
    let mut other_spellings: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    spellings
        .iter()
        .filter(|(own, value)| own != value)
        .for_each(|(own, value)| other_spellings.entry(value).or_default().push(own));
    let entries = |(column, is_author, value, docs): &(u8, bool, String, Vec<DocId>)| {
        let postings: Vec<_> = docs.iter().map(|&doc| (doc, Posting::new(0, false, true))).collect();
        let mut own = if *is_author { person_keys(analyser, value) } else { value_keys(analyser, value) };
        if columns[usize::from(*column)].info.name == "keywords" {
            own.extend(
                other_spellings.get(&**value).into_iter().flatten().flat_map(|other| value_keys(analyser, other)),
            );
        }
        own.sort_unstable();
        own.dedup();
        let namespaces = if docs.len() >= common { &["", keys::COMMON][..] } else { &[""] };
        let entry = |key: String| term::write(key, *column, &[(Note::Written, value.clone())], &postings);
        let key = |(namespace, key): (&str, &String)| {
            format!("{namespace}{} ", &key[..key.floor_char_boundary(keys::LONGEST_NAME)])
        };
        namespaces
            .iter()
            .flat_map(|&namespace| own.iter().map(move |key| (namespace, key)))
            .map(key)
            .map(entry)
            .collect::<Vec<_>>()
    };
    values.par_iter().flat_map_iter(entries).collect()
}

fn value_keys(analyser: &Analyser, value: &str) -> Vec<String> {
    let tokens = analyser.tokens(value);
    let words: Vec<&str> = tokens.words().collect();
    (0..words.len())
        .filter(|&at| at == 0 || !analyser.is_stop_word(words[at]))
        .map(|at| words[at..].join(" "))
        .collect()
}

fn person_keys(analyser: &Analyser, name: &str) -> Vec<String> {
    let mut keys = Vec::new();
    for parts in [name, &transliterate(name)].map(|name| names::parts(analyser, name, false)) {
        let starts = (0..parts.len()).filter(|&at| at == 0 || !names::is_initial(&parts[at]));
        keys.extend(starts.map(|at| [&parts[at..], &parts[..at]].concat().join(" ")));
        if let [first, .., family] = &parts[..] {
            let closed =
                run_together(analyser, name).into_iter().filter(|closed| closed.ends_with(&family.replace(' ', "")));
            keys.extend(closed.map(|family| format!("{family} {first}")));
        }
        if let [first, _, .., family] = &parts[..] {
            keys.push(format!("{first} {family}"));
        }
    }
    keys
}
