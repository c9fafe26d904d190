//! British spellings to American ones.
//!
//! Papers and queries pass through the same rules, so a rule may give a non-word ("contour" to "contor"). It only must
//! not merge two different words, or part a word from its own derivatives.

use super::{find, listed};

/// Pairs of a British fragment and its replacement, anywhere in a word.
const FRAGMENTS: &str = "aemi emi haem hem paed ped oedem edem oesoph esoph oestr estr foet fet anaesth anesth \
    rrhoea rrhea aetiol etiol gynaec gynec faec fec coeli celi caesa cesa palaeo paleo sulph sulf artefact artifact \
    manoeuvre maneuvere manoeuvr maneuver sceptic skeptic mould mold greys grays ageing aging judgement judgment \
    defence defense licence license offence offense aluminium aluminum practis practic fulfilm fulfillm \
    centred centered centring centering";
/// Pairs of a British ending and its replacement. A plural "s" may follow.
const ENDINGS: &str = "tre ter ibre iber logue log gramme gram grey gray";
/// What follows the "is" or "ys" of a verb that Americans write with "z".
const VERB_ENDINGS: &str = "e es ed er ers ing ation ations ational able ability";
/// What precedes "ise" in the verbs and nouns that everyone writes with "s".
const ALWAYS_ISE: &str = "v w o a u pr rc ec nc xc ch sp prom prem expert advert treat dem surm sunr parad";

fn pairs(list: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut words = listed(list);
    std::iter::from_fn(move || Some((words.next()?, words.next()?)))
}

fn replace(word: &mut String, at: usize, length: usize, with: &str) {
    *word = [&word[..at], with, &word[at + length..]].concat();
}

/// Respells a folded word.
pub(super) fn americanise(word: &mut String) {
    for (british, american) in pairs(FRAGMENTS) {
        if let Some(at) = find(word, british) {
            replace(word, at, british.len(), american);
        }
    }
    for (british, american) in pairs(ENDINGS) {
        if let Some(root) = word.strip_suffix('s').unwrap_or(word).strip_suffix(british) {
            let at = root.len();
            replace(word, at, british.len(), american);
        }
    }
    // "colour" and "odour", but not "four", "scour" or "resource".
    if let Some(at) = find(word, "our")
        && (at >= 3 || word.starts_with("od"))
        && !matches!(word.as_bytes().get(at + 3), Some(b'c' | b'n'))
    {
        replace(word, at, 3, "or");
    }
    for ending in listed(VERB_ENDINGS) {
        let Some(verb) = word.strip_suffix(ending) else { continue };
        let is_ise = |root: &str| root.len() >= 3 && !listed(ALWAYS_ISE).any(|before| root.ends_with(before));
        if verb.ends_with("alys") || verb.strip_suffix("is").is_some_and(is_ise) {
            let at = verb.len() - 1;
            return replace(word, at, 1, "z");
        }
    }
}
