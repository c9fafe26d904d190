//! Contact details and local paths in text.

use crate::input::words::pattern;
use regex::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;

static EMAIL: LazyLock<Regex> = LazyLock::new(|| {
    // The ending has one case, which tells it from "pass@1.We".
    Regex::new(r"[<(]?(?:mailto:)?(?:[\w.%+'-]+|\{[\w., -]+\})(?:@| ?[\[(]at[\])] ?)(?:[\w-]+\.)+(?:\p{Ll}{2,}|\p{Lu}{2,})\b[>)]?").unwrap()
});
static LOCAL_PATH: LazyLock<Regex> = LazyLock::new(|| {
    let roots = "home|Users|root|tmp|var|mnt|Volumes|private|scratch|opt|srv";
    let starts = format!(r"(?i:file:/|internal-pdf:|zotero:/)|[A-Za-z]\\?:(?:\\|/\w)|~/\w|\\\\\w+\\|/(?:{roots})/");
    Regex::new(&format!(r#"(?:^|[\s;("'=]|(?:^|[^/]):)(?:{starts})"#)).unwrap()
});
/// A street, or a postcode between commas.
static POSTAL: LazyLock<Regex> = LazyLock::new(|| {
    let streets = r"(?i:\b[0-9]+ .*\b(?:street|st|road|rd|avenue|ave|drive|way|lane|blvd)\b|p\.? ?o\.? box)";
    Regex::new(&format!(r",[^,]*\b[0-9]{{4,6}}\b|\b[A-Z]{{1,2}}[0-9][A-Z0-9]? [0-9][A-Z]{{2}}\b|{streets}")).unwrap()
});

pub fn has_postal_address(text: &str) -> bool {
    POSTAL.is_match(text)
}

fn may_have_email(text: &str) -> bool {
    text.contains('@') || text.contains("[at]") || text.contains("(at)")
}

pub fn has_email(text: &str) -> bool {
    may_have_email(text) && EMAIL.is_match(text)
}

/// An international number, one in the North American layout, or any after a word for it.
pub fn has_phone(text: &str) -> bool {
    let layouts = pattern!(
        r"(?x)(?:^|[\ ,;:(]) (?: \+[0-9]{1,3} [\ .-]? \(? [0-9] (?:[\ ()-]{0,2}[0-9]){6,} | \(?[0-9]{3}\)? [\ .-] [0-9]{3} [.-] [0-9]{4} (?-u:\b)
            | (?i-u:tel|phone|telephone|mobile|fax|whatsapp) \.? :? \ ? \(? [0-9] (?:[\ ()/.-]{0,2}[0-9]){6,} )"
    );
    layouts.is_match(text)
}

pub fn has_contact(text: &str) -> bool {
    has_email(text) || has_phone(text)
}

pub fn is_local_path(text: &str) -> bool {
    text.contains(['/', '\\']) && !text.starts_with("http") && LOCAL_PATH.is_match(text)
}

/// Whether a value holds a way to contact someone, or a local path.
pub fn is_private(text: &str) -> bool {
    has_contact(text) || is_local_path(text)
}

pub fn without_emails(text: &str) -> Cow<'_, str> {
    if may_have_email(text) { EMAIL.replace_all(text, "") } else { text.into() }
}
