//! The inverted index: for each term its postings, weight and notes, and from those the word table.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::format::forms::{self, FormSet, USUAL_FORM};
use crate::format::postings::Posting;
use crate::format::table::{Directory, Entry};
use crate::format::term::{self, Note};
use crate::format::{DocId, keys};
use crate::index::corpus::{Corpus, Field, TermId, WordId};
use crate::index::ranking::smoothing::Smoothed;
use crate::index::ranking::{Analysis, bm25};

/// A stop word counts for this share of what its rarity would give it.
const STOP_WORD_SHARE: f32 = 0.25;

#[derive(Clone, Default)]
pub struct PostingList {
    pub postings: Vec<(DocId, Posting)>,
    pub form_sets: Vec<FormSet>,
    pub weight: u8,
    pub notes: Vec<(Note, String)>,
}

/// A posting list for each term.
pub fn invert(analysis: &Analysis, smoothed: &Smoothed) -> Vec<PostingList> {
    let Analysis { corpus, acronyms, compounds, lexemes, .. } = analysis;
    let mut lists = vec![PostingList::default(); corpus.terms.list.len()];
    for (doc, row) in smoothed.rows.iter().enumerate() {
        for cell in row {
            // Stop words fill the longest lists and matter least, so they get the cheapest impacts.
            let impact = match corpus.is_stop_word(cell.term) {
                _ if cell.strength == 0.0 => 0,
                true => 8 + 8 * u8::from(cell.in_title),
                false => bm25::impact(cell.strength, 1).max(cell.matches.into()),
            };
            if impact > 0 || cell.matches {
                let (list, is_variant) = (&mut lists[cell.term as usize], cell.forms[0] > USUAL_FORM);
                list.postings
                    .push((doc as DocId, Posting::new(impact, cell.in_title, cell.matches).as_variant(is_variant)));
                if is_variant {
                    list.form_sets.extend(&cell.forms[..1 + usize::from(cell.in_title)]);
                }
            }
        }
    }
    for (term, (list, weight)) in lists.iter_mut().zip(&smoothed.weights).enumerate() {
        list.weight =
            bm25::stored_weight(if corpus.is_stop_word(term as TermId) { weight * STOP_WORD_SHARE } else { *weight });
    }
    for ((list, key), words) in lists.iter_mut().zip(&corpus.terms.list).zip(&lexemes.words) {
        if !matches!(words[..], [only] if corpus.word(only) == key) {
            list.notes.extend(words.iter().map(|&word| (Note::Written, corpus.word(word).to_string())));
        }
    }
    note_names(analysis, &mut lists);
    for &(word, part) in corpus.humps.iter().filter(|&&(_, part)| lexemes.usage[part as usize].all == 0) {
        lists[corpus.term_of(part) as usize]
            .notes
            .push((Note::OtherForm, corpus.key(corpus.term_of(word)).to_string()));
    }
    let authors = corpus.papers.iter().flatten().filter(|word| word.field == Field::Author);
    for term in authors.map(|word| corpus.term_of(word.word)).collect::<FxHashSet<_>>() {
        lists[term as usize].notes.push((Note::Name, String::new()));
    }
    for (part, compound) in compounds.by_part(corpus) {
        lists[part as usize].notes.push((Note::OtherForm, corpus.key(compound).to_string()));
    }
    for acronym in &acronyms.list {
        if acronym.shortens {
            let long: Vec<&str> = acronym.long.iter().map(|&term| corpus.key(term)).collect();
            lists[acronym.short as usize].notes.push((Note::OtherForm, long.join(" ")));
        }
        if let (true, &[long]) = (acronym.expands, &acronym.long[..]) {
            lists[long as usize].notes.push((Note::OtherForm, corpus.key(acronym.short).to_string()));
        }
    }
    lists
}

/// Notes the acronyms and the names that are also the beginning of other words.
fn note_names(Analysis { corpus, lexemes, .. }: &Analysis, lists: &mut [PostingList]) {
    let mut sorted: Vec<(&str, WordId)> = corpus.words.list.iter().map(String::as_str).zip(0..).collect();
    sorted.par_sort_unstable();
    for &[(text, word), _] in sorted.array_windows().filter(|[(text, _), (next, _)]| next.starts_with(text)) {
        let (usage, notes) = (lexemes.usage[word as usize], &mut lists[corpus.term_of(word) as usize].notes);
        let text =
            text.trim_start_matches([keys::AUTHOR, keys::KEYWORD].map(|namespace| namespace.as_bytes()[0] as char));
        notes.extend((usage.as_acronym > 0).then(|| (Note::Acronym, text.to_string())));
        let is_name = usage.is_proper_name() || corpus.word(word).starts_with(keys::AUTHOR);
        notes.extend(is_name.then(|| (Note::ProperName, text.to_string())));
    }
}

/// An entry for each term, and one more for each that has several forms.
pub fn entries(Analysis { corpus, lexemes, .. }: &Analysis, lists: &[PostingList]) -> Vec<Entry> {
    let entries = |((list, key), words): ((&PostingList, &String), &Vec<WordId>)| {
        let words: Vec<_> = words.iter().map(|&word| lexemes.inflection(word)).collect();
        let forms = words.iter().any(|word| word.form > 0).then(|| forms::write(key, &words, &list.form_sets));
        [term::write(key.clone(), list.weight, &list.notes, &list.postings)].into_iter().chain(forms)
    };
    lists.par_iter().zip(&corpus.terms.list).zip(&lexemes.words).flat_map_iter(entries).collect()
}

/// Points to its term from each word that a search for its beginning would otherwise miss: one that does not begin
/// with its term, or that sorts into another shard.
pub fn add_aliases(corpus: &Corpus, directory: &Directory, shards: &mut [Vec<Entry>]) {
    for (number, word) in corpus.words.list.iter().enumerate() {
        let (key, shard) = (corpus.key(corpus.term_of(number as WordId)), directory.shard_of(word));
        if word.starts_with(key) && directory.shard_of(key) == shard {
            continue;
        }
        let entries = &mut shards[shard];
        let at = entries.binary_search_by(|entry| entry.key.cmp(word)).unwrap_or_else(|at| {
            entries.insert(at, term::write(word.clone(), 0, &[], &[]));
            at
        });
        term::add_note(&mut entries[at], Note::AliasOf, key);
    }
}
