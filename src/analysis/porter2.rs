//! The Porter2 stemmer, for words of the letters a to z. Its rules as lists take less WebAssembly than
//! Snowball's generated code does. A test holds the two to the same stems.

use super::{is_listed, listed};

/// In these lists, a rule is an ending and, after a colon, what replaces it. The first that fits is the longest.
const WHOLE_WORDS: &str = "skis:ski skies:sky dying:die lying:lie tying:tie idly:idl gently:gentl ugly:ugli early:earli \
    only:onli singly:singl sky:sky news:news howe:howe atlas:atlas cosmos:cosmos bias:bias andes:andes";
const STEP_1A: &str = "sses:ss ied:i ies:i us:us ss:ss s:";
const STEP_1B: &str = "eedly:ee eed:ee ingly: edly: ing: ed:";
const STEP_2: &str = "ization:ize ational:ate fulness:ful ousness:ous iveness:ive tional:tion biliti:ble lessli:less \
    entli:ent ation:ate alism:al aliti:al ousli:ous iviti:ive fulli:ful enci:ence anci:ance abli:able izer:ize ator:ate \
    alli:al bli:ble ogi:og li:";
const STEP_3: &str = "ational:ate tional:tion alize:al icate:ic iciti:ic ative: ical:ic ness: ful:";
const STEP_4: &str = "ement: ance: ence: able: ible: ment: ant: ent: ism: ate: iti: ous: ive: ize: ion: al: er: ic:";

/// A "y" that is a consonant is written as a capital meanwhile.
fn is_vowel(letter: &u8) -> bool {
    b"aeiouy".contains(letter)
}

fn ends_in_short_syllable(word: &[u8]) -> bool {
    match word {
        [vowel, last] => is_vowel(vowel) && !is_vowel(last),
        [.., before, vowel, last] => !is_vowel(before) && is_vowel(vowel) && !b"aeiouywxY".contains(last),
        _ => false,
    }
}

/// Where the region begins that follows the first consonant after a vowel, from `start` on.
fn region(word: &[u8], start: usize) -> usize {
    (start + 1..word.len()).find(|&at| is_vowel(&word[at - 1]) && !is_vowel(&word[at])).map_or(word.len(), |at| at + 1)
}

/// Applies the first rule that fits, if `allows` the letters before the ending and the ending. Gives the replacement.
fn step(word: &mut Vec<u8>, rules: &'static str, allows: &dyn Fn(&[u8], &[u8]) -> bool) -> Option<&'static [u8]> {
    let (ending, replacement) = listed(rules).find_map(|rule| {
        let (ending, replacement) = rule.as_bytes().split_at(rule.bytes().position(|byte| byte == b':')?);
        word.ends_with(ending).then_some((ending, replacement.get(1..)?))
    })?;
    let length = Some(word.len() - ending.len()).filter(|&length| allows(&word[..length], ending))?;
    word.truncate(length);
    word.extend_from_slice(replacement);
    Some(replacement)
}

pub fn stem(text: &str) -> String {
    let mut word = text.as_bytes().to_vec();
    if word.len() > 2 && step(&mut word, WHOLE_WORDS, &|before, _| before.is_empty()).is_none() {
        shorten(text, &mut word);
    }
    word.into_iter().map(|letter| char::from(letter | 32)).collect()
}

fn shorten(text: &str, word: &mut Vec<u8>) {
    for at in 0..word.len() {
        if word[at] == b'y' && (at == 0 || is_vowel(&word[at - 1])) {
            word[at] = b'Y';
        }
    }
    let r1 =
        listed("gener commun arsen").find(|start| text.starts_with(start)).map_or_else(|| region(word, 0), str::len);
    let r2 = region(word, r1);
    let has_vowel = |letters: &[u8]| letters.iter().any(is_vowel);
    let replaced = step(word, STEP_1A, &|before, ending| ending != b"s" || has_vowel(&before[..before.len() - 1]));
    if replaced == Some(b"i") && word.len() <= 2 {
        word.push(b'e');
    }
    if is_listed(
        "inning outing canning herring earring proceed exceed succeed",
        str::from_utf8(word).unwrap_or_default(),
    ) {
        return;
    }
    let allows = |before: &[u8], ending: &[u8]| if ending[1] == b'e' { before.len() >= r1 } else { has_vowel(before) };
    if step(word, STEP_1B, &allows) == Some(b"") {
        match word[..] {
            [.., b'a', b't'] | [.., b'b', b'l'] | [.., b'i', b'z'] => word.push(b'e'),
            [.., one, other] if one == other && b"bdfgmnprt".contains(&one) => drop(word.pop()),
            _ if word.len() == r1 && ends_in_short_syllable(word) => word.push(b'e'),
            _ => {}
        }
    }
    if let [_, .., before, last @ (b'y' | b'Y')] = &mut word[..]
        && !is_vowel(before)
    {
        *last = b'i';
    }
    // Each of the later steps has a region for its endings, and a few endings want certain letters before them.
    for (rules, start) in [(STEP_2, r1), (STEP_3, r1), (STEP_4, r2), ("e: l:", r1)] {
        step(word, rules, &|before, ending| {
            let follows = |letters: &[u8]| before.last().is_some_and(|last| letters.contains(last));
            before.len() >= start
                && match ending {
                    b"ogi" => follows(b"l"),
                    b"li" => follows(b"cdeghkmnrt"),
                    b"ative" => before.len() >= r2,
                    b"ion" => follows(b"st"),
                    b"e" => before.len() >= r2 || !ends_in_short_syllable(before),
                    b"l" => before.len() >= r2 && follows(b"l"),
                    _ => true,
                }
        });
    }
}
