//! The words of one clause in a row, and what they mean together: pairs, compounds and whole titles.

use super::parse::{Clause, Scope};
use super::word::{Complete, WeightedList, Word, completions, entries_around, find, weigh};
use crate::analysis::{Link, Tokens, closed_form, is_ideograph};
use crate::engine::answer::Correction;
use crate::engine::store::{Halt, Store};
use crate::format::keys;
use crate::format::part::Kind;
use crate::format::term::{Note, Term};

/// What a pair counts for beside a word, in percent. A short query is usually one name; a long one seldom is.
const PAIR_PERCENT: u32 = 75;
const PAIR_PERCENT_IN_LONG_TEXT: u32 = 18;

/// Each pair may cost a request, and a long text is well enough described by its first ones.
const MOST_PAIRS: usize = 40;
/// An unknown word is tried as two only up to this length.
const LONGEST_COMPOUND: usize = 24;

pub struct ResolvedClause {
    pub parsed: Clause,
    pub words: Vec<Word>,
    /// For each two neighbours, the lists that have them side by side.
    pub pairs: Vec<Vec<WeightedList>>,
    /// The papers whose title is exactly these words.
    pub title: Option<Term>,
}

impl ResolvedClause {
    /// Splits the clause into at most `room` words. Ideographs outside quotes become overlapping twos.
    pub fn new(store: &Store, clause: Clause, text: &str, room: usize) -> Self {
        let tokens = Tokens::of(text);
        let by_twos = !clause.quoted && matches!(clause.scope, Scope::Anywhere | Scope::Title);
        let continues = |at: usize| {
            let is_glued = tokens.list.get(at).is_some_and(|token| token.link == Link::Glued);
            by_twos && is_glued && is_ideograph(tokens.word(at - 1)) && is_ideograph(tokens.word(at))
        };
        let mut words = Vec::new();
        for (at, token) in tokens.list.iter().enumerate().take(room) {
            if continues(at + 1) {
                words.push(Word::new(
                    store,
                    clause.scope,
                    [tokens.word(at), tokens.word(at + 1)].concat(),
                    Link::Broken,
                ));
            } else if !continues(at) {
                words.push(Word::new(store, clause.scope, tokens.word(at).to_string(), token.link));
            }
        }
        Self { parsed: clause, words, pairs: Vec::new(), title: None }
    }

    /// Whether the words are those of titles and abstracts, for which the index has pairs and spellings.
    pub fn is_prose(&self) -> bool {
        matches!(self.parsed.scope, Scope::Anywhere | Scope::Title)
    }

    /// Finds each word's own lists. `last` says how the last one may be completed.
    pub fn look_up(&mut self, store: &mut Store, last: Complete) {
        let count = self.words.len();
        for (at, word) in self.words.iter_mut().enumerate() {
            word.look_up(store, if at + 1 == count { last } else { Complete::Never });
        }
    }

    /// Finds the words that the collection only writes in two, and corrects those that it lacks.
    pub fn correct(&mut self, store: &mut Store, correct: bool, corrections: &mut Vec<Correction>) -> Result<(), Halt> {
        for at in 0..self.words.len() {
            if self.words[at].lists.is_empty() {
                // A word that is only half of a closed compound is not misspelt.
                if self.closed(store, at, false).len() + self.closed(store, at + 1, false).len() > 0 {
                    continue;
                }
                self.words[at].lists = opened(store, &self.words[at]);
            }
            let correction = if correct { self.words[at].correct(store)? } else { None };
            corrections.extend(correction.filter(|correction| !corrections.contains(correction)));
        }
        Ok(())
    }

    /// The lists of the word before `at` and the word at `at`, written as one.
    fn closed(&self, store: &mut Store, at: usize, long: bool) -> Vec<WeightedList> {
        let Some([first, second]) = self.words.get(at.wrapping_sub(1)..=at) else { return Vec::new() };
        let may_close = match second.link {
            Link::Glued => true,
            Link::Spaced => !long && !first.stop && !second.stop && second.text.len() > 1,
            Link::Broken => false,
        };
        let Some(closed) = closed_form(&first.text, &second.text).filter(|_| may_close) else { return Vec::new() };
        let longer =
            if second.is_prefix && second.link == Link::Glued { completions(store, &closed) } else { Vec::new() };
        weigh(find(store, Kind::Words, &store.head.analyser.term(&closed)), longer)
    }

