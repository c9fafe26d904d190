//! Which words are names, and which letters speak for one.

use crate::corpus::Corpus;
use crate::input::lists::tagger::Model;
use crate::input::lists::tagger::text::{CUES, NAME, NAME_OR_WORD, WORD, trigrams, word_key};
use rustc_hash::{FxHashMap, FxHashSet};

const NAMES: usize = 14_000;
const WORDS: usize = 16_000;

type Counts = FxHashMap<String, f32>;

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1)
}

fn commonest(counts: &Counts, count: usize) -> impl Iterator<Item = &String> {
    let mut words: Vec<_> = counts.iter().collect();
    words.sort_by(|a, b| b.1.total_cmp(a.1).then((a.0.len(), a.0).cmp(&(b.0.len(), b.0))));
    words.into_iter().take(count).map(|(word, _)| word)
}

/// A model that has its words and trigrams, and no weights yet.
pub fn learn(corpus: &Corpus) -> Model {
    let (mut names, mut words, mut model) = (Counts::default(), Counts::default(), Model::default());
    for word in corpus.people.iter().flat_map(|(given, family)| words_of(given).chain(words_of(family))) {
        *names.entry(word.to_lowercase()).or_default() += 1.0;
    }
    for papers in &corpus.fields {
        // The words of a small field count for more.
        let weight = (15_000.0 / papers.len() as f32).clamp(1.0, 3.0);
        for paper in papers {
            let small = paper
                .sentences
                .iter()
                .flat_map(|text| words_of(text))
                .filter(|word| !word.contains(char::is_uppercase));
            let own: FxHashSet<_> = small.chain(words_of(&paper.title)).map(str::to_lowercase).collect();
            own.into_iter().for_each(|word| *words.entry(word).or_default() += weight);
        }
    }
    for word in commonest(&names, NAMES).chain(commonest(&words, WORDS)) {
        let [as_name, as_word] = [&names, &words].map(|counts| counts.get(word).copied().unwrap_or(0.0));
        let class = match as_name / (as_word + 0.05) {
            1.0.. => NAME,
            0.03.. if as_name > 1.0 => NAME_OR_WORD,
            _ => WORD,
        };
        model.words.0.insert(word_key(word), [class as i8]);
    }
    let groups = include_str!("../cues.txt").lines().filter(|line| !line.starts_with('#'));
    for (class, group) in (CUES..).zip(groups) {
        assert!(class < CUES + 64, "a set of cues has 64 bits");
        model.words.0.extend(group.split(' ').map(|word| (word_key(word), [class as i8])));
    }

    let (mut counts, mut sums) = (FxHashMap::<u32, [f32; 2]>::default(), [0.0; 2]);
    for (side, seen) in [&names, &words].into_iter().enumerate() {
        for key in seen.iter().filter(|(_, count)| side == 0 || **count > 1.0).flat_map(|(word, _)| trigrams(word)) {
            counts.entry(key).or_insert([1.0; 2])[side] += 1.0;
            sums[side] += 1.0;
        }
    }
    for (key, [in_names, in_words]) in counts.into_iter().filter(|(_, [a, b])| a + b > 7.0) {
        let odds = libm::logf(in_names / sums[0] / (in_words / sums[1]));
        model.trigrams.0.insert(key, [((odds * 4.0).round() * 4.0) as i8]);
    }
    model
}
