//! Personal names in their parts, as CSL has them. A particle stays with the family name unless the input parts them.

use super::lists::{items, text};
use super::names::{self, Style, is_initials, is_particle, is_suffix};
use crate::input::words::pattern;
use serde_json::{Map, Value, json};

/// CSL's parts, and what other formats call them.
const PARTS: [(&str, &str); 5] = [
    ("family", "family last lastName last_name lastname surname LastName keyname familyName family-names"),
    ("given", "given first firstName first_name firstname forename forenames ForeName givenName given-names"),
    ("dropping-particle", "dropping-particle"),
    ("non-dropping-particle", "non-dropping-particle"),
    ("suffix", "suffix Suffix"),
];

/// The names in a list. One that was cut short ends in the literal "others". `plain` turns markup into plain text.
pub fn of(list: Value, style: Style, is_bibtex: bool, plain: impl Fn(&str) -> String) -> Vec<Value> {
    let last = text(list.as_array().and_then(|all| all.last()).unwrap_or(&list).clone());
    let is_cut = pattern!(r"(?:^|\band )others$|\bet\.? al\.?$").is_match(last.trim());
    let name = |item: Value| {
        let member = |keys: &str| keys.split(' ').find_map(|key| item.get(key)).cloned().map(text).unwrap_or_default();
        let mut parts = PARTS.map(|(part, keys)| (part, member(keys))).to_vec();
        parts[1].1.extend([" ", &member("middle middle_name")]);
        if parts[0].1.is_empty() {
            let whole = text(item.clone());
            let is_literal = item.get("literal").or(item.get("CollectiveName")).is_some();
            parts = if is_literal { vec![("literal", whole)] } else { split(&whole, is_bibtex) };
        }
        let parts =
            parts.into_iter().map(|(part, words)| (part, plain(&super::contacts::without_emails(words.trim()))));
        let name: Map<_, _> = parts
            .filter(|(_, words)| words.contains(char::is_alphanumeric))
            .map(|(part, words)| (part.into(), words.into()))
            .collect();
        (!name.is_empty()).then_some(Value::Object(name))
    };
    let all = names::listed_in(list, style).into_iter().filter(|item| !item.as_str().is_some_and(names::is_editor));
    all.filter_map(name).chain(is_cut.then(|| json!({"literal": "others"}))).collect()
}

/// Whether braces hold the whole name together, which is BibTeX's mark of an organisation.
pub fn is_braced(name: &str) -> bool {
    name.starts_with('{') && name.ends_with('}') && items(name, &[' ', ',']).len() == 1
}

fn split(whole: &str, is_bibtex: bool) -> Vec<(&'static str, String)> {
    let whole = whole.trim();
    let is_braced = is_braced(whole);
    let name = if is_braced { whole.to_owned() } else { names::bare(whole) };
    let name = name.trim_matches([',', ' ']);
    let bodies = pattern!(
        r"(?i)\b(?:consortium|collaboration|collaborators|investigators|group|team|committee|society|association|organi[sz]ation|institute|university|council|network|foundation|agency|ministry|department|cent(?:er|re)s?)\b"
    );
    let literal = || vec![("literal", name.to_owned())];
    let person = |family: &str, given: &str, suffix: &str| {
        vec![("family", family.to_owned()), ("given", given.to_owned()), ("suffix", suffix.to_owned())]
    };
    let parts = items(name, &[',']);
    match parts.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        _ if is_braced || bodies.is_match(name) && (parts.len() == 1 || name.split(' ').count() > 3) => literal(),
        [name] => {
            unmarked(name, is_bibtex).map_or_else(literal, |[family, given, suffix]| person(&family, &given, &suffix))
        }
        [name, suffix] if is_suffix(suffix) && !is_initials(suffix) => unmarked(name, is_bibtex)
            .map_or_else(|| person(name, "", suffix), |[family, given, _]| person(&family, &given, suffix)),
        [family, given] => match given.rsplit_once(' ').filter(|(_, last)| is_suffix(last)) {
            Some((given, suffix)) => person(family, given, suffix),
            None => person(family, given, ""),
        },
        [family, given, suffix] if is_suffix(suffix) => person(family, given, suffix),
        [family, suffix, given] if is_bibtex || is_suffix(suffix) => person(family, given, suffix),
        _ => literal(),
    }
}

/// The family name, given name and suffix in a name without commas. `None` for a single word.
fn unmarked(name: &str, is_bibtex: bool) -> Option<[String; 3]> {
    let mut words = items(&pattern!(r"([^\\])~").replace_all(name, "$1 "), &[' ']);
    let suffix = if words.len() > 2 { words.pop_if(|last| is_suffix(last)) } else { None }.unwrap_or_default();
    let last = words.len().checked_sub(1).filter(|&last| last > 0)?;
    let is_short = |word: &String| is_initials(word) && word.contains(char::is_uppercase);
    // "Adler D.G.", as PubMed and Embase have it.
    let initials = words.iter().rev().take_while(|word| is_short(word)).count();
    if !is_bibtex && initials > 0 && initials <= last {
        let (family, given) = words.split_at(words.len() - initials);
        return Some([family.join(" "), given.join(" "), suffix]);
    }
    // BibTeX knows a particle by its small letter alone.
    let starts_family = |word: &String| word.starts_with(char::is_lowercase) || !is_bibtex && is_particle(word);
    let first = usize::from(!words[0].starts_with(char::is_lowercase) || !is_particle(&words[0]));
    let start = (first..last).find(|&at| starts_family(&words[at])).unwrap_or(last);
    Some([words[start..].join(" "), words[..start].join(" "), suffix])
}
