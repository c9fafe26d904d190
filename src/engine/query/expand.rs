//! Query expansion: takes words that the collection lacks for those that a model found nearest at build time.
//!
//! An English word's entry has its papers. Another language's has several translations, which are looked up like typed
//! words, and count for more where the collection has them beside those of the next word.

use super::clause::ResolvedClause;
use super::lists::{WeightedList, find};
use super::word::Word;
use crate::analysis::english::uninflected;
use crate::analysis::{Analyser, Link, is_ideograph};
use crate::engine::answer::Correction;
use crate::engine::store::{Fetched, Store};
use crate::format::keys;
use crate::format::part::Kind;
use crate::format::term::Term;
use crate::format::vocabulary::{FULL_SHARE, LONGEST_SEGMENT, Target, targets};

/// Each word and each translation may cost a request. More words than these are ignored, or get fewer translations.
const MOST_WORDS: usize = 24;
const MOST_TRANSLATIONS: usize = 48;
const MOST_WORDS_WITH_PAIRS: usize = 8;
/// A text is well enough described by its known words if they are this many times as many as the others.
const KNOWN_ODDS: usize = 7;
/// A foreign word is also sought without up to this many last letters, while it keeps this many.
const LONGEST_ENDING: usize = 3;
const SHORTEST_ROOT: usize = 5;
/// What a character costs that is in no word of the table.
const UNKNOWN_COST: u32 = 40;
/// What a pair of translations counts for beside a word, in percent.
const PAIR_PERCENT: u32 = 120;
/// Shares are reckoned in 256ths.
const WHOLE: u32 = 256;

/// What a clause's unknown words were taken for.
#[derive(Default)]
pub struct Expansions {
    pub changes: Vec<Correction>,
    /// For each word and each pair, the lists of which a paper's best counts.
    pub lists: Vec<Vec<WeightedList>>,
    /// The terms to mark.
    pub terms: Vec<String>,
}

/// One word of the query.
#[derive(Default)]
struct Slot {
    /// Empty for a known word, which only takes part in pairs.
    typed: String,
    /// The entry, if it has papers of its own.
    papers: Option<Term>,
    choices: Vec<Choice>,
}

struct Choice {
    text: String,
    key: String,
    share: u32,
}

/// Reads the vocabulary table.
type Entries<'a> = &'a mut dyn FnMut(&str) -> Option<Term>;

pub fn is_unknown(word: &Word) -> bool {
    word.lists.is_empty() && word.count > 0 && !word.stop
}

/// Asks for the parts that [`expand`] will need, so that they come in one round trip with those of the spelling.
///
/// Before the words have arrived, only another script is asked for, and only where the collection has hardly any.
pub fn ask_ahead(store: &mut Store, clause: &ResolvedClause, are_known: bool) {
    let directory = store.head.directory(Kind::Words);
    let is_foreign = |word: &Word| {
        word.key.as_bytes().first() >= Some(&0xC0) && directory.shard_of(&word.key) + 1 == directory.shards()
    };
    if are_known || clause.words.iter().all(is_foreign) {
        slots(store, clause).ok();
    }
}

pub fn expand(store: &mut Store, clause: &ResolvedClause) -> Expansions {
    let mut expansions = Expansions::default();
    let Ok(mut slots) = slots(store, clause) else { return expansions };
    let room = (MOST_TRANSLATIONS / slots.len().max(1)).max(2);
    slots.iter_mut().for_each(|slot| slot.choices.truncate(room));
    if slots.len() <= MOST_WORDS_WITH_PAIRS {
        expansions.lists = disambiguate(store, &mut slots);
    }
    for Slot { typed, papers, choices } in slots.into_iter().filter(|slot| !slot.typed.is_empty()) {
        let Some(best) = choices.iter().find(|choice| choice.share == WHOLE) else { continue };
        let change = Correction { from: typed, to: best.text.clone() };
        if expansions.changes.contains(&change) {
            continue;
        }
        expansions.changes.push(change);
        expansions.lists.push(match papers {
            Some(papers) => vec![WeightedList::new(papers.clone(), papers.weight())],
            None => {
                // A rare translation must not win by its rarity.
                let most = find(store, Kind::Words, &best.key).map_or(0, |term| term.weight());
                let list = |choice: &Choice| {
                    let term = find(store, Kind::Words, &choice.key)?;
                    Some(WeightedList::new(term.clone(), term.weight().min(most) * choice.share / WHOLE))
                };
                choices.iter().filter_map(list).collect()
            }
        });
        expansions
            .terms
            .extend(choices.into_iter().filter(|choice| 2 * choice.share >= WHOLE).map(|choice| choice.key));
    }
    expansions
}

/// Raises the translations that the collection writes beside one of a neighbour's, and gives the lists of those pairs.
fn disambiguate(store: &mut Store, slots: &mut [Slot]) -> Vec<Vec<WeightedList>> {
    // For each choice, its best pair on the left and on the right: the other's share, times the bits of its frequency.
    let mut support: Vec<Vec<[u32; 2]>> = slots.iter().map(|slot| vec![[0; 2]; slot.choices.len()]).collect();
    let mut pairs = Vec::new();
    for (at, [left, right]) in slots.array_windows().enumerate() {
        if left.papers.is_some() || right.papers.is_some() || left.typed.len() + right.typed.len() == 0 {
            continue;
        }
        for (one, first) in left.choices.iter().enumerate() {
            for (other, second) in right.choices.iter().enumerate() {
                let Some(pair) = find(store, Kind::Pairs, &keys::pair(&first.key, &second.key)) else { continue };
                let bits = (1 + pair.doc_freq()).ilog2();
                support[at][one][1] = support[at][one][1].max(bits * second.share);
                support[at + 1][other][0] = support[at + 1][other][0].max(bits * first.share);
                pairs.push((at, one, other, pair));
            }
        }
    }
    for (slot, support) in slots.iter_mut().zip(support) {
        for (choice, [left, right]) in slot.choices.iter_mut().zip(support) {
            choice.share *= (16 + 2 * (left + right) / WHOLE).pow(2);
        }
        let most = slot.choices.iter().map(|choice| choice.share).fold(1, u32::max);
        slot.choices.iter_mut().for_each(|choice| choice.share = choice.share * WHOLE / most);
    }
    let mut lists = vec![Vec::new(); slots.len()];
    for (at, one, other, pair) in pairs {
        let share = slots[at].choices[one].share * slots[at + 1].choices[other].share / WHOLE;
        lists[at].push(WeightedList::new(pair.clone(), pair.weight() * share / WHOLE * PAIR_PERCENT / 100));
    }
    lists.retain(|lists| !lists.is_empty());
    lists
}

