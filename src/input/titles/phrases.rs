//! Just enough English to make titles: sentences, where a phrase may end, and what a text is about.

use crate::input::words::listed;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

const ABBREVIATIONS: &str = "al e.g i.e vs etc cf fig eq dr approx resp w.r.t i.i.d";
/// A whole phrase usually ends before one of these.
const CLAUSE_WORDS: &str = "that which where whereby while when by through via using without thereby capable";
/// A phrase may end before one of these, though it says less then.
const JOINING_WORDS: &str =
    "with within under from across based designed guided such rather and but as for in to on into";
/// A title cannot end with one of these, and a topic holds none.
const STOP_WORDS: &str = "a an the of in on at to for into over between is are was were be been can its their both \
    or not that which by with and from as than such via using based we our this these it they has have more also how \
    when while however but each all only most";
/// What every abstract speaks of.
const COMMON_WORDS: &str = "method methods approach approaches framework results existing recent paper work propose \
    proposed show performance state-of-the-art novel new experiments";

/// Sentences without their final stops.
pub fn sentences(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, stop) in text.match_indices(['.', '?', '!', '。', '？', '！']) {
        let end = at + stop.len();
        let ends_sentence = || {
            let word = text[start..at].rsplit([' ', '(']).next().unwrap_or_default();
            let is_initial = word.len() == 1 && word.starts_with(char::is_uppercase);
            !is_initial && !listed(ABBREVIATIONS, &word.to_lowercase())
        };
        if !stop.is_ascii() || end == text.len() || text[end..].starts_with(' ') && ends_sentence() {
            sentences.push(text[start..if stop == "?" { end } else { at }].trim());
            start = end;
        }
    }
    sentences.push(text[start..].trim());
    sentences.retain(|sentence| sentence.chars().nth(2).is_some());
    sentences
}

/// The start of `text` that reads as a whole phrase and has at most `room` characters.
pub fn clipped(text: &str, room: usize) -> String {
    let words = without_padding(text);
    let (mut length, mut depth) = (0, 0);
    // How good the best place to stop is, and how many words come before it.
    let mut best = (0, 0);
    for (index, word) in words.iter().enumerate() {
        length += word.chars().count() + 1;
        depth += word.matches('(').count() as isize - word.matches(')').count() as isize;
        if length > room + 1 {
            break;
        }
        let rest = &words[index + 1..];
        if !rest.is_empty() && (index < 3 || depth > 0 || dangles(&words[..=index], rest[0])) {
            continue;
        }
        if ends_clause(word, rest) {
            best.1 = index + 1;
            break;
        }
        if listed(CLAUSE_WORDS, rest[0]) {
            best = best.max((length + 40, index + 1));
        } else if listed(JOINING_WORDS, rest[0]) {
            best = best.max((length, index + 1));
        }
    }
    match best.1 {
        0 => clipped_hard(&words.join(" "), room),
        count => words[..count].join(" ").trim_end_matches([',', ';', ':']).to_owned(),
    }
}

/// Whether the phrase still waits for `next`, as "that is guided" waits for "by".
fn dangles(words: &[&str], next: &str) -> bool {
    let [.., before, last] = words else { return false };
    let is_verb = listed("that which to is are", before) || last.ends_with("ed") || last.ends_with("ly");
    let is_half_of_pair =
        next == "and" && (last.ends_with(')') || words.iter().rev().take(5).any(|word| listed("both between", word)));
    listed(STOP_WORDS, last.trim_end_matches([',', ':', ';'])) || is_verb && !last.ends_with(',') || is_half_of_pair
}

/// Whether what follows is an afterthought or a further statement.
fn ends_clause(word: &str, rest: &[&str]) -> bool {
    match rest {
        [] | ["—" | "–", ..] | ["which", "is" | "are", ..] => true,
        _ if word.ends_with([';', ':']) => true,
        ["and", next, after, ..] => listed("we by show prove demonstrate then", next) || listed("it them that", after),
        [next, ..] => {
            let starts_clause =
                listed(CLAUSE_WORDS, next) || listed("a an the we it with", next) || next.ends_with("ing");
            word.ends_with(',') && starts_clause
        }
    }
}

/// The words of `text`, without an aside between dashes, and without the "novel" that follows its article.
fn without_padding(text: &str) -> Vec<&str> {
    let mut words: Vec<_> = text.split(' ').collect();
    let dashes: Vec<_> = (1..words.len()).filter(|&index| listed("— –", words[index])).collect();
    if let [first, second] = dashes[..] {
        words.drain(first..=second);
    }
    if let ["a", "novel" | "new" | "novel," | "new,", next, _, ..] = words[..]
        && !listed("and yet", next)
    {
        words[1] = if starts_with_vowel(next) { "an" } else { "a" };
        words.remove(0);
    }
    words
}

/// As it is spoken, roughly: acronyms are taken to be spelled out.
fn starts_with_vowel(word: &str) -> bool {
    let is_acronym = word.chars().take(2).all(char::is_uppercase);
    let word = word.to_lowercase();
    let vowels = if is_acronym { "aefhilmnorsx" } else { "aeiou" };
    word.starts_with(|c| vowels.contains(c)) && !["uni", "us", "eu", "one"].iter().any(|start| word.starts_with(start))
}

/// For text in which no phrase ends soon enough.
pub fn clipped_hard(text: &str, room: usize) -> String {
    // Scripts without spaces say as much in fewer characters, and take more bytes for each.
    let end = text.floor_char_boundary(room);
    if end == text.len() {
        return text.to_owned();
    }
    let end = text[..end].rfind([' ', '，']).filter(|&gap| gap > end / 2).unwrap_or(end);
    format!("{}…", text[..end].trim_end_matches([',', ';', ':']))
}

/// The bigrams that could name a subject, in order.
pub fn bigrams(text: &str) -> Vec<String> {
    static IGNORED: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        [STOP_WORDS, COMMON_WORDS, CLAUSE_WORDS, JOINING_WORDS].iter().flat_map(|list| list.split(' ')).collect()
    });
    let words: Vec<_> = text.split(' ').collect();
    let is_content_word = |word: &str| {
        word.len() > 1
            && word.chars().all(|c| c.is_alphabetic() || c == '-')
            && !IGNORED.contains(&*word.to_lowercase())
    };
    let pairs = words.windows(2).map(|pair| [pair[0], pair[1].trim_end_matches([',', '.', ';', ':'])]);
    pairs.filter(|pair| pair.iter().all(|word| is_content_word(word))).map(|pair| pair.join(" ")).collect()
}

/// The pair that occurs most, if that is three times or more. An earlier one wins a tie.
pub fn most_repeated(pairs: Vec<String>) -> Option<String> {
    let key = |pair: &str| pair.to_lowercase().trim_end_matches('s').to_owned();
    let mut counts = HashMap::<_, usize>::new();
    pairs.iter().for_each(|pair| *counts.entry(key(pair)).or_default() += 1);
    pairs.into_iter().rev().max_by_key(|pair| counts[&key(pair)]).filter(|pair| counts[&key(pair)] > 2)
}
