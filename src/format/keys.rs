//! How terms are named in the tables. Words hold no space or control character, so no two kinds of key can meet.

use super::bytes::{HASH_START, hash};

/// Before a word of an author's name, which is never stemmed.
pub const AUTHOR: &str = "\u{1}";
/// Before a term of a keyword.
pub const KEYWORD: &str = "\u{2}";

/// Two adjacent terms, in the pair table.
pub fn pair(first: &str, second: &str) -> String {
    [first, " ", second].concat()
}

/// A whole title. It is filed right behind its first pair (or its only word), in a shard that the query needs anyway.
pub fn title(terms: &[&str]) -> String {
    let mut key = match terms {
        [first, second, ..] => pair(first, second),
        _ => terms.concat(),
    };
    key.push('\0');
    let hash = terms.iter().fold(HASH_START, |sum, term| hash(hash(sum, term.as_bytes()), b" "));
    key.extend([8, 14, 20, 26].map(|shift| char::from(b'0' + (hash >> shift & 63) as u8)));
    key
}

pub fn is_title(key: &str) -> bool {
    key.bytes().any(|byte| byte == 0)
}