    /// Finds the pairs and the title. A pair that stands for an acronym or a closed compound stands for its words too.
    pub fn relate(&mut self, store: &mut Store, long: bool) {
        for at in 1..self.words.len().min(MOST_PAIRS) {
            let (first, second) = (&self.words[at - 1], &self.words[at]);
            let is_weak = long && second.link == Link::Spaced && (first.stop || second.stop);
            if second.link == Link::Broken || is_weak {
                continue;
            }
            let mut pair = pair_lists(store, first, second);
            let closed = self.closed(store, at, long);
            let is_implied = |list: &&WeightedList| !list.term.notes(Note::OtherForm).is_empty();
            let implied: Vec<WeightedList> = pair.iter().filter(is_implied).cloned().collect();
            for word in &mut self.words[at - 1..=at] {
                for (lists, first) in [(&implied, pair.first()), (&closed, closed.first())] {
                    let full = first.map_or(1, |first| first.weight.max(1));
                    let own = if word.lists.is_empty() { full / 2 } else { word.weight() };
                    word.lists.extend(
                        lists
                            .iter()
                            .map(|list| WeightedList::new(list.term.clone(), own * list.weight.min(full) / full)),
                    );
                }
            }
            let full = pair.first().map(|list| list.weight);
            pair.extend(
                closed.into_iter().map(|list| WeightedList::new(list.term, list.weight.min(full.unwrap_or(u32::MAX)))),
            );
            let percent = if long && !self.parsed.quoted { PAIR_PERCENT_IN_LONG_TEXT } else { PAIR_PERCENT };
            pair.iter_mut().for_each(|list| list.weight = (list.weight * percent).div_ceil(100));
            self.pairs.push(pair);
        }
        let terms: Vec<&str> = self.words.iter().map(|word| word.key.as_str()).collect();
        self.title = find(store, if terms.len() > 1 { Kind::Pairs } else { Kind::Words }, &keys::title(&terms));
    }
}

fn pair_lists(store: &mut Store, first: &Word, second: &Word) -> Vec<WeightedList> {
    let [left, right] = [first, second].map(|word| word.alternative.as_ref().unwrap_or(&word.key));
    let exact = find(store, Kind::Pairs, &keys::pair(left, right));
    let mut longer = Vec::new();
    if second.is_prefix {
        let prefix = keys::pair(left, &second.text);
        longer = entries_around(store, Kind::Pairs, &prefix, &|key| key.starts_with(&prefix)).unwrap_or_default();
        for list in second.lists.iter().filter(|list| !list.term.key().starts_with(&second.text)).take(3) {
            longer.extend(find(store, Kind::Pairs, &keys::pair(left, list.term.key())));
        }
    }
    weigh(exact, longer)
}

/// The lists of an unknown word as two: "fewshot" where the collection has "few-shot".
fn opened(store: &mut Store, word: &Word) -> Vec<WeightedList> {
    let analyser = store.head.analyser;
    for (left, right) in (1..word.text.len()).filter_map(|at| word.text.split_at_checked(at)) {
        // A lone letter opens many a typo ("a lignment"), but is a true part beside a digit ("3d", "k2").
        let is_part =
            |part: &str| part.len() > 1 || word.text.len() <= 4 || word.text.bytes().any(|byte| byte.is_ascii_digit());
        if word.text.len() > LONGEST_COMPOUND || !is_part(left) || !is_part(right) || closed_form(left, right).is_none()
        {
            continue;
        }
        let left = analyser.term(left);
        if find(store, Kind::Words, &left).is_some()
            && let Some(term) = find(store, Kind::Pairs, &keys::pair(&left, &analyser.term(right)))
        {
            return weigh(Some(term), Vec::new());
        }
    }
    Vec::new()
}
