//! The phrases that could name a topic, spelt as the papers spell them, and which papers use them.
//!
//! The index's terms will not do: they are stems, and know nothing of where a phrase begins and ends.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use super::filler;
use crate::paper::Paper;

pub(super) type PhraseId = u32;

/// A Chinese character counts as half a word.
const MAX_WORDS: usize = 3;
const MAX_LETTERS: usize = 36;
/// From this many papers on, titles and keywords alone name every topic, and abstracts would only cost memory.
const ENOUGH_TITLES: usize = 2000;

/// A Chinese character, a word with its hyphens and apostrophes, or a punctuation mark.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let letters = r"[\p{L}\p{M}\p{N}--\p{Han}]+";
    Regex::new(&format!(r"(?:\p{{Han}})|{letters}(?:[-‐–'’]{letters})*|\S")).expect("the pattern is valid")
});

struct Word {
    start: usize,
    end: usize,
    /// In lower case and the singular, with spaces for hyphens.
    key: String,
}

impl Word {
    fn is_chinese(&self) -> bool {
        self.key.starts_with(|letter| ('\u{3400}'..='\u{9FFF}').contains(&letter))
    }
}

/// One use of a phrase.
struct Use<'a> {
    key: &'a str,
    written: &'a str,
    /// The words that continue it on each side, if any do.
    before: Option<&'a str>,
    after: Option<&'a str>,
}

/// Calls `visit` for each phrase in `text`, the shorter first; it returns whether longer ones are of interest.
fn each_phrase(text: &str, mut visit: impl FnMut(Use) -> bool) {
    let words: Vec<Option<Word>> = TOKEN
        .find_iter(text)
        .map(|token| {
            let lower = token.as_str().to_lowercase();
            (!filler::breaks_phrase(&lower)).then(|| Word {
                start: token.start(),
                end: token.end(),
                key: key_of(lower),
            })
        })
        .collect();
    let key_at = |index: usize| Some(words.get(index)?.as_ref()?.key.as_str());
    let mut key = String::new();
    for (first, opening) in words.iter().enumerate() {
        let Some(opening) = opening else { continue };
        key.clear();
        let mut halves = 0;
        for (word, last) in words[first..].iter().map_while(Option::as_ref).zip(first..) {
            halves += if word.is_chinese() { 1 } else { 2 };
            key.push_str(if key.is_empty() { "" } else { " " });
            key.push_str(&word.key);
            let (before, after) = (first.checked_sub(1).and_then(key_at), key_at(last + 1));
            if halves > 2 * MAX_WORDS
                || !visit(Use { key: &key, written: &text[opening.start..word.end], before, after })
            {
                break;
            }
        }
    }
}

fn key_of(mut word: String) -> String {
    if word.len() > 4 && word.ends_with("ies") {
        word.replace_range(word.len() - 3.., "y");
    } else if word.len() > 3 && word.ends_with('s') && !["ss", "us", "is"].iter().any(|end| word.ends_with(end)) {
        word.pop();
    }
    if word.contains(['-', '‐', '–']) { word.replace(['-', '‐', '–'], " ") } else { word }
}

/// The word that most often continues a phrase on one side. Boyer and Moore's vote, in constant space.
#[derive(Default)]
struct Continuation {
    word: String,
    /// At least this many more uses have the word than lack it.
    lead: u32,
}

impl Continuation {
    fn vote(&mut self, word: Option<&str>) {
        let word = word.unwrap_or_default();
        if self.lead == 0 {
            word.clone_into(&mut self.word);
        }
        self.lead = if self.word == word { self.lead + 1 } else { self.lead - 1 };
    }

    fn is_usual(&self, uses: u32) -> bool {
        !self.word.is_empty() && self.lead > 1 && 5 * self.lead > 2 * uses
    }
}

#[derive(Default)]
struct Phrase {
    key: String,
    papers: u32,
    /// The papers that have it in their title or keywords.
    headlines: u32,
    uses: u32,
    /// The uses that no further word continues. An adjective has few.
    endings: u32,
    before: Continuation,
    after: Continuation,
    spellings: BTreeMap<String, u32>,
}

impl Phrase {
    fn count(&mut self, usage: &Use, is_prose: bool) {
        self.uses += 1;
        self.endings += u32::from(usage.after.is_none());
        self.before.vote(usage.before);
        self.after.vote(usage.after);
        // Titles capitalise every word, so running text has the last say.
        let votes = if is_prose { 100 } else { 1 };
        // A topic is named in the plural, though prose speaks of one model at a time.
        let votes = if usage.written.ends_with('s') { 4 * votes } else { votes };
        match self.spellings.get_mut(usage.written) {
            Some(count) => *count = count.saturating_add(votes),
            None => drop(self.spellings.insert(usage.written.to_owned(), votes)),
        }
    }

    /// "large language" and "language" are mere parts of "large language models".
    fn is_whole(&self) -> bool {
        self.papers > 1
            && 5 * self.endings >= self.uses
            && !self.before.is_usual(self.uses)
            && !self.after.is_usual(self.uses)
            && !filler::is_vague(&self.key)
            && self.text().chars().count() <= MAX_LETTERS
    }

    fn text(&self) -> &str {
        // Abstracts capitalise a phrase to introduce its acronym, so each capital has to earn its place.
        let support = |&(spelling, &votes): &(&String, &u32)| {
            let words = spelling.split([' ', '-']);
            (u64::from(votes) << 20) >> (2 * words.filter(|word| word.contains(char::is_uppercase)).count().min(10))
        };
        self.spellings.iter().max_by_key(support).map_or("", |(spelling, _)| spelling)
    }
}

