//! Lists of personal names: where one ends, and what beside it is no part of it.

mod marks;
mod name;

use super::contacts;
use super::lists::{SEPARATORS, items, text, unwrapped};
use crate::input::words::{list, listed, pattern};
use crate::paper::NameParts;
pub use marks::marks;
pub use name::{Name, PARTS, is_body, is_braced};
use regex::{Captures, Regex};
use rustc_hash::FxHashSet;
use serde_json::Value;
use std::sync::LazyLock;

const PARTICLES: &str = "van von der den de del della di da dos du la le el al bin ben ter ten zu y st.";
const SUFFIXES: &str = "jr jr. sr sr. ii iii iv 2nd 3rd inc inc. ltd ltd. llc phd ph.d.";

static AND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?:^|,?\s+)(?:and|AND|&|\\&)\s+").unwrap());
/// Scopus's and DBLP's author numbers, superscripts and footnotes, and the end of a list that was cut short.
static NOT_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let signs = r"\\?[*∗†‡§¶✉⋆★☆⁰¹²³⁴-⁹˒\u200b\u200e\u200f\u2060]+";
    let marks = r"\$\{?\}?\^[^$]*\$|\$\\(?:d?dag(?:ger)?|ast|star)\$|\^\{[^{}]*\}|<sup>[^<]*</sup>";
    let notes = r"\\(?:textsuperscript|thanks|inst|footnote|orcidlink)\{[^{}]*\}|\\(?:text)?d?dag(?:ger)?\b";
    Regex::new(&format!(
        r"{marks}|{signs}|{notes}|\((?:[0-9, ]|{signs})+\)|\[(?:[0-9, ]|{signs})+\]| 0[0-9]{{3}}$|,? ?\bet\.? al\b\.?|^(?:and )?others,?$|^(?:and|&) |#+$"
    ))
    .unwrap()
});

/// How a column of authors is to be split.
#[derive(Clone, Copy, Default)]
pub struct Style<'a> {
    /// The only separator, by the settings.
    pub separator: Option<&'a str>,
    /// Other cells have the given name first, so "Ann Lee, Sukarto" is two people and not one.
    pub is_given_first: bool,
}

/// Each author's name once, given name first. `plain` turns markup into plain text.
pub fn authors(value: Value, style: Style, plain: impl Fn(&str) -> String) -> Vec<String> {
    let names: Vec<_> = listed_in(value, style).into_iter().map(text).collect();
    let mut seen = FxHashSet::default();
    let names = names.iter().filter(|name| !is_editor(name)).map(|name| plain(&Name::parse(name, false).spoken()));
    names.filter(|name| name.contains(char::is_alphabetic) && seen.insert(name.clone())).collect()
}

/// The names in CSL's parts. A list that was cut short ends in the literal "others".
pub fn in_parts(list: Value, style: Style, is_bibtex: bool, plain: impl Fn(&str) -> String) -> Vec<NameParts> {
    let is_cut = is_cut(&list);
    let all = listed_in(list, style).into_iter().filter(|item| !item.as_str().is_some_and(is_editor));
    let names = all.filter_map(|item| Name::of(&item, is_bibtex).to_csl(is_bibtex, &plain));
    names.chain(is_cut.then(|| NameParts { literal: "others".into(), ..NameParts::default() })).collect()
}

/// Whether a list ends in "and others" or "et al.".
pub fn is_cut(list: &Value) -> bool {
    let last = text(list.as_array().and_then(|all| all.last()).unwrap_or(list).clone());
    pattern!(r"(?:^|\band )others$|\bet\.? al\.?$").is_match(last.trim())
}

