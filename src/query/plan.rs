//! A whole query, resolved against the index.

use super::answer::Correction;
use super::parse::{Query, Scope};
use super::passage::Passage;
use super::word::Complete;
use crate::format::store::{Halt, Store};

/// Words beyond these are ignored. It keeps a paper's counts within a byte, and a pasted page within a few requests.
const MOST_WORDS: usize = 120;

pub struct Plan<'a> {
    pub text: &'a str,
    pub long: bool,
    pub passages: Vec<Passage>,
    pub corrections: Vec<Correction>,
}

impl<'a> Plan<'a> {
    /// The plan stands only if the store is ready afterwards.
    pub fn new(store: &mut Store, text: &'a str, correct: bool) -> Result<Self, Halt> {
        let Query { text, clauses, long } = Query::parse(text, &store.head.columns);
        let (mut passages, mut room, count) = (Vec::new(), MOST_WORDS, clauses.len());
        for (at, clause) in clauses.into_iter().enumerate() {
            let is_field = matches!(clause.scope, Scope::Field(_));
            let last = match () {
                () if at + 1 < count || clause.quoted || clause.negated => Complete::Never,
                () if text.ends_with(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric()) => Complete::IfUnknown,
                () => Complete::Always,
            };
            let mut passage = Passage::new(store, clause.clone(), &text[clause.text], if is_field { 0 } else { room });
            passage.look_up(store, last);
            room -= passage.words.len();
            if is_field || !passage.words.is_empty() {
                passages.push(passage);
            }
        }
        // Only once a word's shard is here is it known to be unknown. Until then, go on to ask for the pairs.
        let mut corrections = Vec::new();
        let are_known = store.missing_count() == 0;
        for passage in passages.iter_mut().filter(|passage| passage.is_prose()) {
            if are_known && (long || !passage.clause.quoted) {
                passage.mend(store, correct && !passage.clause.negated, &mut corrections)?;
            }
            passage.relate(store, long);
        }
        Ok(Self { text, long, passages, corrections })
    }

    /// The passages in groups of alternatives. Most groups have one.
    pub fn groups(&self) -> impl Iterator<Item = &[Passage]> {
        self.passages.chunk_by(|_, next| next.clause.or)
    }
}
