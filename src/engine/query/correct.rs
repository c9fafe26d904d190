//! What becomes of a word that the collection lacks: it may be a compound, a real word, or misspelt.

use super::Spellings;
use super::clause::ResolvedClause;
use super::lex::Scope;
use super::word::{Complete, WeightedList, Word, find, weigh};
use crate::analysis::distance::{Distance, is_near};
use crate::analysis::english::uninflected;
use crate::analysis::{Link, closed_form};
use crate::engine::answer::Correction;
use crate::engine::store::{Fetched, Halt, Store};
use crate::format::keys;
use crate::format::part::Kind;
use crate::format::spelling::TIERS;
use crate::format::term::Note;

/// An unknown word is tried as two only up to this length.
const LONGEST_COMPOUND: usize = 36;
/// Each search for a correction reads the whole word list, and a text with more unknown words is not misspelt.
const MOST_SEARCHES: usize = 12;

/// Finds the words that the collection only writes in two and, with `corrects`, those that are misspelt.
pub fn resolve_unknown(
    store: &mut Store,
    clause: &mut ResolvedClause,
    corrects: bool,
    spellings: &mut Spellings,
) -> Result<(), Halt> {
    let (mut at, mut searches) = (0, 0);
    while let Some(word) = clause.words.get(at) {
        at += 1;
        if word.count == 0 || word.stop {
            continue;
        }
        if word.lists.is_empty() {
            searches += 1;
            // A word that is only half of a closed compound is not misspelt.
            if searches > MOST_SEARCHES || clause.closed(store, at - 1).len() + clause.closed(store, at).len() > 0 {
                continue;
            }
            let second = split(store, &mut clause.words[at - 1]);
            clause.words.splice(at..at, second);
        }
        if corrects {
            correct(store, &mut clause.words[at - 1], spellings);
        }
    }
    store.ready()
}

/// Reads an unknown word as two: "fewshot" where the collection has "few-shot". In a language that writes compounds as
/// one word, any two known words will do; the word then becomes the first of them, and the second is returned.
fn split(store: &mut Store, word: &mut Word) -> Option<Word> {
    let (analyser, text) = (store.head.analyser.clone(), word.text.clone());
    for (left, right) in (1..text.len()).rev().filter_map(|at| text.split_at_checked(at)) {
        // A lone letter opens many a typo ("a lignment"), but is a true part beside a digit ("3d", "k2").
        let is_part = |part: &str| part.len() > 1 || text.len() <= 4 || text.bytes().any(|byte| byte.is_ascii_digit());
        if text.len() > LONGEST_COMPOUND || !is_part(left) || !is_part(right) || closed_form(left, right).is_none() {
            continue;
        }
        let [mut first, mut second] =
            [left, right].map(|part| Word::new(store, Scope::Anywhere, part.to_string(), Link::Spaced));
        first.look_up(store);
        if !first.is_known {
            continue;
        }
        word.lists = weigh(find(store, Kind::Pairs, &keys::pair(&first.key, &second.key)), Vec::new());
        if !word.lists.is_empty() {
            break;
        }
        if analyser.compounds && left.len().min(right.len()) >= 4 && !first.stop && !second.stop {
            second.look_up(store);
            if second.is_known {
                *word = Word { link: word.link, ..first };
                return Some(second);
            }
        }
    }
    None
}

/// Whether the language has a word that the collection lacks.
fn is_real(store: &mut Store, word: &str) -> Fetched<bool> {
    let [whole, root] = [word, uninflected(word)].map(|word| store.find(Kind::RealWords, word));
    Ok(whole?.or(root?).is_some())
}

fn correct(store: &mut Store, word: &mut Word, spellings: &mut Spellings) -> Option<()> {
    let (from, mut report) = (word.text.clone(), &mut spellings.corrections);
    let is_open = word.complete == Complete::Always;
    let to = if let Some(likeliest) = word.lists.first().map(|list| list.term.clone()) {
        let written = likeliest.written();
        let is_written = |text: &String| {
            uninflected(text) == uninflected(&from) || text.starts_with(&from) || from.starts_with(text)
        };
        if likeliest.whole_key() == word.key && !written.iter().any(is_written) && word.key.len() < from.len() {
            // Its stem is right by luck: "reinforcment". The papers are the right ones, and the reader is told why.
            let to = written.into_iter().find(|to| is_near(&from, to, false))?;
            (store.head.analyser.is_english() && !is_real(store, &from).ok()?).then_some(to)?
        } else {
            let to = likeliest.notes(Note::Alternative).pop().filter(|to| is_near(&from, to, word.is_prefix))?;
            let key = Some(store.head.analyser.term(&to))
                .filter(|key| word.lists.iter().all(|list| list.term.key() != key))?;
            word.lists.iter_mut().for_each(|list| list.leads = true);
            word.lists
                .extend(find(store, Kind::Words, &key).map(|term| WeightedList::new(term.clone(), term.weight())));
            word.alternative = Some(key);
            to
        }
    } else {
        Distance::from(&from)?;
        let is_real = is_real(store, &from);
        let to = nearest(store, &from, is_open && !is_real.unwrap_or_default())?;
        if is_real.ok()? {
            report = &mut spellings.suggestions;
        } else {
            *word = Word { count: word.count, ..Word::new(store, Scope::Anywhere, to.clone(), word.link) };
            word.look_up(store);
        }
        to
    };
    let correction = Correction { from, to };
    report.extend((!report.contains(&correction)).then_some(correction));
    None
}

/// The likeliest word for `typed`: few edits away, and common. It may be another inflection of what was meant.
fn nearest(store: &mut Store, typed: &str, is_prefix: bool) -> Option<String> {
    /// A word must be 2 to this power times as common to make up for half an edit.
    const COST_OF_HALF_AN_EDIT: i32 = 4;
    let (mut best, mut best_merit, mut best_half_edits) = (None, i32::MIN, u8::MAX);
    let root = uninflected(typed);
    for tier in 0..TIERS {
        let spelling = store.spelling(tier).ok()?;
        let (mut word, mut whole, mut bare) = (String::new(), Distance::from(typed)?, Distance::from(root)?);
        for (shared, added, commonness) in spelling.words() {
            word.truncate(word.floor_char_boundary(shared));
            word.push_str(added);
            whole.change(shared, added);
            bare.change(shared, added);
            let as_inflection = || {
                bare.half_edits(true)
                    .filter(|_| is_near(root, uninflected(&word), false))
                    .map(|half_edits| half_edits | 1)
            };
            let Some(half_edits) = whole.half_edits(is_prefix).or_else(as_inflection) else { continue };
            // People seldom miss a word's first letter.
            let same_start = word.as_bytes().first() == typed.as_bytes().first();
            let merit =
                i32::from(commonness) + 2 * i32::from(same_start) - COST_OF_HALF_AN_EDIT * i32::from(half_edits);
            if merit > best_merit {
                (best, best_merit, best_half_edits) = (Some(word.clone()), merit, half_edits);
            }
        }
        // A common word one edit away is not worth fetching the rare ones for.
        if best_half_edits <= 3 {
            break;
        }
    }
    best
}