/// Each name of a list, as the input has it.
pub fn listed_in(value: Value, style: Style) -> Vec<Value> {
    let has_affiliations =
        value.as_array().is_some_and(|all| all.iter().filter_map(Value::as_str).any(has_affiliation));
    let item =
        |item: Value| match item.as_str().filter(|text| text.contains([',', '\\', '<', '[']) || text.contains(" and "))
        {
            Some(text) => several_in(&unformatted(text), has_affiliations).into_iter().map(Value::from).collect(),
            None => vec![item],
        };
    match (if value.is_object() { unwrapped(&value).clone() } else { value }, style.separator) {
        (Value::Array(items), _) => items.into_iter().flat_map(item).collect(),
        (Value::String(list), Some(separator)) => list.split(separator).map(Value::from).collect(),
        (Value::String(list), None) => {
            let list = unformatted(&contacts::without_emails(&list));
            split_names(without_stop(&list), style.is_given_first).into_iter().map(Value::from).collect()
        }
        (value, _) => vec![value],
    }
}

/// People set their own name in bold and link to others'. That markup would hide where a name begins and ends.
fn unformatted(list: &str) -> String {
    let wrapped = pattern!(
        r"(?x)(?: \\(?:text(?:bf|it|sc)|emph|underline|uline)\{ | \{\\(?:bf|it|em|sc)\s+ ) ((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*) \}
            | \[([^\[\]]+)\]\([^()\s]*\) | ^\[([^\[\]'\x22,]+)\]$ | </?(?:a|b|i|u|em|strong|span|font|mark|ins)(?:\s[^<>]*)?>() | <sup>[^<]*</sup>() | ^\(?with\s()"
    );
    if !list.contains(['\\', '<', '[']) && !list.contains("with ") {
        return list.trim().into();
    }
    let once = wrapped.replace_all(list.trim(), "$1$2$3");
    let list = if list.starts_with("(with ") { once.trim_end_matches(')') } else { &once };
    if list.contains('\\') { wrapped.replace_all(list, "$1$2$3").into_owned() } else { list.into() }
}

/// A list without the full stop that closes it, which is no initial's if no other has one.
fn without_stop(list: &str) -> &str {
    let Some(rest) = list.strip_suffix('.') else { return list };
    let last = rest.rsplit([' ', '.', '-']).next().unwrap_or_default();
    let is_word = last.len() > 1 && last != "al" && !is_suffix(last) && !last.contains('\\');
    let has_initials = |name: &str| name.trim().rsplit_once(' ').is_some_and(|(_, last)| is_initials(last));
    if is_word || rest.contains(',') && !rest.contains('.') && rest.split(',').all(has_initials) { rest } else { list }
}

/// One item of a list may be a list itself, as before PubMed's "; Study Group", or a name with its affiliation.
fn several_in(item: &str, has_affiliations: bool) -> Vec<String> {
    // "Centre for Fish and Game" is one author among others, but a last "Ann Lee and Bo Chen" is two.
    let halves = if item.contains(" and ") || item.contains('&') { split_at_and(item) } else { Vec::new() };
    let may_be_list = item.split_once(',').is_some_and(|(first, rest)| first.contains(' ') || rest.contains(','));
    let parts = if may_be_list { items(item, &[',']) } else { Vec::new() };
    if matches!(&parts[..], [name, place, ..] if is_affiliation(place, name) || has_affiliations && !is_one_word(name) && !is_body(name))
    {
        return parts[..1].into();
    } else if halves.len() > 1
        && halves.iter().all(|half| half.contains(' ') && half.len() < item.len())
        && !halves.iter().any(|half| is_body(half))
    {
        return halves.iter().flat_map(|half| several_in(half, has_affiliations)).collect();
    }
    let parts = if may_be_list && (parts.len() > 4 || !is_body(item)) { comma_parts(item) } else { Vec::new() };
    let has_initials =
        |part: &String| !is_initials(part) && part.rsplit_once(' ').is_some_and(|(_, last)| is_initials(last));
    let is_list = parts.len() > 3
        || parts.len() == 3 && parts.iter().all(|part| !is_one_word(part))
        || parts.len() == 2 && parts.iter().all(has_initials);
    if is_list { split_at_commas(item, false) } else { vec![item.to_owned()] }
}

/// Where one item of a list has its affiliation after a comma, the others have too.
fn has_affiliation(item: &str) -> bool {
    item.split_once(", ").is_some_and(|(name, rest)| is_affiliation(rest.split(',').next().unwrap_or(rest), name))
}

/// Whether `place` says where the person before it works.
fn is_affiliation(place: &str, person: &str) -> bool {
    static EMPLOYERS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| list("employers").split(' ').collect());
    place.split(|c: char| !c.is_alphanumeric()).any(|word| EMPLOYERS.contains(word))
        && !is_one_word(person)
        && !place.contains('(')
        && !pattern!("(?-u)Group|Consortium|Network|Team|Collaborat").is_match(place)
        && place.rsplit_once(' ').is_none_or(|(_, last)| last.len() > 2 || last == "AI")
        && !is_initials(place)
        && !is_body(person)
}

fn is_editor(name: &str) -> bool {
    name.ends_with(')') && pattern!(r"(?i)\((?:eds?|editors?|hrsg)\.?\)$").is_match(name)
}

/// A name without the address, affiliation and marks that stand beside it.
fn bare(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_alphabetic() || b" -".contains(&byte))
        && !name.contains("et al")
        && name.trim() != "others"
        && !name.starts_with("and ")
    {
        return name.to_owned();
    }
    let name = contacts::without_emails(name);
    let name = NOT_NAME.replace_all(name.trim(), "");
    // "World Health Organization (WHO)" loses little, and "Xiang (Lisa) Li" nothing.
    // A name in Chinese characters or Hangul is whole in one word.
    let with_place = pattern!(r"^([^({（]+[ ,][^({（]*[^ ({（]|[\u{2e80}-\u{d7af}]+) *[(（].*[)）]$");
    let name = with_place.replace(name.trim(), "$1");
    let name = pattern!(r"(\p{Ll}{2}|\p{Lu}\p{Ll})(?:[0-9]{1,2}(?:, ?[0-9]{1,2})*|#)(,|$)").replace_all(
        &name,
        |mark: &Captures| {
            if name.contains(' ') { format!("{}{}", &mark[1], &mark[2]) } else { mark[0].to_owned() }
        },
    );
    pattern!(r"^(\S+ .*\p{L}) [0-9](?:, ?[0-9])*$").replace(&name, "$1").into_owned()
}

fn split_names(list: &str, is_given_first: bool) -> Vec<String> {
    // A line break after a comma or an "and" only wraps the list.
    let wraps = list.contains(",\n") || list.contains(",\r") || list.contains([';', '|']) || AND.is_match(list);
    let list = if wraps { list.replace(['\n', '\r'], " ") } else { list.to_owned() };
    let firm = items(&list, SEPARATORS);
    if firm.len() > 1 || list.starts_with("['") || list.starts_with("[\"") {
        let has_affiliations = firm.iter().any(|item| has_affiliation(item));
        return firm.iter().flat_map(|item| several_in(item, has_affiliations)).collect();
    }
    let groups: Vec<_> = firm.iter().flat_map(|item| split_at_and(item)).collect();
    // Where "and" parts several pairs, each is one name, whatever other cells have.
    let is_given_first = is_given_first && !groups.iter().skip(1).any(|group| group.contains(','))
        || groups.iter().any(|group| has_given_first(group) == Some(true));
    groups.iter().flat_map(|group| split_at_commas(group, is_given_first)).collect()
}

/// Not inside brackets, where an affiliation may hold an "and".
pub fn split_at_and(list: &str) -> Vec<String> {
    let marked = AND.replace_all(list, "\0");
    items(&marked, &['\0']).iter().map(|item| item.replace('\0', " and ")).collect()
}

fn comma_parts(list: &str) -> Vec<String> {
    let mut parts = Vec::<String>::new();
    for part in items(&NOT_NAME.replace_all(list, ""), &[',']) {
        match parts.last_mut() {
            Some(last) if is_suffix(&part) => last.push_str(&format!(" {part}")),
            Some(last) if is_affiliation(&part, last) => {}
            _ if part.contains(char::is_alphabetic) => parts.push(part),
            _ => {}
        }
    }
    parts
}

fn is_one_word(part: &str) -> bool {
    let name = part.split('(').next().unwrap_or_default();
    name.split_whitespace().filter(|word| !is_particle(word) && !is_suffix(word)).count() < 2
}

/// The order of the names in a list, if the list shows it.
pub fn has_given_first(list: &str) -> Option<bool> {
    let parts = comma_parts(list.split(SEPARATORS).next().unwrap_or_default());
    let whole = parts.iter().filter(|part| !is_one_word(part) && !is_initials(part)).count();
    match &parts[..] {
        [_, given, ..] if whole == 0 || is_initials(given) => Some(false),
        _ => (whole > 0 && (whole == parts.len() || whole > 1 && parts.len() % 2 == 1)).then_some(true),
    }
}

/// Tells "Lee, Ann" and "Lee, A., Chen, B." from "Ann Lee, Bo Chen".
fn split_at_commas(list: &str, is_given_first: bool) -> Vec<String> {
    let parts = comma_parts(list);
    let is_pair = |pair: &[String]| match pair {
        // A Chinese name is whole in one word.
        [family, _] if family.starts_with(|c: char| c > '\u{2e80}') => false,
        [_, given] if is_initials(given) => true,
        // "Lee A.B." is whole, and the initials before it are another's.
        [family, _] if is_initials(family) && family.ends_with('.') => false,
        [family, given] if is_given_first => is_one_word(family) && (is_one_word(given) || given.ends_with('.')),
        [family, given] => is_one_word(family) || is_one_word(given),
        _ => false,
    };
    // "Lee, Ann, V", as Web of Science has it.
    if matches!(&parts[..], [family, given, initial] if is_one_word(family) && !is_initials(given) && is_initials(initial) && initial.is_ascii())
    {
        return vec![parts.join(", ")];
    }
    if parts.chunks(2).all(is_pair) {
        return parts.chunks(2).map(|pair| pair.join(", ")).collect();
    }
    // Some styles invert the first name alone: "Lee, A., B. Chen" and "Lee, Ann, Bo Chen".
    let are_words = parts.iter().all(|part| is_one_word(part));
    let mut names = Vec::<String>::new();
    for (at, part) in parts.into_iter().enumerate() {
        let is_given = is_initials(&part)
            || at == 1 && !are_words && is_one_word(&names[0]) && (is_one_word(&part) || part.ends_with('.'));
        match names.last_mut() {
            Some(family) if is_given && !family.contains([',', '.']) && part.starts_with(char::is_uppercase) => {
                family.extend([", ", &part])
            }
            _ => names.push(part),
        }
    }
    names
}

/// "Al" and "Ben" are also given names, so only the surest particles count when capitalised.
pub fn is_particle(word: &str) -> bool {
    word.len() < 6
        && listed(if word.starts_with(char::is_lowercase) { PARTICLES } else { "Van Von Der De Del Della La Le" }, word)
}

pub fn is_suffix(word: &str) -> bool {
    word.len() < 6
        && SUFFIXES.as_bytes().split(|&byte| byte == b' ').any(|suffix| suffix.eq_ignore_ascii_case(word.as_bytes()))
}

pub fn is_initials(text: &str) -> bool {
    text.split([' ', '.', '-']).all(|part| part.chars().count() <= 2 && !part.contains(char::is_lowercase))
}

/// Whether a line is a list of people, not a title or a sentence.
pub fn looks_like_names(line: &str) -> bool {
    let is_name = |name: &String| {
        let words: Vec<_> = name.split(' ').filter(|word| !listed(PARTICLES, word)).collect();
        (2..=4).contains(&words.len())
            && words.iter().all(|word| word.starts_with(|c: char| c.is_uppercase() || c == '('))
    };
    let names = if line.len() < 2000 && !line.contains(':') {
        authors(line.into(), Style::default(), str::to_owned)
    } else {
        Vec::new()
    };
    !names.is_empty() && names.iter().filter(|name| is_name(name)).count() * 5 >= names.len() * 4
}
