//! One name, parsed once for both its uses: as a reader sees it, and in CSL's parts.

use super::{bare, is_initials, is_particle, is_suffix};
use crate::input::values::contacts;
use crate::input::values::lists::{items, text};
use crate::input::words::pattern;
use crate::paper::NameParts;
use serde_json::Value;

/// CSL's parts in the order in which they are spoken, each with what other formats call it.
pub const PARTS: [&str; 6] = [
    "given given_name first firstName first_name firstname forename forenames ForeName givenName given-names",
    "middle middle_name",
    "dropping-particle",
    "non-dropping-particle",
    "family family_name last lastName last_name lastname surname LastName keyname familyName family-names",
    "suffix Suffix",
];

pub enum Name {
    /// An organisation, or a name whose commas make no sense.
    Literal(String),
    /// A name without commas, and its suffix. Where its family name begins is a guess, which only citations need.
    Unmarked(String, String),
    /// In the order of [`PARTS`]. A particle stays with the family name unless the input parts them.
    Parts([String; 6]),
}

impl Name {
    /// A name that is given in its parts, or else as a text.
    pub fn of(item: &Value, is_bibtex: bool) -> Self {
        let part = |keys: &str| keys.split(' ').find_map(|key| item.get(key)).cloned().map(text).unwrap_or_default();
        match PARTS.map(part) {
            parts if !parts[4].is_empty() => Self::Parts(parts),
            _ if item.get("literal").or(item.get("CollectiveName")).or(item.get("collectiveName")).is_some() => {
                Self::Literal(text(item.clone()))
            }
            _ => Self::parse(&text(item.clone()), is_bibtex),
        }
    }

    pub fn parse(whole: &str, is_bibtex: bool) -> Self {
        let name = bare(whole);
        let name = name.trim_matches([',', ' ']);
        if is_braced(whole.trim()) {
            return Self::Literal(name.into());
        } else if !name.contains(',') {
            return Self::Unmarked(name.into(), String::new());
        }
        match items(name, &[',']).iter().map(String::as_str).collect::<Vec<_>>()[..] {
            _ if name.split(' ').count() > 3 && (name.contains('(') || is_body(name)) => Self::Literal(name.into()),
            [name] => Self::Unmarked(name.into(), String::new()),
            [name, suffix] if is_suffix(suffix) => Self::Unmarked(name.into(), suffix.into()),
            [family, given] => match given.rsplit_once(' ').filter(|(_, last)| is_suffix(last)) {
                Some((given, suffix)) => Self::person(given, family, suffix),
                None => Self::person(given, family, ""),
            },
            [family, given, suffix] if is_suffix(suffix) => Self::person(given, family, suffix),
            [family, given, initial] if is_initials(initial) && !is_suffix(given) => {
                Self::person(&format!("{given} {initial}"), family, "")
            }
            [family, suffix, given] if is_bibtex || is_suffix(suffix) => Self::person(given, family, suffix),
            _ => Self::Literal(name.into()),
        }
    }

    fn person(given: &str, family: &str, suffix: &str) -> Self {
        Self::Parts([given, "", "", "", family, suffix].map(String::from))
    }

    /// With the given name first, if the input shows which that is.
    pub fn spoken(self) -> String {
        match self {
            Self::Literal(name) => name,
            Self::Unmarked(name, suffix) => {
                if suffix.is_empty() {
                    name
                } else {
                    format!("{name} {suffix}")
                }
            }
            Self::Parts(parts) => {
                Vec::from_iter(parts.iter().map(String::as_str).filter(|part| !part.is_empty())).join(" ")
            }
        }
    }

    /// `plain` turns markup into plain text.
    pub fn to_csl(&self, is_bibtex: bool, plain: &impl Fn(&str) -> String) -> Option<NameParts> {
        let part = |words: &str| {
            let words = plain(&contacts::without_emails(words.trim()));
            if words.contains(char::is_alphanumeric) { words } else { String::new() }
        };
        let parts = match self {
            Self::Unmarked(name, suffix) => return guess(name, suffix, is_bibtex).to_csl(is_bibtex, plain),
            Self::Literal(name) => NameParts { literal: part(name), ..NameParts::default() },
            Self::Parts([given, middle, dropping, non_dropping, family, suffix]) => NameParts {
                family: part(family),
                given: part(&format!("{given} {middle}")),
                dropping_particle: part(dropping),
                non_dropping_particle: part(non_dropping),
                suffix: part(suffix),
                literal: String::new(),
            },
        };
        (parts != NameParts::default()).then_some(parts)
    }
}

/// Whether braces hold the whole name together, which is BibTeX's mark of an organisation.
pub fn is_braced(name: &str) -> bool {
    name.starts_with('{') && name.ends_with('}') && items(name, &[' ', ',']).len() == 1
}

pub fn is_body(name: &str) -> bool {
    pattern!(
        r"(?i-u)\b(?:consortium|collaboration|collaborators|investigators|group|team|committee|commission|task force|society|association|organi[sz]ation|institut\w*|univ(?:ersi\w*)?|council|network|foundation|agency|ministry|department|cent(?:er|re)s?)\b"
    )
    .is_match(name)
}

/// The parts of a name without commas.
fn guess(name: &str, suffix: &str, is_bibtex: bool) -> Name {
    let mut words = items(&pattern!(r"([^\\])~").replace_all(name, "$1 "), &[' ']);
    let own_suffix = if words.len() > 2 { words.pop_if(|last| is_suffix(last)) } else { None };
    let last = match words.len() {
        0 | 1 if is_initials(suffix) && !suffix.is_empty() => return Name::person(suffix, name, ""),
        0 | 1 if !suffix.is_empty() => return Name::person("", name, suffix),
        count if count < 2 || is_body(name) => return Name::Literal(format!("{name} {suffix}")),
        count => count - 1,
    };
    let suffix = own_suffix.as_deref().unwrap_or(suffix);
    // "Adler D.G.", as PubMed and Embase have it.
    let initials = words.iter().rev().take_while(|word| is_initials(word) && word.contains(char::is_uppercase)).count();
    if !is_bibtex && initials > 0 && initials <= last {
        let (family, given) = words.split_at(words.len() - initials);
        return Name::person(&given.join(" "), &family.join(" "), suffix);
    }
    // BibTeX knows a particle by its small letter alone.
    let starts_family = |word: &String| word.starts_with(char::is_lowercase) || !is_bibtex && is_particle(word);
    let first = usize::from(!words[0].starts_with(char::is_lowercase) || !is_particle(&words[0]));
    let start = (first..last).find(|&at| starts_family(&words[at])).unwrap_or(last);
    Name::person(&words[..start].join(" "), &words[start..].join(" "), suffix)
}
