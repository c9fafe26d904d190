//! Another language's words get several weighted translations, among which a query's other words decide.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Space, TARGETS};
use crate::analysis::english::{PROSE_STOP_WORDS, STOP_WORDS};
use crate::analysis::{is_ideograph, is_listed, languages, listed};
use crate::error::Error;
use crate::format::table::Entry;
use crate::format::vocabulary::{self, FULL_SHARE, LONGEST_SEGMENT, Target};
use crate::index::english;
use crate::index::language_model::{GeneralWord, Nearest};
use crate::index::ranking::vectors::{centred, deviation, dot, sample};

/// What is added to a term's cosine for each unit of the logarithm of its papers, and of its titles. People ask for
/// what papers are about, in the field's usual words.
const PRIOR: f32 = 0.02;
/// Some terms are near a great many words. They lose this share of their mean cosine with the nearest of a sample, as
/// in cross-domain similarity local scaling.
const HUB_PENALTY: f32 = 0.25;
const HUB_SAMPLE: usize = 4000;
const HUB_NEIGHBOURS: usize = 10;
/// A translation's share falls by a factor of e for so much less cosine, down to this share of the nearest one's cosine.
const TEMPERATURE: f32 = 0.2;
const LEAST_SHARE_OF_COSINE: f32 = 0.6;
/// The model finds some English word for each of these. NLTK's list would also take "attention" and "safety".
const CHINESE_STOP_WORDS: &str = "的 得 了 着 之 等 和 与 及 以及 或 或者 在 是 对 中 于 为 从 关于 对于 基于 用于 有关 \
    我 想 找 请 有 有没有 哪些 什么 如何 怎么 怎样 吗 呢 一些 一种 一个 这个 论文";

pub fn entries(space: &Space, words: Vec<GeneralWord>) -> Result<Vec<Entry>, Error> {
    let simplified: FxHashMap<char, char> = languages::simplified().into_iter().map(|[from, to]| (from, to)).collect();
    // Of two words with one key, the likelier stays.
    let mut by_key: BTreeMap<String, GeneralWord> = BTreeMap::new();
    for word in words {
        let Some(key) = key(space, &word.text, &simplified) else { continue };
        if by_key.get(&key).is_none_or(|other| word.cost < other.cost) {
            by_key.insert(key, word);
        }
    }
    if by_key.is_empty() {
        return Ok(Vec::new());
    }
    let texts: Vec<String> = by_key.values().map(|word| word.text.clone()).collect();
    let vectors = centred(space.model.embed_queries(&texts)?);
    let deviation = deviation(&vectors, space.papers);

    // Stop words follow the terms, to catch their like.
    let stop_words = listed(STOP_WORDS).chain(listed(PROSE_STOP_WORDS)).map(String::from);
    let own = centred(space.model.embed_queries(&Vec::from_iter(space.terms.texts.iter().cloned().chain(stop_words)))?);
    let own: Vec<&[f32]> = own.iter().map(Vec::as_slice).collect();
    let (terms, stop_words) = own.split_at(space.terms.texts.len());
    let hubs = space.model.nearest(terms, &sample(&vectors, HUB_SAMPLE), &[], HUB_NEIGHBOURS);
    let bias = |([papers, titles], hub): (&[u32; 2], Nearest)| {
        let hubness = hub.iter().map(|(_, cosine)| cosine).sum::<f32>() / HUB_NEIGHBOURS as f32;
        PRIOR * (*papers as f32 * (1 + titles) as f32).ln() - HUB_PENALTY * hubness
    };
    let biases: Vec<f32> = space.counts.iter().zip(hubs).map(bias).collect();
    let vectors: Vec<&[f32]> = vectors.iter().map(Vec::as_slice).collect();
    let nearest_stop_words = space.model.nearest(&vectors, stop_words, &[], 1);

    let translate = |((word, merits), stop_word): ((&&[f32], Nearest), Nearest)| {
        let near: Vec<(u32, f32)> = merits.iter().map(|&(term, _)| (term, dot(word, terms[term as usize]))).collect();
        let closest = near.iter().map(|&(_, cosine)| cosine).fold(0.0, f32::max);
        if stop_word[0].1 > closest || !space.candidates(word, &near, deviation).any(|paper| space.is_near(&paper)) {
            return Vec::new();
        }
        let kept = merits.iter().zip(&near).filter(|(_, (_, cosine))| *cosine >= LEAST_SHARE_OF_COSINE * closest);
        let kept: Vec<(u32, f32)> = kept.map(|(&merit, _)| merit).collect();
        let target = |&(term, merit): &(u32, f32)| Target {
            share: (f32::from(FULL_SHARE) * ((merit - kept[0].1) / TEMPERATURE).exp()).round() as u8,
            text: space.terms.texts[term as usize].clone(),
        };
        kept.iter().map(target).filter(|target| target.share > 1).collect()
    };
    let nearest = space.model.nearest(&vectors, terms, &biases, TARGETS);
    let mut targets: Vec<Vec<Target>> =
        vectors.par_iter().zip(nearest).zip(nearest_stop_words).map(translate).collect();
    let is_stop_word = |key: &str| is_listed(CHINESE_STOP_WORDS, key);
    by_key.keys().zip(&mut targets).filter(|(key, _)| is_stop_word(key)).for_each(|(_, targets)| targets.clear());

    let translated: FxHashSet<&str> =
        by_key.keys().zip(&targets).filter(|(_, targets)| !targets.is_empty()).map(|(key, _)| key.as_str()).collect();
    let needed = by_key.iter().zip(&targets).filter(|((key, _), _)| is_stop_word(key) || is_needed(key, &translated));
    let mut entries: Vec<Entry> =
        needed.map(|((key, word), targets)| vocabulary::write(key.clone(), word.cost.max(1), targets, &[])).collect();
    let characters: FxHashSet<char> = entries.iter().flat_map(|entry| entry.key.chars()).collect();
    for (from, to) in simplified.into_iter().filter(|(_, to)| characters.contains(to)) {
        entries.push(vocabulary::write(from.into(), 0, &[Target { share: FULL_SHARE, text: to.into() }], &[]));
    }
    Ok(entries)
}

/// How a query would have the word, unless it would never be looked up.
fn key(space: &Space, word: &str, simplified: &FxHashMap<char, char>) -> Option<String> {
    let analyser = &space.corpus.analyser;
    let tokens = analyser.tokens(word);
    let key: String = tokens.words().flat_map(str::chars).map(|c| *simplified.get(&c).unwrap_or(&c)).collect();
    let fits = match tokens.list.len() {
        1..=LONGEST_SEGMENT if tokens.words().all(is_ideograph) => true,
        1 => !english::is_word(&key) && space.corpus.terms.find(&analyser.term(&key)).is_none(),
        _ => false,
    };
    fits.then_some(key)
}

/// A word without translations is kept only so that a text is not cut into its parts, if those have any.
fn is_needed(key: &str, translated: &FxHashSet<&str>) -> bool {
    let bounds: Vec<usize> = key.char_indices().map(|(at, _)| at).chain([key.len()]).collect();
    let mut parts = (0..bounds.len()).flat_map(|end| (0..end).map(move |start| (start, end)));
    translated.contains(key)
        || is_ideograph(key) && parts.any(|(start, end)| translated.contains(&key[bounds[start]..bounds[end]]))
}
