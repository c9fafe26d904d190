//! The words of one clause in a row, and what they mean together: pairs, compounds, synonyms and whole titles.

use super::lex::Scope;
use super::parse::Clause;
use super::word::{Complete, WeightedList, Word, completions, entries_around, find, weigh};
use crate::analysis::english::PROSE_STOP_WORDS;
use crate::analysis::names::transliterate;
use crate::analysis::{Link, closed_form, is_listed, listed};
use crate::engine::search::top::Top;
use crate::engine::store::Store;
use crate::format::keys;
use crate::format::part::Kind;
use crate::format::term::{Note, Term};

/// What a pair counts for beside a word, in percent. A typed query is usually one name; prose seldom is.
const PAIR_PERCENT: u32 = 85;
const PAIR_PERCENT_IN_PROSE: u32 = 18;
/// What a synonym counts for beside the word itself.
const SYNONYM_PERCENT: u32 = 80;
/// Each pair may cost a request, and a long text is well enough described by its first ones.
const MOST_PAIRS: usize = 40;

pub struct ResolvedClause {
    pub parsed: Clause,
    pub written: String,
    pub is_prose: bool,
    pub words: Vec<Word>,
    /// For each two neighbours, the lists that have them side by side.
    pub pairs: Vec<Vec<WeightedList>>,
    /// The papers whose title is exactly these words.
    pub title: Option<Term>,
    /// The authors whom these words name.
    pub people: Vec<Term>,
}

impl ResolvedClause {
    /// Looks up at most `room` words. With `is_open`, the last one is still being typed.
    pub fn new(store: &mut Store, parsed: Clause, query: &str, is_prose: bool, is_open: bool, room: usize) -> Self {
        let (analyser, written) = (store.head.analyser.clone(), &query[parsed.text.clone()]);
        let is_prose = is_prose && parsed.scope == Scope::Anywhere;
        let mut clause = Self {
            parsed,
            written: written.to_string(),
            is_prose,
            words: Vec::new(),
            pairs: Vec::new(),
            title: None,
            people: Vec::new(),
        };
        let Clause { scope, quoted, negated, .. } = clause.parsed;
        if matches!(scope, Scope::Field(_)) {
            return clause;
        }
        let (tokens, respelt) = (analyser.tokens(written), analyser.tokens(&transliterate(written)));
        let units = tokens.query_words(!quoted && clause.is_text());
        for (number, (text, link, at)) in units.iter().enumerate() {
            let (mut word, is_last) = (Word::new(store, scope, text.clone(), *link), number + 1 == units.len());
            let is_starred = written.as_bytes().get(tokens.list[*at].span.end) == Some(&b'*');
            word.complete = match () {
                () if (is_starred && !is_prose) || (is_last && is_open) => Complete::Always,
                () if quoted || negated || word.stop || text.len() == 1 || (is_prose && !is_last) => Complete::Never,
                () => Complete::IfUnknown,
            };
            // The "on" of "on-policy" is no stop word, but the "l" of "l'étude" is.
            let is_compound = analyser.is_english()
                && (*link == Link::Glued || units.get(number + 1).is_some_and(|next| next.1 == Link::Glued));
            word.optional =
                !quoted && ((word.stop && !is_compound && !is_starred) || (is_last && number > 1 && text == "papers"));
            clause.words.push(word);
        }
        if clause.words.iter().all(|word| word.optional) {
            clause.words.iter_mut().for_each(|word| word.optional = false);
        }
        if is_prose {
            clause.count_words(room);
        } else {
            clause.words.truncate(room);
        }
        for (word, (_, _, at)) in clause.words.iter_mut().zip(&units).filter(|(word, _)| word.count > 0) {
            word.look_up(store);
            // A paper may have "Moeller" for the reader's "Möller". The other way round is in the index.
            if respelt.word(*at) != tokens.word(*at) && respelt.list.len() == tokens.list.len() {
                let other = Word::new(store, scope, respelt.word(*at).to_string(), word.link);
                word.lists.append(&mut weigh(find(store, Kind::Words, &other.key), Vec::new()));
            }
        }
        clause
    }

    /// Gives each term of prose its query term frequency, and keeps the `room` heaviest. Their weights lie in parts
    /// that are yet to be fetched, so of two equally frequent words the longer is taken for the rarer.
    fn count_words(&mut self, room: usize) {
        let is_stop_word = |word: &Word| word.stop || is_listed(PROSE_STOP_WORDS, &word.text);
        let has_content = !self.words.iter().all(is_stop_word);
        for at in 0..self.words.len() {
            let (before, [word, ..]) = self.words.split_at_mut(at) else { break };
            if has_content && is_stop_word(word) {
                (word.count, word.stop) = (0, true);
            } else if let Some(first) = before.iter_mut().find(|first| first.count > 0 && first.key == word.key) {
                (first.count, word.count) = (first.count + 1, 0);
            }
        }
        let mut top = Top::new(room);
        for (at, word) in self.words.iter_mut().enumerate().filter(|(_, word)| word.count > 0) {
            top.offer(
                u64::from(std::mem::take(&mut word.count)) << 40
                    | (word.text.len() as u64) << 32
                    | u64::from(!(at as u32)),
            );
        }
        for key in top.best() {
            self.words[!(key as u32) as usize].count = (key >> 40) as u32;
        }
    }

