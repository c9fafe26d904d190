//! The words of English, to tell a word that a collection lacks from a typo. `NOTICE` names the list and its licence.

use std::io::Read;
use std::sync::LazyLock;

static TEXT: LazyLock<String> = LazyLock::new(|| {
    let mut text = String::new();
    let mut reader = flate2::read::GzDecoder::new(&include_bytes!("words.txt.gz")[..]);
    reader.read_to_string(&mut text).expect("the list is gzipped UTF-8");
    text
});

/// Those long enough to be corrected, sorted.
pub static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| TEXT.lines().collect());

pub fn is_word(word: &str) -> bool {
    WORDS.binary_search(&word).is_ok()
}
