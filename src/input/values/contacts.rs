//! E-mail addresses and local paths in text.

use regex::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;

static EMAIL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[<(]?(?:mailto:)?(?:[\w.%+'-]+|\{[\w., -]+\})@(?:[\w-]+\.)+\p{Alphabetic}{2,}[>)]?").unwrap()
});
static LOCAL_PATH: LazyLock<Regex> = LazyLock::new(|| {
    let roots = "home|Users|root|tmp|var|mnt|Volumes|private|scratch|opt|srv";
    let starts = format!(r"(?i:file:/|internal-pdf:|zotero:/)|[A-Za-z]\\?:(?:\\|/\w)|~/\w|\\\\\w+\\|/(?:{roots})/");
    Regex::new(&format!(r#"(?:^|[\s;("'=]|(?:^|[^/]):)(?:{starts})"#)).unwrap()
});

pub fn has_email(text: &str) -> bool {
    text.contains('@') && EMAIL.is_match(text)
}

pub fn is_local_path(text: &str) -> bool {
    text.contains(['/', '\\']) && !text.starts_with("http") && LOCAL_PATH.is_match(text)
}

/// Whether a value holds an e-mail address or a local path.
pub fn is_private(text: &str) -> bool {
    has_email(text) || is_local_path(text)
}

pub fn without_emails(text: &str) -> Cow<'_, str> {
    if text.contains('@') { EMAIL.replace_all(text, "") } else { text.into() }
}
