//! Completes the end of a query to authors, keywords and facet values, each with the count that choosing it gives.

use super::fields::{self, INCLUDED, Mask, excluded_by};
use super::score::Accumulator;
use super::top::Top;
use crate::analysis::{is_quote, is_space, names, utf16_length};
use crate::engine::answer::Completion;
use crate::engine::query::lex::{self, Scope};
use crate::engine::query::lists::WeightedList;
use crate::engine::query::parse::Query;
use crate::engine::query::{Plan, Unknown};
use crate::engine::request::Request;
use crate::engine::store::{Fetched, Halt, Store};
use crate::format::keys;
use crate::format::part::Kind;
use crate::format::term::{Note, Term};

/// Each number of words that is tried may cost a request.
const MOST_WORDS: usize = 3;
/// One letter, or a byte of another script, is no sign of anything.
const SHORTEST: usize = 2;

/// The values that give the most papers, of those that begin with as many of the text's last words as any does.
pub fn suggest(
    store: &mut Store,
    accumulators: &mut [Accumulator],
    request: &Request,
) -> Result<Vec<Completion>, Halt> {
    let (text, mut tries) = (&*request.query, Vec::new());
    let starts_word = |at: &usize| {
        text.get(..*at).is_some_and(|before| before.is_empty() || before.ends_with(is_space))
            && !text[*at..].starts_with(is_space)
    };
    for start in (0..text.len()).rev().filter(starts_word).take(MOST_WORDS) {
        if let Some(rest) = rest(store, &text[..start]).filter(|_| !text.trim_ascii_end().ends_with(is_quote)) {
            tries.push((start, rest, candidates(store, &text[start..])));
        }
    }
    let filtered = fields::mask(store, request)?;
    store.ready()?;
    while let Some((start, rest, entries)) = tries.pop() {
        if entries.is_empty() {
            continue;
        }
        let (plan, mut mask) = (Plan::new(store, rest, Unknown::of(request)), filtered.clone());
        let scorer = super::score(store, &plan, accumulators, &mut mask)?;
        let is_counted = |doc: usize, state: Mask| {
            mask.get(doc) == Some(&state) && scorer.accumulators[doc].matched >= scorer.enough()
        };
        let so_far = (0..mask.len()).filter(|&doc| is_counted(doc, INCLUDED)).count();
        let mut top = Top::new(entries.len());
        for (at, entry) in entries.iter().enumerate() {
            // A value joins those of its field that a filter has chosen, and so adds papers.
            let column = entry.weight() as usize;
            let is_chosen = request
                .filters
                .iter()
                .any(|filter| !filter.values.is_empty() && fields::number_of(store, &filter.field) == Some(column));
            let (state, base, mut own) = if is_chosen { (excluded_by(column), so_far, 0) } else { (INCLUDED, 0, 0) };
            WeightedList::new(entry.clone(), 0)
                .for_each_match(false, &mut |doc| own += usize::from(is_counted(doc, state)));
            if own > 0 {
                top.offer(((base + own) as u64) << 32 | u64::from(!(at as u32)));
            }
        }
        let (mut completions, start) = (Vec::new(), utf16_length(&text.as_bytes()[..start]));
        for key in top.best() {
            let entry = &entries[!(key as u32) as usize];
            let Some(field) =
                store.head.columns.get(entry.weight() as usize).filter(|_| completions.len() < request.limit as usize)
            else {
                break;
            };
            let value = entry.written().concat();
            let name = if is_long(field) {
                [&field[..field.len() - 1], ":="].concat()
            } else {
                swapped(field, |c| c == ' ', '_') + ":"
            };
            let query = [rest, &name, "\"", &swapped(&value, is_quote, ' '), "\" "].concat();
            let completion =
                Completion { field: field.clone(), value, count: (key >> 32) as u32, start, rest: rest.into(), query };
            completions.extend((!completions.contains(&completion)).then_some(completion));
        }
        if !completions.is_empty() {
            return Ok(completions);
        }
    }
    Ok(Vec::new())
}

fn swapped(text: &str, test: fn(char) -> bool, with: char) -> String {
    text.chars().map(|c| if test(c) { with } else { c }).collect()
}

/// Whether the field has about as many values as there are papers.
fn is_long(field: &str) -> bool {
    field == "authors" || field == "keywords"
}

/// What remains of a query if a value is chosen after `before`. There is no choice inside a phrase or a group, after
/// an operator that would take it, or in prose.
fn rest<'a>(store: &Store, before: &'a str) -> Option<&'a str> {
    const CHOICE: &str = "title:\"x\"";
    let text = [before, CHOICE].concat();
    let query = Query::parse(&store.head.analyser, &text, &store.head.columns, false);
    let is_prose = query.is_prose || Query::parse(&store.head.analyser, before, &store.head.columns, false).is_prose;
    query
        .operands
        .last()
        .filter(|last| last.span.len() == CHOICE.len() && last.span.end == query.text.len() && !is_prose)?;
    // Filler alone would be taken for words.
    Some(if query.operands.len() == 1 { "" } else { before })
}

/// The folded words of a text, each with a space after it.
fn spaced(store: &Store, text: &str) -> String {
    store.head.analyser.tokens(text).words().fold(String::new(), |spaced, word| spaced + word + " ")
}

/// The name table's entries that begin as `text` does, of the field that it names if it names one.
fn candidates(store: &mut Store, text: &str) -> Vec<Term> {
    let (scope, value) = lex::scope(text, &store.head.columns, true).unwrap_or((Scope::Anywhere, text));
    let mut prefix = spaced(store, value);
    if !value.ends_with(is_space) {
        prefix.pop();
    }
    if prefix.len() < SHORTEST || value.starts_with('-') {
        return Vec::new();
    }
    if store.head.directory(Kind::Names).is_wide(&prefix) {
        prefix = [keys::COMMON, &prefix].concat();
    }
    let asked = match scope {
        Scope::Author => fields::number_of(store, "authors"),
        Scope::Keyword => fields::number_of(store, "keywords"),
        Scope::Field(column) => Some(column),
        _ => None,
    };
    let mut entries = store.starting_with(Kind::Names, &prefix);
    entries.retain(|entry| scope == Scope::Anywhere || asked == Some(entry.weight() as usize));
    entries
}

/// The papers of the author or the keyword that a suggestion's query, or a paper, writes as `text`.
pub fn entry_of(store: &mut Store, column: usize, text: &str) -> Fetched<Option<WeightedList>> {
    let key = match &*store.head.columns[column] {
        "authors" => {
            names::parts(&store.head.analyser, text, false).iter().fold(String::new(), |key, part| key + part + " ")
        }
        "keywords" => spaced(store, text),
        _ => return Ok(None),
    };
    let key = &key[..key.floor_char_boundary(keys::LONGEST_NAME)];
    store.shard_of(Kind::Names, key)?;
    let (analyser, is_keyword) = (store.head.analyser.clone(), store.head.columns[column] == "keywords");
    let plain = |value: &str| if is_keyword { analyser.keyword(value) } else { swapped(value, is_quote, ' ') };
    let is_it = |entry: &Term| {
        let has = |note| entry.notes(note).iter().any(|value| plain(value) == plain(text));
        entry.weight() as usize == column && (has(Note::Written) || has(Note::OtherForm))
    };
    Ok(store.starting_with(Kind::Names, key).into_iter().find(is_it).map(|entry| WeightedList::new(entry, 0)))
}
