//! E-mail addresses, phone numbers and local paths in text.

use crate::input::words::pattern;
use regex::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;

static EMAIL: LazyLock<Regex> = LazyLock::new(|| {
    // The ending has one case, which tells it from "pass@1.We".
    Regex::new(r"[<(]?(?:mailto:)?(?:[\w.%+'-]+|\{[\w., -]+\})@(?:[\w-]+\.)+(?:\p{Ll}{2,}|\p{Lu}{2,})\b[>)]?").unwrap()
});
static LOCAL_PATH: LazyLock<Regex> = LazyLock::new(|| {
    let roots = "home|Users|root|tmp|var|mnt|Volumes|private|scratch|opt|srv";
    let starts = format!(r"(?i:file:/|internal-pdf:|zotero:/)|[A-Za-z]\\?:(?:\\|/\w)|~/\w|\\\\\w+\\|/(?:{roots})/");
    Regex::new(&format!(r#"(?:^|[\s;("'=]|(?:^|[^/]):)(?:{starts})"#)).unwrap()
});

pub fn has_email(text: &str) -> bool {
    text.contains('@') && EMAIL.is_match(text)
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
    if text.contains('@') { EMAIL.replace_all(text, "") } else { text.into() }
}
