//! What becomes of a word that the collection lacks: it may be a compound, a real word, or misspelt.

use super::Spellings;
use super::clause::ResolvedClause;
use super::lists::{find, weigh};
use super::word::{Complete, Word};
use crate::analysis::closed_form;
use crate::analysis::distance::{Distance, is_near};
use crate::analysis::english::uninflected;
use crate::engine::answer::Correction;
use crate::engine::deferred::Extras;
use crate::engine::store::{Fetched, Store};
use crate::format::keys;
use crate::format::part::Kind;
use crate::format::spelling::TIERS;
use crate::format::term::Note;

/// An unknown word is tried as two only up to this length.
const LONGEST_COMPOUND: usize = 36;
/// Each search for a correction reads the whole word list, and a text with more unknown words is not misspelt.
const MOST_SEARCHES: usize = 12;

/// Finds the words that the collection only writes in two and, with `corrects`, those that are misspelt.
pub fn resolve_unknown(store: &mut Store, clause: &mut ResolvedClause, corrects: bool, spellings: &mut Spellings) {
    let is_rare = |word: &Word| corrects && !word.lists[0].term.notes(Note::Alternative).is_empty();
    let mut words = clause.words.iter().filter(|word| word.count > 0 && !word.stop);
    if !words.clone().any(|word| !word.is_held() || is_rare(word)) {
        return;
    }
    match store.code::<Extras>() {
        Ok(code) => code.run(|| resolve(store, clause, corrects, spellings)),
        // The common words come with the code.
        Err(_) if corrects && words.any(|word| !word.is_held()) => store.need(Kind::Spelling, 0).unwrap_or_default(),
        Err(_) => {}
    }
}

fn resolve(store: &mut Store, clause: &mut ResolvedClause, corrects: bool, spellings: &mut Spellings) {
    let (mut at, mut searches) = (0, 0);
    while let Some(word) = clause.words.get(at) {
        at += 1;
        if word.count == 0 || word.stop {
            continue;
        }
        if !word.is_held() {
            searches += 1;
            // A word that is only half of a closed compound is not misspelt.
            if searches > MOST_SEARCHES
                || [at - 1, at].iter().any(|&at| clause.closed(store, at).iter().any(|list| list.holding != 0))
            {
                continue;
            }
            let second = split(store, &mut clause.words[at - 1]);
            second.into_iter().for_each(|second| clause.words.insert(at, second));
        }
        if corrects {
            correct(store, &mut clause.words[at - 1], spellings);
        }
    }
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
        let first = Word::of(store, left, Complete::Never);
        if !first.is_known {
            continue;
        }
        if let Some(pair) = find(store, Kind::Pairs, &keys::pair(analyser.numeral(&first.key), &analyser.term(right))) {
            word.lists = weigh(Some(pair), Vec::new());
            break;
        }
        if analyser.compounds && left.len().min(right.len()) >= 4 && !first.stop && !analyser.is_stop_word(right) {
            let second = Word::of(store, right, Complete::Never);
            if second.is_known {
                *word = Word { link: word.link, span: word.span.clone(), ..first };
                return Some(Word { span: word.span.clone(), ..second });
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
    let to = if word.is_held() {
        let to = word.lists[0].term.notes(Note::Alternative).pop().filter(|to| is_near(&from, to, word.is_prefix))?;
        let mut meant = Word::of(store, &to, Complete::Never);
        if word.lists.iter().any(|list| list.term.key() == meant.key) {
            return None;
        }
        word.lists.iter_mut().for_each(|list| list.leads = true);
        word.lists.append(&mut meant.lists);
        word.alternative = Some(meant.key);
        to
    } else {
        Distance::from(&from)?;
        let is_real = is_real(store, &from);
        let to = nearest(store, &from, is_open && !is_real.unwrap_or_default())?;
        if is_real.ok()? {
            report = &mut spellings.suggestions;
        } else {
            *word = Word {
                count: word.count,
                link: word.link,
                span: word.span.clone(),
                ..Word::of(store, &to, Complete::Never)
            };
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
