//! Acronyms that the collection defines, as in "Graph Neural Networks (GNNs)", and where either form implies the other.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::lexemes::Lexemes;
use super::{Corpus, Occurrence, TermId, WordId};
use crate::analysis::Link;

/// A meaning stands for its acronym only with this share of the acronym's definitions.
const LEAST_SHARE: f32 = 0.6;
/// One definition speaks for at most this many papers that use a form without defining it. Beyond that, the acronym is
/// one paper's private name for a common phrase, or is commonly used for something else.
const MOST_USES_PER_DEFINITION: usize = 25;

pub struct Acronym {
    pub short: TermId,
    pub long: Vec<TermId>,
    /// The short form, and the first word of the long one, as a definition writes them.
    pub words: [WordId; 2],
    /// It was defined in capitals, so "SAM" is the acronym and "Sam" is not.
    capitals: bool,
    /// The long form implies the acronym.
    pub shortens: bool,
    /// The acronym implies the long form.
    pub expands: bool,
}

#[derive(Default)]
pub struct Acronyms {
    pub list: Vec<Acronym>,
    by_short: FxHashMap<TermId, usize>,
    /// By the long form's first term, and its second if it has one.
    by_start: FxHashMap<(TermId, Option<TermId>), Vec<usize>>,
    /// For each term, whether any form begins with it.
    begins: Vec<bool>,
    /// For each paper, the acronyms to which it gives a meaning of its own.
    redefined: Vec<Vec<TermId>>,
    /// For each word, its form within its term.
    forms: Vec<u8>,
}