/// The clause's words in order, but for those that mean nothing here.
fn slots(store: &mut Store, clause: &ResolvedClause) -> Fetched<Vec<Slot>> {
    let unknown = clause.words.iter().filter(|word| is_unknown(word)).count();
    if unknown == 0 || unknown * (1 + KNOWN_ODDS) < clause.words.iter().filter(|word| word.count > 0).count() {
        return Ok(Vec::new());
    }
    let (analyser, mut outcome) = (store.head.analyser.clone(), Ok(()));
    let entry = &mut |word: &str| {
        store.find(Kind::Vocabulary, word).inspect_err(|&pending| outcome = Err(pending)).unwrap_or_default()
    };
    let (tokens, mut slots, mut at) = (analyser.tokens(&clause.written), Vec::new(), 0);
    while at < tokens.list.len() && slots.len() < MOST_WORDS {
        let text = tokens.word(at);
        let continues =
            |next: &usize| is_ideograph(tokens.word(*next)) && (*next == at || tokens.list[*next].link == Link::Glued);
        let run: Vec<&str> = (at..at + 2 * MOST_WORDS).take_while(continues).map(|at| tokens.word(at)).collect();
        at += run.len().max(1);
        for (typed, entry) in segment(entry, &run) {
            let overlaps = |word: &&Word| typed.contains(&word.text) || word.text.contains(&typed);
            if clause.words.iter().filter(overlaps).all(|word| word.lists.is_empty()) {
                slots.extend(slot(&analyser, typed, entry));
            }
        }
        match clause.words.iter().find(|word| run.is_empty() && word.text == text && word.count > 0 && !word.stop) {
            Some(word) if is_unknown(word) => {
                slots.extend(look_up(entry, text).and_then(|entry| slot(&analyser, text.to_string(), entry)))
            }
            Some(word) => {
                let choice = Choice { text: String::new(), key: word.key.clone(), share: WHOLE };
                slots.push(Slot { choices: vec![choice], ..Slot::default() });
            }
            None => {}
        }
    }
    slots.truncate(MOST_WORDS);
    outcome.map(|()| slots)
}

fn slot(analyser: &Analyser, typed: String, entry: Term) -> Option<Slot> {
    let choice = |Target { share, text }| Choice {
        key: analyser.term(&text),
        text,
        share: u32::from(share.min(FULL_SHARE)) * WHOLE / u32::from(FULL_SHARE),
    };
    let choices: Vec<Choice> = targets(&entry).into_iter().map(choice).collect();
    (!choices.is_empty()).then(|| Slot { typed, papers: Some(entry).filter(has_papers), choices })
}

fn has_papers(entry: &Term) -> bool {
    !entry.postings().postings.is_empty()
}

/// The entry of a word between spaces, or of that word with another ending.
fn look_up(entry: Entries, word: &str) -> Option<Term> {
    let mut found = entry(word).or(entry(uninflected(word)));
    // Of a word and its plural, often only one is near enough.
    let other_number = word.strip_suffix('s').map_or_else(|| [word, "s"].concat(), String::from);
    found = found.or(entry(&other_number).filter(has_papers));
    let letters = word.chars().count();
    for (end, _) in word.char_indices().rev().take(LONGEST_ENDING.min(letters.saturating_sub(SHORTEST_ROOT))) {
        found = found.or(entry(&word[..end]).filter(|entry| !has_papers(entry)));
    }
    found
}

/// Cuts characters into their likeliest words, by the Viterbi algorithm over the words' costs.
fn segment(entry: Entries, typed: &[&str]) -> Vec<(String, Term)> {
    let simplify = |&character: &&str| {
        let alias = entry(character).filter(|entry| entry.weight() == 0);
        alias.and_then(|alias| targets(&alias).pop()).map_or_else(|| character.to_string(), |target| target.text)
    };
    let characters: Vec<String> = typed.iter().map(simplify).collect();
    // For each start, the least cost of the rest, and the end and the entry of its first word.
    let mut best = vec![(0, 0, None); typed.len() + 1];
    for start in (0..typed.len()).rev() {
        best[start] = (UNKNOWN_COST + best[start + 1].0, start + 1, None);
        for end in start + 1..=typed.len().min(start + LONGEST_SEGMENT) {
            let Some(entry) = entry(&characters[start..end].concat()) else { continue };
            if entry.weight() + best[end].0 <= best[start].0 {
                best[start] = (entry.weight() + best[end].0, end, Some(entry));
            }
        }
    }
    let (mut words, mut start) = (Vec::new(), 0);
    while start < typed.len() {
        let (_, end, entry) = std::mem::take(&mut best[start]);
        words.extend(entry.map(|entry| (typed[start..end].concat(), entry)));
        start = end;
    }
    words
}