    /// Whether the words are those of titles and abstracts, for which the index has pairs and spellings.
    pub fn is_text(&self) -> bool {
        matches!(self.parsed.scope, Scope::Anywhere | Scope::Title)
    }

    /// A paper that has a synonym of some words in a row holds each of them.
    pub fn add_synonyms(&mut self, store: &mut Store) {
        for at in (0..self.words.len()).filter(|_| !self.parsed.quoted) {
            let prefix = keys::synonyms(&self.words[at].key, "");
            let shard = (self.words[at].count > 0).then(|| store.shard_of(Kind::Words, &self.words[at].key));
            let Some(Ok(Some(shard))) = shard else { continue };
            for entry in Term::starting_with(shard, &prefix) {
                let others: Vec<&str> = listed(&entry.whole_key()[prefix.len()..]).collect();
                let Some(words) = self.words.get_mut(at..=at + others.len()) else { continue };
                if words[1..].iter().zip(others).all(|(word, term)| word.key == term) {
                    for word in words {
                        let own = if word.is_known { word.weight() } else { entry.weight().max(word.weight()) };
                        word.lists.push(WeightedList::new(entry.clone(), own * SYNONYM_PERCENT / 100));
                        word.is_known = true;
                    }
                }
            }
        }
    }

    /// The lists of the word before `at` and the word at `at`, written as one.
    pub fn closed(&self, store: &mut Store, at: usize) -> Vec<WeightedList> {
        let Some([first, second]) = self.words.get(at.wrapping_sub(1)..=at) else { return Vec::new() };
        let may_close = match second.link {
            Link::Glued => true,
            Link::Spaced => !self.is_prose && !first.stop && !second.stop && second.text.len() > 1,
            Link::Broken => false,
        };
        let Some(closed) = closed_form(&first.text, &second.text).filter(|_| may_close) else { return Vec::new() };
        let longer =
            if second.is_prefix && second.link == Link::Glued { completions(store, &closed) } else { Vec::new() };
        weigh(find(store, Kind::Words, &store.head.analyser.term(&closed)), longer)
    }

    /// Finds the pairs and the title. A pair that stands for an acronym or a closed compound stands for its words too.
    pub fn relate(&mut self, store: &mut Store) {
        for at in 1..self.words.len() {
            let (first, second) = (&self.words[at - 1], &self.words[at]);
            let is_weak = self.is_prose && second.link == Link::Spaced && (first.stop || second.stop);
            if second.link == Link::Broken || is_weak || self.pairs.len() >= MOST_PAIRS {
                continue;
            }
            let mut pair = pair_lists(store, first, second);
            let closed = self.closed(store, at);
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
            let full = pair.first().map_or(u32::MAX, |list| list.weight);
            pair.extend(closed.into_iter().map(|list| WeightedList::new(list.term, list.weight.min(full))));
            let percent = if self.is_prose { PAIR_PERCENT_IN_PROSE } else { PAIR_PERCENT };
            pair.iter_mut().for_each(|list| list.weight = (list.weight * percent).div_ceil(100));
            self.pairs.push(pair);
        }
        // A title is filed under its tokens, which for ideographs are not the query's words.
        let analyser = &store.head.analyser;
        let tokens = analyser.tokens(&self.written);
        let terms: Vec<String> = match tokens.list.len() == self.words.len() {
            true => self.words.iter().map(|word| word.key.clone()).collect(),
            false => tokens.words().map(|word| analyser.term(word)).collect(),
        };
        self.title = title(store, &terms, None);
    }
}

/// The papers whose title is exactly these terms.
pub fn title(store: &mut Store, terms: &[String], literal: Option<&str>) -> Option<Term> {
    find(store, if terms.len() > 1 { Kind::Pairs } else { Kind::Words }, &keys::title(terms, literal))
}

fn pair_lists(store: &mut Store, first: &Word, second: &Word) -> Vec<WeightedList> {
    // A word that was cut short pairs as its likeliest completion does.
    let completion = first.lists.first().filter(|_| !first.is_known && first.is_prefix).map(|list| list.term.key());
    let [left, right] = [first, second].map(|word| word.alternative.as_ref().unwrap_or(&word.key));
    let left = completion.unwrap_or(left);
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