/// One form of an acronym, met in a paper.
pub enum Use<'a> {
    Short(&'a Acronym),
    Long(&'a Acronym),
}

struct Definition {
    short: TermId,
    long: Vec<TermId>,
    words: [WordId; 2],
    capitals: bool,
}

impl Acronyms {
    pub fn find(corpus: &Corpus, lexemes: &Lexemes) -> Self {
        let definitions: Vec<Vec<Definition>> =
            corpus.papers.par_iter().map(|paper| definitions(corpus, paper)).collect();
        // Meanings that differ only in their spaces ("multi modal", "multimodal") are one.
        let closed = |long: &[TermId]| long.iter().map(|&term| corpus.key(term)).collect::<String>();
        let mut meanings: BTreeMap<TermId, Vec<&Definition>> = BTreeMap::new();
        definitions
            .iter()
            .flatten()
            .for_each(|definition| meanings.entry(definition.short).or_default().push(definition));
        let (mut acronyms, mut defined) =
            (Self { begins: vec![false; corpus.terms.list.len()], ..Self::default() }, Vec::new());
        for (short, mut all) in meanings {
            all.sort_by_key(|definition| &definition.long);
            let Some(commonest) = all
                .chunk_by(|one, other| one.long == other.long)
                .map(|same| (same.len(), same[0]))
                .max_by_key(|same| same.0)
            else {
                continue;
            };
            let (long, meaning) = (commonest.1.long.clone(), closed(&commonest.1.long));
            let agreeing = all.iter().filter(|definition| closed(&definition.long) == meaning).count();
            if agreeing as f32 >= LEAST_SHARE * all.len() as f32 {
                (acronyms.begins[short as usize], acronyms.begins[long[0] as usize]) = (true, true);
                acronyms.by_short.insert(short, defined.len());
                acronyms.by_start.entry((long[0], long.get(1).copied())).or_default().push(defined.len());
                acronyms.list.push(Acronym {
                    short,
                    long,
                    words: commonest.1.words,
                    capitals: commonest.1.capitals,
                    shortens: true,
                    expands: true,
                });
                defined.push(agreeing);
            }
        }
        let differs = |definition: &&Definition| {
            acronyms
                .by_short
                .get(&definition.short)
                .is_some_and(|&at| closed(&acronyms.list[at].long) != closed(&definition.long))
        };
        let redefined =
            definitions.iter().map(|own| own.iter().filter(differs).map(|own| own.short).collect()).collect();
        acronyms.redefined = redefined;
        acronyms.forms = (0..corpus.words.list.len() as WordId).map(|word| lexemes.inflection(word).form).collect();
        let users = acronyms.count_users(corpus);
        for ((acronym, [short, long]), defined) in acronyms.list.iter_mut().zip(users).zip(defined) {
            acronym.expands = short <= defined * MOST_USES_PER_DEFINITION;
            acronym.shortens = long <= defined * MOST_USES_PER_DEFINITION;
        }
        acronyms
    }

    /// For each acronym, how many papers use its short form, and how many its long form.
    fn count_users(&self, corpus: &Corpus) -> Vec<[usize; 2]> {
        let used = |doc| {
            let form = |(_, used)| match used {
                Use::Short(acronym) => (self.by_short[&acronym.short], 0),
                Use::Long(acronym) => (self.by_short[&acronym.short], 1),
            };
            let mut used: Vec<(usize, usize)> = self.uses(corpus, doc).into_iter().map(form).collect();
            used.sort_unstable();
            used.dedup();
            used
        };
        let mut users = vec![[0; 2]; self.list.len()];
        let all: Vec<_> = (0..corpus.papers.len()).into_par_iter().map(used).collect();
        all.into_iter().flatten().for_each(|(acronym, form)| users[acronym][form] += 1);
        users
    }

    /// The places in a paper where one form implies the other.
    pub fn uses(&self, corpus: &Corpus, doc: usize) -> Vec<(usize, Use<'_>)> {
        let (paper, mut uses) = (&corpus.papers[doc], Vec::new());
        for (at, occurrence) in paper.iter().enumerate().take_while(|(_, occurrence)| occurrence.field.is_text()) {
            let term = corpus.term_of(occurrence.word);
            if !self.begins[term as usize] {
                continue;
            }
            if let Some(acronym) = self.by_short.get(&term).map(|&at| &self.list[at])
                && acronym.expands
                && (occurrence.style.has_capitals() || !acronym.capitals)
                && self.forms[occurrence.word as usize] == self.forms[acronym.words[0] as usize]
                && !self.redefined[doc].contains(&term)
            {
                uses.push((at, Use::Short(acronym)));
            }
            let starts = [Some((term, None)), paper.get(at + 1).map(|next| (term, Some(corpus.term_of(next.word))))];
            for acronym in
                starts.iter().flatten().filter_map(|start| self.by_start.get(start)).flatten().map(|&at| &self.list[at])
            {
                let continues = |(next, &term): (&Occurrence, &TermId)| {
                    corpus.term_of(next.word) == term && next.link != Link::Broken
                };
                let rest = paper.get(at + 1..at + acronym.long.len());
                if acronym.shortens && rest.is_some_and(|rest| rest.iter().zip(&acronym.long[1..]).all(continues)) {
                    uses.push((at, Use::Long(acronym)));
                }
            }
        }
        uses
    }
}

fn definitions(corpus: &Corpus, paper: &[Occurrence]) -> Vec<Definition> {
    let mut found: Vec<Definition> = Vec::new();
    for (at, occurrence) in paper.iter().enumerate().take_while(|(_, occurrence)| occurrence.field.is_text()) {
        let capitals = occurrence.style.has_capitals();
        let is_explained = capitals && paper.get(at + 1).is_some_and(|next| next.style.opens_bracket());
        if !is_explained && (!occurrence.style.is_bracketed() || occurrence.opens) {
            continue;
        }
        let (word, short) = (corpus.word(occurrence.word), corpus.term_of(occurrence.word));
        if !(2..=10).contains(&word.len())
            || !word.is_ascii()
            || corpus.is_stop_word(short)
            || found.iter().any(|known| known.short == short)
        {
            continue;
        }
        let is_unbroken = |words: &&[Occurrence]| words[1..].iter().all(|word| word.link != Link::Broken);
        let fits = |words: &&[Occurrence]| {
            let plausible =
                words.len() > 1 || (capitals && word.len() > 2 && corpus.word(words[0].word).len() > 2 * word.len());
            let mut letters = [Some(word), word.strip_suffix('s')].into_iter().flatten();
            plausible
                && words.iter().all(|word| corpus.term_of(word.word) != short)
                && !corpus.is_stop_word(corpus.term_of(words[words.len() - 1].word))
                && letters.any(|letters| spells(corpus, letters.as_bytes(), words, capitals))
        };
        let long = if is_explained {
            let end = (at + 2..paper.len()).find(|&end| paper[end].link == Link::Broken).unwrap_or(paper.len());
            Some(&paper[at + 1..end]).filter(|words| words.len() <= word.len() + 4).filter(fits)
        } else {
            (1..=at.min(word.len() + 4)).map(|count| &paper[at - count..at]).take_while(is_unbroken).find(fits)
        };
        found.extend(long.map(|words| Definition {
            short,
            long: words.iter().map(|word| corpus.term_of(word.word)).collect(),
            words: [occurrence.word, words[0].word],
            capitals,
        }));
    }
    found
}

/// Whether each word gives `letters` its initial, in order. Stop words and the later parts of a compound may give
/// nothing; with `inner`, a word may give further letters too, as in "LoRA".
fn spells(corpus: &Corpus, letters: &[u8], words: &[Occurrence], inner: bool) -> bool {
    let Some((word, mut rest)) = words.split_first() else { return letters.is_empty() };
    let mut own = corpus.word(word.word).bytes();
    if letters.is_empty() || own.next() != Some(letters[0]) {
        return false;
    }
    let most = 1 + letters[1..].iter().take_while(|&&letter| inner && own.any(|next| next == letter)).count();
    loop {
        if (1..=most).any(|given| spells(corpus, &letters[given..], rest, inner)) {
            return true;
        }
        match rest.split_first() {
            Some((next, after)) if next.link == Link::Glued || corpus.is_stop_word(corpus.term_of(next.word)) => {
                rest = after
            }
            _ => return false,
        }
    }
}