pub(super) struct Phrases {
    all: Vec<Phrase>,
    by_paper: Vec<Vec<PhraseId>>,
    /// Of each paper's phrases, those that it is about: in its title or keywords, or repeated in its abstract.
    subjects: Vec<Vec<PhraseId>>,
}

fn headlines(paper: &Paper) -> impl Iterator<Item = &String> {
    std::iter::once(&paper.title).filter(|_| !paper.title_derived).chain(&paper.keywords)
}

impl Phrases {
    pub(super) fn collect(papers: &[Paper]) -> Self {
        let ids = candidates(papers);
        let mut all: Vec<Phrase> = std::iter::repeat_with(Phrase::default).take(ids.len()).collect();
        for (key, &id) in &ids {
            all[id as usize].key.clone_from(key);
        }
        let (mut by_paper, mut subjects) = (Vec::new(), Vec::new());
        for paper in papers {
            let mut in_headline = BTreeMap::new();
            let mut stressed = Vec::new();
            for (text, is_prose) in headlines(paper).map(|text| (text, false)).chain([(&paper.abstract_text, true)]) {
                each_phrase(text, |usage| {
                    let Some(&id) = ids.get(usage.key) else { return false };
                    all[id as usize].count(&usage, is_prose);
                    if !is_prose || in_headline.contains_key(&id) {
                        stressed.push(id);
                    }
                    in_headline.entry(id).or_insert(!is_prose);
                    true
                });
            }
            if paper.title_derived {
                each_phrase(&paper.title, |usage| ids.get(usage.key).map(|&id| stressed.push(id)).is_some());
            }
            subjects.push(stressed);
            for (&id, &is_headline) in &in_headline {
                all[id as usize].papers += 1;
                all[id as usize].headlines += u32::from(is_headline);
            }
            by_paper.push(in_headline.into_keys().collect::<Vec<_>>());
        }
        let is_whole: Vec<bool> = all.iter().map(Phrase::is_whole).collect();
        by_paper.iter_mut().for_each(|ids| ids.retain(|&id| is_whole[id as usize]));
        Self { all, by_paper, subjects }
    }

    pub(super) fn of_paper(&self, paper: usize) -> &[PhraseId] {
        &self.by_paper[paper]
    }

    pub(super) fn is_subject(&self, paper: usize, id: PhraseId) -> bool {
        self.subjects[paper].contains(&id)
    }

    /// Whether it has several words, or authors chose it. A lone word of the abstracts, such as "activities", says less.
    pub(super) fn is_specific(&self, id: PhraseId) -> bool {
        let phrase = &self.all[id as usize];
        phrase.key.contains(' ') || phrase.headlines > 1
    }

    pub(super) fn text(&self, id: PhraseId) -> &str {
        self.all[id as usize].text()
    }

    pub(super) fn papers_with(&self, id: PhraseId) -> u32 {
        self.all[id as usize].papers
    }

    /// How good a label the phrase makes, wherever it stands. Authors put topics in titles and keywords, and several
    /// words say more than one word or an acronym.
    pub(super) fn appeal(&self, id: PhraseId) -> f32 {
        let phrase = &self.all[id as usize];
        // The constant keeps the phrases of a list without titles in the running.
        let topicality = 0.03 + phrase.headlines as f32 / (phrase.papers as f32 + 2.0);
        let text = phrase.text();
        let is_acronym = text.chars().skip(1).any(|letter| letter.is_uppercase()) && !text.contains(' ');
        let form = match phrase.key.split(' ').count() {
            _ if is_acronym => 0.5,
            1 => 1.0,
            _ if text.contains(' ') || !text.is_ascii() => 3.0,
            _ => 1.0,
        };
        topicality * form
    }

    /// Whether a reader who has seen `other` learns nothing from `id`: it has no word of its own, or is its acronym.
    pub(super) fn adds_nothing(&self, id: PhraseId, other: PhraseId) -> bool {
        let [new, old] = [id, other].map(|id| self.all[id as usize].key.as_str());
        let abbreviates =
            |short: &str, long: &str| long.split(' ').filter_map(|word| word.chars().next()).eq(short.chars());
        let has = |word: &str| old.split(' ').any(|known| same_root(known, word));
        let is_generic = |word: &str| word.len() > 3 && filler::is_vague(word);
        new.split(' ').all(|word| has(word) || is_generic(word)) && new.split(' ').any(has)
            || abbreviates(new, old)
            || abbreviates(old, new)
    }
}

/// "jailbreak" and "jailbreaking", "molecule" and "molecular".
fn same_root(left: &str, right: &str) -> bool {
    let common = left.bytes().zip(right.bytes()).take_while(|(left, right)| left == right).count();
    left == right || common >= 5 && common + 3 >= left.len().max(right.len())
}

/// Numbers the phrases worth counting, in the order of their first use.
fn candidates(papers: &[Paper]) -> FxHashMap<String, PhraseId> {
    let titled = papers.iter().filter(|paper| headlines(paper).next().is_some()).count();
    let abstracts = papers.iter().step_by(papers.len() / ENOUGH_TITLES + 1).filter(|_| titled < ENOUGH_TITLES);
    let mut ids = FxHashMap::default();
    for text in papers.iter().flat_map(headlines).chain(abstracts.map(|paper| &paper.abstract_text)) {
        each_phrase(text, |usage| {
            if !ids.contains_key(usage.key) {
                ids.insert(usage.key.to_owned(), ids.len() as PhraseId);
            }
            true
        });
    }
    ids
}
