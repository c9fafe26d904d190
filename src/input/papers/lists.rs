//! Authors and keywords, which files give as lists, or as one text with any of several separators.

use super::column::Column;
use super::privacy;
use crate::input::words::listed;
use regex::Regex;
use serde_json::Value;
use std::sync::LazyLock;

/// These never stand inside a name or a keyword, as a comma may.
const SEPARATORS: &[char] = &[';', '|', '\n', '；', '、', '，', '·', '•'];
const SEPARATORS_AND_COMMA: &[char] = &[';', '|', '\n', '；', '、', '，', '·', '•', ','];
const PARTICLES: &str = "van von der den de del della di da dos du la le el al bin ben ter ten zu y st.";
const SUFFIXES: &str = "jr jr. sr sr. ii iii iv inc inc. ltd ltd. llc phd ph.d.";

static AND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?:^|,?\s+)(?:and|AND|&|\\&)\s+").unwrap());
/// Scopus's and DBLP's author numbers, marks for footnotes, and the end of a list that was cut short.
static NOT_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\([0-9]+\)| 0[0-9]{3}$|[*†‡]+$|,? ?\bet\.? al\b\.?|^others$").unwrap());

/// The text of a value. Lists are joined, and an object gives the member that holds its text.
pub fn text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Number(number) => number.to_string(),
        Value::Array(items) => items.into_iter().map(text).collect::<Vec<_>>().join(" "),
        Value::Object(mut members) => {
            let mut member =
                |names: &str| names.split(' ').find_map(|name| members.remove(name).filter(|v| !v.is_null()));
            let whole = member("value text name display_name displayName fullname full_name literal rendered en term");
            let parts = [
                "given first firstName first_name firstname forename",
                "middle",
                "dropping-particle",
                "non-dropping-particle",
                "family last lastName last_name lastname surname",
                "suffix",
            ];
            text(whole.unwrap_or_else(|| parts.into_iter().filter_map(member).collect()))
        }
        Value::Bool(_) | Value::Null => String::new(),
    }
}

/// Splits at `separators` outside brackets, or reads a list as Python or JSON print it.
pub fn items(text: &str, separators: &[char]) -> Vec<String> {
    static QUOTED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)""#).unwrap());
    let text = text.trim();
    if text == "[]" || (text.starts_with("['") || text.starts_with("[\"")) && text.ends_with(']') {
        let unquoted = |found: regex::Captures| found.extract::<1>().1[0].replace("\\'", "'");
        return serde_json::from_str(text).unwrap_or_else(|_| QUOTED.captures_iter(text).map(unquoted).collect());
    }
    // The semicolon that ends an entity separates nothing.
    let text = html_escape::decode_html_entities(text);
    let is_balanced = text.matches(['(', '{']).count() == text.matches([')', '}']).count();
    let mut depth = 0;
    let separates = |c: char| {
        depth += i32::from(matches!(c, '(' | '{')) - i32::from(matches!(c, ')' | '}'));
        (depth <= 0 || !is_balanced) && separators.contains(&c)
    };
    text.split(separates).map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

/// What separates keywords in a column. Where most cells use semicolons, a comma belongs to its keyword.
pub fn keyword_separators(column: &Column) -> &'static [char] {
    let firm = column.share(|text| text.trim().contains(SEPARATORS) && !text.contains(",\n"));
    let commas = column.share(|text| text.contains(',') && !text.contains(SEPARATORS));
    if firm > 0.0 && firm >= commas {
        SEPARATORS
    } else if column.key == "tags" && firm + commas == 0.0 && column.share(|text| text.split(' ').count() > 3) > 0.5 {
        &[' ']
    } else {
        SEPARATORS_AND_COMMA
    }
}

pub fn keywords(value: Value, separators: &[char], configured: Option<&str>) -> Vec<String> {
    match (value, configured) {
        (Value::Array(items), _) => items.into_iter().map(text).collect(),
        (value, Some(separator)) => text(value).split(separator).map(str::to_owned).collect(),
        (value, None) => items(&text(value), separators),
    }
}

/// Each author's name, given name first.
pub fn authors(value: Value, configured: Option<&str>) -> Vec<String> {
    let names = match (value, configured) {
        (Value::Array(items), _) => items.into_iter().map(text).collect(),
        (Value::String(list), Some(separator)) => list.split(separator).map(str::to_owned).collect(),
        (Value::String(list), None) => split_names(&privacy::without_emails(&list)),
        (value, _) => vec![text(value)],
    };
    let name = |name: &String| given_name_first(NOT_NAME.replace_all(&privacy::without_emails(name), "").trim());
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
