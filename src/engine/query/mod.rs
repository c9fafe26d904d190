//! Query text to weighted posting lists: `parse` finds the clauses, and `word` and `clause` resolve them.

pub mod clause;
mod correct;
pub mod parse;
pub mod word;

use self::clause::ResolvedClause;
use self::parse::{Query, Scope};
use self::word::Complete;
use super::answer::Correction;
use crate::engine::store::{Halt, Store};

/// Words beyond these are ignored. It keeps a paper's counts within a byte, and a pasted page within a few requests.
const MOST_WORDS: usize = 120;

pub struct Plan<'a> {
    pub text: &'a str,
    pub long: bool,
    pub clauses: Vec<ResolvedClause>,
    pub corrections: Vec<Correction>,
}

impl<'a> Plan<'a> {
    /// The plan stands only if the store is ready afterwards.
    pub fn new(store: &mut Store, text: &'a str, correct: bool) -> Result<Self, Halt> {
        let Query { text, clauses: parsed, long } = Query::parse(text, &store.head.columns);
        let (mut clauses, mut room, count) = (Vec::new(), MOST_WORDS, parsed.len());
        for (at, clause) in parsed.into_iter().enumerate() {
            let is_field = matches!(clause.scope, Scope::Field(_));
            let last = match () {
                () if at + 1 < count || clause.quoted || clause.negated => Complete::Never,
                () if text.ends_with(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric()) => Complete::IfUnknown,
                () => Complete::Always,
            };
            let mut clause =
                ResolvedClause::new(store, clause.clone(), &text[clause.text], if is_field { 0 } else { room });
            clause.look_up(store, last);
            room -= clause.words.len();
            if is_field || !clause.words.is_empty() {
                clauses.push(clause);
            }
        }
        // Only once a word's shard is here is it known to be unknown. Until then, go on to ask for the pairs.
        let mut corrections = Vec::new();
        let are_known = store.missing_count() == 0;
        for clause in clauses.iter_mut().filter(|clause| clause.is_prose()) {
            if are_known && (long || !clause.parsed.quoted) {
                clause.correct(store, correct && !clause.parsed.negated, &mut corrections)?;
            }
            clause.relate(store, long);
        }
        Ok(Self { text, long, clauses, corrections })
    }

    /// The clauses in groups of alternatives. Most groups have one.
    pub fn groups(&self) -> impl Iterator<Item = &[ResolvedClause]> {
        self.clauses.chunk_by(|_, next| next.parsed.or)
    }
}
