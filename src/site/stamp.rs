//! How papersift knows its own files.
//!
//! A file with a fixed name ends in a hash of the rest of it. So it proves by itself that papersift wrote it and that
//! nobody has edited it, and no separate record can fall out of step when a build is killed.

use sha2::{Digest, Sha256};

use super::NamedBytes;

const DIGITS: usize = 16;

/// 16 hex digits.
pub fn hash<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Sha256::new();
    pieces.into_iter().for_each(|piece| hasher.update(piece));
    hasher.finalize()[..DIGITS / 2].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn is_hash(text: &str) -> bool {
    text.len() == DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The file `name` holding `text`, which for JSON must be an object.
pub fn stamped(name: &str, text: &str) -> NamedBytes {
    let text = if name.ends_with(".json") { text.strip_suffix('}').unwrap_or(text) } else { text };
    (name.to_owned(), format!("{text}{}\n", stamp(name, text.as_bytes())).into_bytes())
}

/// What precedes the stamp in the file `name`, if the stamp fits it.
pub fn content<'a>(name: &str, file: &'a [u8]) -> Option<&'a [u8]> {
    let file = file.trim_ascii_end();
    let (text, found) = file.split_at(file.len().checked_sub(stamp(name, b"").len())?);
    (found == stamp(name, text).as_bytes()).then_some(text)
}

/// Whether a page has a stamp anywhere, as one does that papersift wrote and someone has edited.
pub fn is_marked(page: &str) -> bool {
    page.split("<!--")
        .skip(1)
        .filter_map(|rest| rest.trim_start().strip_prefix("papersift ")?.get(..DIGITS))
        .any(is_hash)
}

fn stamp(name: &str, text: &[u8]) -> String {
    // Git on Windows changes line endings, which is not an edit.
    // A path is hashed too, or the files of another site in that folder would pass for this one's.
    let path = name.contains('/').then_some(name.as_bytes());
    let hash = hash(path.into_iter().chain(text.split(|&byte| byte == b'\r')));
    match name.rsplit('.').next() {
        Some("json") => format!(",\"papersift\":\"{hash}\"}}"),
        Some("html" | "htm" | "xml") => format!("<!--papersift {hash}-->"),
        Some("css") => format!("/*papersift {hash}*/"),
        _ => format!("//papersift {hash}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_survives_new_line_endings_but_no_edit() {
        let file = String::from_utf8(stamped("a.html", "<p>one\n<p>two\n").1).unwrap();
        assert!(content("a.html", file.replace('\n', "\r\n").as_bytes()).is_some());
        assert!(content("a.html", file.replace("two", "too").as_bytes()).is_none());
        assert!(content("a.html", b"").is_none());
    }
}
