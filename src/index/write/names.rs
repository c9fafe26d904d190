//! The name table: authors, keywords and facet values, by each word that they can be typed from.
//!
//! A key is the value's words from that one on, and for an author those before it too, so that "tan mei yu" finds
//! Mei-Yu Tan. An entry's weight is the number of its field's column, and its note the value as written. Values
//! that fold alike share a key. A person's entry also notes the other spellings of the name.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::cells::Cells;
use super::columns::FieldColumn;
use crate::analysis::Analyser;
use crate::analysis::names::{self, transliterate};
use crate::format::postings::Posting;
use crate::format::table::Entry;
use crate::format::term::{self, Note};
use crate::format::{DocId, keys};
use crate::index::corpus::run_together;

/// So many of the commonest values are filed a second time, for prefixes that too many values share.
const COMMON_VALUES: usize = 2000;
/// In a list of more papers, a keyword that only one of them chose is not worth suggesting.
const FEW_PAPERS: usize = 300;

pub fn entries(analyser: &Analyser, cells: &Cells, columns: &[FieldColumn]) -> Vec<Entry> {
    let papers = cells.papers;
    let mut values: Vec<(u8, bool, String, Vec<DocId>)> = Vec::new();
    for (column, number) in columns.iter().zip(0..) {
        let name = column.info.name.as_str();
        let is_suggested = ["authors", "keywords"].contains(&name) || (column.info.facet && column.info.is_searched());
        if !is_suggested {
            continue;
        }
        let mut docs: BTreeMap<String, Vec<DocId>> = BTreeMap::new();
        for doc in 0..papers.len() as DocId {
            for (value, _) in cells.of(doc as usize, name) {
                let docs = docs.entry(value.into_owned()).or_default();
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
    let mut other_spellings: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
    let keywords = cells.keywords.iter().map(|(&own, &value)| ("keywords", own, value));
    let people = cells.people.spellings().map(|(own, value)| ("authors", own, value));
    for (field, own, value) in keywords.chain(people).filter(|(_, own, value)| own != value) {
        other_spellings.entry((field, value)).or_default().push(own);
    }
    let entries = |(column, is_author, value, docs): &(u8, bool, String, Vec<DocId>)| {
        let postings: Vec<_> = docs.iter().map(|&doc| (doc, Posting::new(0, false, true))).collect();
        let others = other_spellings.get(&(&*columns[usize::from(*column)].info.name, &**value));
        let others = others.into_iter().flatten().copied();
        let keys_of = if *is_author { person_keys } else { value_keys };
        let mut own: Vec<String> = others.clone().chain([&**value]).flat_map(|text| keys_of(analyser, text)).collect();
        let mut notes = vec![(Note::Written, value.clone())];
        notes.extend(others.filter(|_| *is_author).map(|other| (Note::OtherForm, other.to_string())));
        own.sort_unstable();
        own.dedup();
        let namespaces = if docs.len() >= common { &["", keys::COMMON][..] } else { &[""] };
        let entry = |key: String| term::write(key, *column, &notes, &postings);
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
