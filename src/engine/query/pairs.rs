//! What the words of a clause mean together: pairs, compounds and whole titles.

use super::clause::ResolvedClause;
use super::lists::{WeightedList, entries_around, find, weigh};
use super::word::{Complete, Word};
use crate::analysis::english::NUMERALS;
use crate::analysis::{Link, closed_form, is_ideograph, is_listed};
use crate::engine::store::Store;
use crate::format::forms::{ALL_FORMS, IMPLIED};
use crate::format::keys;
use crate::format::part::Kind;
use crate::format::term::{Note, Term};

/// What a pair counts for beside a word, in percent. A typed query is usually one name; prose seldom is.
const PAIR_PERCENT: u32 = 85;
const PAIR_PERCENT_IN_PROSE: u32 = 18;
/// Each pair may cost a request, and a long text is well enough described by its first ones.
const MOST_PAIRS: usize = 40;

impl ResolvedClause {
    /// The lists of the word before `at` and the word at `at`, written as one.
    pub fn closed(&self, store: &mut Store, at: usize) -> Vec<WeightedList> {
        let Some([first, second]) = self.words.get(at.wrapping_sub(1)..=at) else { return Vec::new() };
        let may_close = match second.link {
            Link::Glued => true,
            Link::Spaced => !self.is_prose && !first.stop && !second.stop && second.text.len() > 1,
            Link::Broken => false,
        };
        let Some(closed) = closed_form(&first.text, &second.text).filter(|_| may_close && self.is_text()) else {
            return Vec::new();
        };
        let is_prefix = second.is_prefix && second.link == Link::Glued;
        Word::of(store, &closed, if is_prefix { Complete::Always } else { Complete::Never }).lists
    }

    /// Finds the pairs and the title. A pair that stands for an acronym or a closed compound stands for its words too.
    pub fn relate(&mut self, store: &mut Store) {
        let analyser = store.head.analyser.clone();
        for at in 1..self.words.len() {
            let (first, second) = (&self.words[at - 1], &self.words[at]);
            let is_weak = match self.is_prose {
                true => second.link == Link::Spaced && (first.stop || second.stop),
                false => first.count == 0 || second.count == 0,
            };
            if second.link == Link::Broken || is_weak || self.pairs.len() >= MOST_PAIRS {
                continue;
            }
            let (mut pair, closed) = (lists(store, &head(store, first), second), self.closed(store, at));
            let is_number = analyser.inflects() && is_listed(NUMERALS, analyser.numeral(&first.key));
            if !self.is_prose && analyser.is_current() {
                self.bind(store, at, &pair, &closed);
            }
            let mut implied = Vec::new();
            for list in pair.iter().filter(|list| !list.term.notes(Note::OtherForm).is_empty()) {
                let holding = if analyser.is_current() && !self.is_prose { IMPLIED } else { ALL_FORMS };
                implied.push(WeightedList { holding, ..list.clone() });
            }
            for (number, word) in self.words[at - 1..=at].iter_mut().enumerate() {
                let implied = if is_number && number == 0 { &pair } else { &implied };
                for (lists, first) in [(implied, pair.first()), (&closed, closed.first())] {
                    let full = first.map_or(1, |first| first.weight.max(1));
                    let own = if word.lists.is_empty() { full / 2 } else { word.weight() };
                    lists.iter().for_each(|list| word.lists.push(list.weighing(own * list.weight.min(full) / full)));
                }
            }
            let full = pair.first().map_or(u32::MAX, |list| list.weight);
            closed.iter().for_each(|list| pair.push(list.weighing(list.weight.min(full))));
            let percent = if self.is_prose { PAIR_PERCENT_IN_PROSE } else { PAIR_PERCENT };
            pair.iter_mut().for_each(|list| list.weight = (list.weight * percent).div_ceil(100));
            self.pairs.push(pair);
        }
        // A title is filed under its tokens, which for ideographs are not the query's words.
        let (tokens, mut terms) = (analyser.tokens(&self.written), Vec::new());
        for (at, word) in tokens.words().enumerate() {
            let resolved = self.words.get(at).filter(|_| tokens.list.len() == self.words.len());
            terms.push(resolved.map_or_else(|| analyser.term(word), |word| word.key.clone()));
        }
        self.title = title(store, &terms, None);
    }

