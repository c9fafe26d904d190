//! Completes the end of a query to authors, keywords and facet values.

use super::top::Top;
use crate::analysis::{is_quote, is_space, utf16_length};
use crate::engine::answer::Completion;
use crate::engine::query::lex::{self, Scope};
use crate::engine::store::{Halt, Store};
use crate::format::keys;
use crate::format::part::Kind;

/// Each number of words that is tried may cost a request.
const MOST_WORDS: usize = 3;
/// One letter, or a byte of another script, is no sign of anything.
const SHORTEST: usize = 2;

/// The commonest values that begin with as many of the text's last words as any value does.
pub fn suggest(store: &mut Store, text: &str, limit: usize) -> Result<Vec<Completion>, Halt> {
    let starts_word = |at: &usize| {
        text.get(..*at).is_some_and(|before| before.is_empty() || before.ends_with(is_space))
            && !text[*at..].starts_with(is_space)
    };
    let mut best = Vec::new();
    for start in (0..text.len()).rev().filter(starts_word).take(MOST_WORDS) {
        let completions = complete(store, text, start, limit);
        if !completions.is_empty() {
            best = completions;
        }
    }
    store.ready().map(|()| best)
}

fn complete(store: &mut Store, text: &str, start: usize, limit: usize) -> Vec<Completion> {
    let (scope, value) = lex::scope(&text[start..], &store.head.columns).unwrap_or((Scope::Anywhere, &text[start..]));
    let tokens = store.head.analyser.tokens(value);
    let mut prefix = tokens.words().fold(String::new(), |prefix, word| prefix + word + " ");
    if !value.ends_with(is_space) {
        prefix.pop();
    }
    if prefix.len() < SHORTEST || value.starts_with('-') {
        return Vec::new();
    }
    if store.head.directory(Kind::Names).is_wide(&prefix) {
        prefix = [keys::COMMON, &prefix].concat();
    }
    let entries = store.starting_with(Kind::Names, &prefix);
    let mut top = Top::new(entries.len());
    for (at, entry) in entries.iter().enumerate() {
        top.offer(u64::from(entry.doc_freq()) << 32 | u64::from(!(at as u32)));
    }
    let (mut completions, before) = (Vec::new(), &text[..start]);
    let is_quoted = before.matches(is_quote).count() % 2 == 1 || text.trim_ascii_end().ends_with(is_quote);
    let (start, rest) =
        (utf16_length(before.as_bytes()), (!is_quoted && !before.ends_with("NOT ")).then(|| before.to_string()));
    for key in top.best() {
        let entry = &entries[!(key as u32) as usize];
        let Some(field) = store.head.columns.get(entry.weight() as usize).filter(|_| completions.len() < limit) else {
            break;
        };
        let is_asked = match scope {
            Scope::Anywhere => true,
            Scope::Title => false,
            Scope::Author => field == "authors",
            Scope::Keyword => field == "keywords",
            Scope::Field(column) => column == entry.weight() as usize,
        };
        let completion = Completion {
            field: field.clone(),
            value: entry.written().concat(),
            count: (key >> 32) as u32,
            start,
            rest: rest.clone(),
        };
        completions.extend((is_asked && !completions.contains(&completion)).then_some(completion));
    }
    completions
}
