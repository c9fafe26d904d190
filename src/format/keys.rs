//! How terms are named in the tables. Words hold no space or control character, so no two kinds of key can meet.

use super::bytes::{HASH_START, hash};
use crate::analysis::is_quote;

/// Before a word of an author's name, which is never stemmed.
pub const AUTHOR: &str = "\u{1}";
/// Before a term of a keyword.
pub const KEYWORD: &str = "\u{2}";

/// Two adjacent terms, in the pair table.
pub fn pair(first: &str, second: &str) -> String {
    [first, " ", second].concat()
}

/// How the key of three terms begins, of which the second is a joint: "image-to-text", "sim2real". It is filed behind
/// the pair of the first two, and the third term follows.
pub fn joined(first: &str, joint: &str) -> String {
    [first, " ", if joint == "2" { "to" } else { joint }, "\0 "].concat()
}

/// After a term, for the entry of its forms. It sorts before all else that is attached to the term.
pub const FORMS: &str = "\0!";

/// `length` letters that stand for `hash`.
fn push_hash(key: &mut String, hash: u32, length: u32) {
    key.extend((0..length).map(|at| char::from(b'0' + (hash >> (32 - 6 * (length - at)) & 63) as u8)));
}

/// A whole title. It is filed right behind its first pair (or its only word), in a shard that the query needs anyway.
///
/// With `literal`, the key also stands for those signs of the title that a query would take for syntax.
pub fn title(terms: &[String], literal: Option<&str>) -> String {
    let mut key = match terms {
        [first, second, ..] => pair(first, second),
        _ => terms.concat(),
    };
    key.push('\0');
    let mut sum = terms.iter().fold(HASH_START, |sum, term| hash(hash(sum, term.as_bytes()), b" "));
    if let Some(text) = literal {
        let signs = text.chars().filter(|&c| is_quote(c) || matches!(c, '-' | '|' | '*' | ':'));
        sum = signs.fold(hash(sum, b"!"), |sum, c| hash(sum, &[if is_quote(c) { b'"' } else { c as u8 }]));
    }
    push_hash(&mut key, sum, 4);
    key
}

/// A normalised identifier. Addresses are long and nobody reads them back, so 30 bits of a hash stand for it.
pub fn identifier(identifier: &str) -> String {
    let mut key = String::new();
    push_hash(&mut key, hash(HASH_START, identifier.as_bytes()), 5);
    key
}

/// The papers that have a synonym of the phrase with these terms. It is filed behind the first of them.
pub fn synonyms(first: &str, others: &str) -> String {
    [first, "\0~", others].concat()
}

/// Before the keys of the commonest values, which the name table has a second time to complete a wide prefix with.
pub const COMMON: &str = "\u{1}";

/// A key of the name table has this many bytes of its words, and then a space.
pub const LONGEST_NAME: usize = 60;

/// The list of all words that begin with `prefix`, in the prefix table.
pub fn prefix(prefix: &str) -> String {
    [prefix, "\0"].concat()
}

/// Whether an entry is no term, but is filed behind one, in the same shard.
pub fn is_attached(key: &str) -> bool {
    term_of(key).len() < key.len()
}

/// The term that `key` is, or is attached to.
pub fn term_of(key: &str) -> &str {
    key.bytes().position(|byte| byte == 0).and_then(|end| key.get(..end)).unwrap_or(key)
}

/// A term up to this long that is also a wide prefix has a copy in the prefix table, with all that is attached to it.
/// So the first letters of a word need no shard of the word table.
pub const LONGEST_COPIED: usize = 2;
