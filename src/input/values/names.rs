//! Personal names: splits lists of them, and puts the given name first.

use super::contacts;
use super::lists::{SEPARATORS, items, text};
use crate::input::words::listed;
use regex::Regex;
use serde_json::Value;
use std::sync::LazyLock;

const PARTICLES: &str = "van von der den de del della di da dos du la le el al bin ben ter ten zu y st.";
const SUFFIXES: &str = "jr jr. sr sr. ii iii iv inc inc. ltd ltd. llc phd ph.d.";

static AND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?:^|,?\s+)(?:and|AND|&|\\&)\s+").unwrap());
/// Scopus's and DBLP's author numbers, marks for footnotes, and the end of a list that was cut short.
static NOT_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\([0-9]+\)| 0[0-9]{3}$|[*†‡]+$|,? ?\bet\.? al\b\.?|^others$").unwrap());

/// Each author's name, given name first.
pub fn authors(value: Value, configured: Option<&str>) -> Vec<String> {
    let names = match (value, configured) {
        (Value::Array(items), _) => items.into_iter().map(text).collect(),
        (Value::String(list), Some(separator)) => list.split(separator).map(str::to_owned).collect(),
        (Value::String(list), None) => split_names(&contacts::without_emails(&list)),
        (value, _) => vec![text(value)],
    };
    let name = |name: &String| given_name_first(NOT_NAME.replace_all(&contacts::without_emails(name), "").trim());
    names.iter().map(name).filter(|name| !name.is_empty()).collect()
}

fn split_names(list: &str) -> Vec<String> {
    // A line break after a comma or an "and" only wraps the list.
    let wraps = list.contains(",\n") || list.contains(",\r") || list.contains([';', '|']) || AND.is_match(list);
    let list = if wraps { list.replace(['\n', '\r'], " ") } else { list.to_owned() };
    let firm = items(&list, SEPARATORS);
    if firm.len() > 1 || list.trim_start().starts_with('[') {
        // "Centre for Fish and Game" is one author among others, but a last "Ann Lee and Bo Chen" is two.
        let halves = |item: &String| {
            let halves: Vec<_> = AND.split(item).filter(|half| !half.is_empty()).map(str::to_owned).collect();
            if halves.iter().all(|half| half.contains(' ')) { halves } else { vec![item.clone()] }
        };
        return firm.iter().flat_map(halves).collect();
    }
    firm.iter().flat_map(|item| AND.split(item)).flat_map(split_at_commas).collect()
}

/// Tells "Lee, Ann" and "Lee, A., Chen, B." from "Ann Lee, Bo Chen".
fn split_at_commas(list: &str) -> Vec<String> {
    let mut parts = Vec::<String>::new();
    for part in items(&NOT_NAME.replace_all(list, ""), &[',']) {
        match parts.last_mut() {
            Some(last) if is_suffix(&part) => last.push_str(&format!(" {part}")),
            _ => parts.push(part),
        }
    }
    let is_one_word =
        |part: &str| part.split_whitespace().filter(|word| !is_particle(word) && !is_suffix(word)).count() < 2;
    let is_pair = |pair: &[String]| match pair {
        // A Chinese name is whole in one word.
        [family, _] if family.starts_with(|c: char| c > '\u{2e80}') => false,
        [family, given] => is_one_word(family) || is_one_word(given) || is_initials(given),
        _ => false,
    };
    if parts.chunks(2).all(is_pair) { parts.chunks(2).map(|pair| pair.join(", ")).collect() } else { parts }
}

/// "Al" and "Ben" are also given names, so only the surest particles count when capitalised.
fn is_particle(word: &str) -> bool {
    listed(PARTICLES, word) || listed("Van Von Der De Del Della La Le", word)
}

fn is_suffix(word: &str) -> bool {
    listed(SUFFIXES, &word.to_lowercase())
}

fn is_initials(text: &str) -> bool {
    text.split([' ', '.', '-']).all(|part| part.chars().count() <= 2 && !part.contains(char::is_lowercase))
}

fn given_name_first(name: &str) -> String {
    let name = name.trim_matches([',', ' ']);
    if !name.contains(',') {
        return name.to_owned();
    }
    let is_institution =
        |text: &str| text.contains('(') || ["Univ", "Instit", "Group"].iter().any(|w| text.contains(w));
    let parts = items(name, &[',']);
    match parts.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        _ if is_institution(name) && name.split(' ').count() > 3 => name.to_owned(),
        [family, given] if !is_suffix(given) => format!("{given} {family}"),
        [family, suffix, given] | [family, given, suffix] if is_suffix(suffix) => format!("{given} {family} {suffix}"),
        _ => name.to_owned(),
    }
}

/// Whether a line is a list of people, not a title or a sentence.
pub fn looks_like_names(line: &str) -> bool {
    let is_name = |name: &String| {
        let words: Vec<_> = name.split(' ').filter(|word| !listed(PARTICLES, word)).collect();
        (2..=4).contains(&words.len())
            && words.iter().all(|word| word.starts_with(|c: char| c.is_uppercase() || c == '('))
    };
    let names = if line.len() < 2000 && !line.contains(':') { authors(line.into(), None) } else { Vec::new() };
    !names.is_empty() && names.iter().filter(|name| is_name(name)).count() * 5 >= names.len() * 4
}