    /// Makes the word at `at` stand beside the one before it, if they were typed as one, or are a name and its number.
    fn bind(&mut self, store: &mut Store, at: usize, pair: &[WeightedList], closed: &[WeightedList]) {
        let (words, analyser) = (&self.words, store.head.analyser.clone());
        let is_glued = |at: usize| {
            words.get(at).is_some_and(|word| {
                word.link == Link::Glued && !is_ideograph(&word.text) && !is_ideograph(&words[at - 1].text)
            })
        };
        let is_joint = |at: usize| is_glued(at) && is_glued(at + 1) && analyser.is_joint(&words[at].text);
        let (first, second) = (&words[at - 1], &words[at]);
        let is_version = matches!(second.text.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'9', b'.', ..])
            && !is_glued(at + 1)
            && has_exact(pair, second);
        let mut beside = Vec::new();
        let head = if is_joint(at - 1) {
            let head = keys::joined(analyser.numeral(&words[at - 2].key), &first.key);
            beside = lists(store, &head, second);
            head
        } else if is_joint(at) {
            // The next word binds all three.
            return self.words[at].optional = true;
        } else if (is_glued(at) || is_version) && !first.optional {
            beside.extend_from_slice(pair);
            head(store, first)
        } else {
            return;
        };
        // A letter or two may begin more pairs than can be fetched. Then nothing is known of them.
        if second.is_prefix && store.head.directory(Kind::Pairs).is_wide(&(head + &second.text)) {
            return;
        }
        // "ℓ₁-norm" for "l-1-norm", and "multimodal-aware" for "multi-modal-aware".
        if is_glued(at - 1)
            && let Some(list) = self.closed(store, at - 1).first()
        {
            beside.append(&mut lists(store, &keys::pair(list.term.key(), ""), second));
        }
        // With no list, positions decide. But they could only tell of a few of the words that a beginning has.
        if !beside.is_empty() || second.is_prefix {
            beside.extend_from_slice(closed);
        }
        self.words[at].beside = Some(beside);
    }
}

/// The papers whose title is exactly these terms.
pub fn title(store: &mut Store, terms: &[String], literal: Option<&str>) -> Option<Term> {
    find(store, if terms.len() > 1 { Kind::Pairs } else { Kind::Words }, &keys::title(terms, literal))
}

/// How the keys of the pairs begin that `first` opens.
pub fn head(store: &Store, first: &Word) -> String {
    // A word that was cut short pairs as its likeliest completion does.
    let completion = first.lists.first().filter(|_| !first.is_known && first.is_prefix).map(|list| list.term.key());
    keys::pair(store.head.analyser.numeral(completion.unwrap_or(first.alternative.as_ref().unwrap_or(&first.key))), "")
}

/// The lists whose key is `head` and then the word, or one that it begins.
pub fn lists(store: &mut Store, head: &str, last: &Word) -> Vec<WeightedList> {
    let exact = find(store, Kind::Pairs, &[head, last.alternative.as_ref().unwrap_or(&last.key)].concat());
    let mut longer = Vec::new();
    if last.is_prefix {
        let prefix = [head, &last.text].concat();
        longer = entries_around(store, Kind::Pairs, &prefix, &|key| key.starts_with(&prefix)).unwrap_or_default();
        for list in last.lists.iter().filter(|list| !list.term.key().starts_with(&last.text)).take(3) {
            longer.extend(find(store, Kind::Pairs, &[head, list.term.key()].concat()));
        }
    }
    let mut lists = weigh(exact, longer);
    for list in lists.iter_mut().filter(|list| list.term.forms().has_sets()) {
        let is_last = |own: &&WeightedList| list.term.whole_key().strip_prefix(head) == Some(own.term.whole_key());
        list.holding = last.lists.iter().find(is_last).map_or(ALL_FORMS, |own| own.holding | IMPLIED);
    }
    lists
}

/// Whether one of those lists ends in the word itself.
pub fn has_exact(lists: &[WeightedList], last: &Word) -> bool {
    lists.iter().any(|list| list.term.key().strip_suffix(&*last.key).is_some_and(|head| head.ends_with(' ')))
}
