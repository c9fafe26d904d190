//! The words of one clause in a row: which are required, which may be unfinished, and their synonyms.

use super::lex::Scope;
use super::lists::WeightedList;
use super::parse::Clause;
use super::word::{Complete, Word};
use super::{filler, pairs};
use crate::analysis::english::PROSE_STOP_WORDS;
use crate::analysis::names::transliterate;
use crate::analysis::{Link, find, is_listed, listed};
use crate::engine::search::top::Top;
use crate::engine::store::Store;
use crate::format::forms::ALL_FORMS;
use crate::format::keys;
use crate::format::part::Kind;
use crate::format::term::{Note, Term};

/// What a synonym counts for beside the word itself.
const SYNONYM_PERCENT: u32 = 80;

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
    /// Where in the query its first word stands for which there was no room, or else beyond the end.
    pub cut: usize,
    /// The words of prose for which there was no room, each with a space after it.
    pub omitted: String,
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
            cut: usize::MAX,
            omitted: String::new(),
        };
        let Clause { scope, quoted, negated, .. } = clause.parsed;
        if matches!(scope, Scope::Field(_)) {
            return clause;
        }
        let (tokens, respelt) = (analyser.tokens(written), analyser.tokens(&transliterate(written)));
        let units = tokens.query_words(!quoted && clause.is_text());
        for (number, (text, link, at)) in units.iter().enumerate() {
            let (mut word, is_last) = (Word::new(store, scope, text.clone(), *link), number + 1 == units.len());
            word.span = tokens.list[*at].span.clone();
            let is_starred = written.as_bytes().get(word.span.end) == Some(&b'*');
            let is_subscript = matches!(written.as_bytes().get(..word.span.start), Some([.., b'_' | b'^']))
                && find(written, "\\").is_some();
            word.complete = match () {
                () if (is_starred && !is_prose) || (is_last && is_open && !is_subscript) => Complete::Always,
                () if quoted || negated || word.stop || text.len() == 1 || (is_prose && !is_last) => Complete::Never,
                () => Complete::IfUnknown,
            };
            // The "on" of "on-policy" is no stop word, but the "l" of "l'étude" is.
            let is_compound = analyser.is_english()
                && (*link == Link::Glued || units.get(number + 1).is_some_and(|next| next.1 == Link::Glued));
            word.optional = !quoted && word.stop && !is_compound && !is_starred;
            clause.words.push(word);
        }
        if clause.words.iter().all(|word| word.optional) {
            clause.words.iter_mut().for_each(|word| word.optional = false);
        }
        if is_prose {
            clause.count_words(room);
        } else {
            if !quoted && scope == Scope::Anywhere {
                filler::pass_over(&mut clause.words);
            }
            clause.cut = clause.words.get(room).map_or(usize::MAX, |word| clause.parsed.text.start + word.span.start);
            clause.words.truncate(room);
        }
        for (word, (_, _, at)) in clause.words.iter_mut().zip(&units).filter(|(word, _)| word.count > 0) {
            word.look_up(store);
            // "A*" is a name where the collection has it, and else a beginning.
            if let (Some(letter), []) = (word.text.strip_suffix('*'), &word.lists[..]) {
                let other = Word::new(store, scope, letter.to_string(), word.link);
                *word = Word { complete: Complete::Always, span: word.span.clone(), ..other };
                word.look_up(store);
            }
            // A paper may have "Moeller" for the reader's "Möller". The other way round is in the index.
            if respelt.word(*at) != tokens.word(*at) && respelt.list.len() == tokens.list.len() {
                let mut other = Word::new(store, scope, respelt.word(*at).to_string(), word.link);
                other.look_up(store);
                word.lists.append(&mut other.lists);
            }
        }
        if is_open
            && clause.ends_in_name(store)
            && let Some(last) = clause.words.last_mut()
        {
            last.complete = Complete::Never;
            last.look_up(store);
        }
        for word in &mut clause.words {
            // Prose is ranked alone, which is the stem's job. An acronym has a plural and no more: "FOCUS" is not "focusing".
            if is_prose || (!word.is_prefix && word.is_acronym(written)) {
                word.lists.iter_mut().for_each(|list| list.holding = if is_prose { ALL_FORMS } else { list.typed });
            }
        }
        clause
    }

    /// Whether the capitals of the last word say that it is an acronym or a name that the collection has, and so whole.
    fn ends_in_name(&self, store: &mut Store) -> bool {
        let [others @ .., last] = &self.words[..] else { return false };
        let Some((term, typed)) = last.term().zip(self.written.get(last.span.clone())) else { return false };
        let is_capital = |text: &str| text.bytes().any(|byte| byte.is_ascii_uppercase());
        let (before, is_glued) = (others.last().filter(|_| last.link != Link::Broken), last.link == Link::Glued);
        let is_version = typed.starts_with(|c: char| c.is_ascii_digit())
            && before.and_then(|name| self.written.get(name.span.clone())).is_some_and(is_capital);
        let is_acronym = last.is_acronym(&self.written);
        if is_acronym && !is_glued {
            return true;
        }
        // Le is an author, but "Machine Le" is on its way to a pair that papers have.
        (is_acronym
            || is_version
            || (typed.len() > 1 && is_capital(typed) && term.notes(Note::ProperName).contains(&last.text)))
            && before.is_none_or(|before| {
                let lists = pairs::lists(store, &pairs::head(store, before), last);
                lists.is_empty() || pairs::has_exact(&lists, last)
            })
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
        let mut top = Top::new(usize::MAX);
        for (at, word) in self.words.iter_mut().enumerate().filter(|(_, word)| word.count > 0) {
            top.offer(
                u64::from(std::mem::take(&mut word.count)) << 40
                    | (word.text.len() as u64) << 32
                    | u64::from(!(at as u32)),
            );
        }
        for (rank, key) in top.best().into_iter().enumerate() {
            let word = &mut self.words[!(key as u32) as usize];
            if rank < room {
                word.count = (key >> 40) as u32;
            } else {
                self.omitted += &word.text;
                self.omitted += " ";
            }
        }
    }

    /// Whether the words are those of titles and abstracts, for which the index has pairs and spellings.
    pub fn is_text(&self) -> bool {
        matches!(self.parsed.scope, Scope::Anywhere | Scope::Title | Scope::Abstract)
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
}
