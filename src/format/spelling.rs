//! The collection's words, for correcting a word that it lacks.
//!
//! Sorted and front-coded, in two sections: `size of the first`, then `(bytes shared, bytes added, commonness)` for each
//! word, then the added bytes. Most typos are of common words, so the rare ones are a second part.

use super::bytes::{Reader, Write, shared_prefix};

/// The common words, then the rare ones.
pub const TIERS: usize = 2;

/// Sorted words, each with the base-2 logarithm of how many papers hold it.
pub fn write(words: &[(&str, u8)]) -> Vec<Vec<u8>> {
    let (mut shapes, mut letters, mut previous) = (Vec::new(), Vec::new(), "");
    for &(word, commonness) in words {
        let shared = shared_prefix(previous, word);
        shapes.extend([shared as u8, (word.len() - shared) as u8, commonness]);
        letters.extend_from_slice(&word.as_bytes()[shared..]);
        previous = word;
    }
    let mut first = Vec::new();
    first.bytes(&shapes);
    vec![first, letters]
}

pub struct Spelling {
    shapes: Vec<u8>,
    letters: String,
}

impl Spelling {
    pub fn read(body: &[u8]) -> Option<Self> {
        let mut reader = Reader(body);
        Some(Self { shapes: reader.bytes()?.to_vec(), letters: str::from_utf8(reader.0).ok()?.to_string() })
    }

    /// Each word as the bytes that it shares with the one before, the text that follows them, and its commonness.
    pub fn words(&self) -> impl Iterator<Item = (usize, &str, u8)> {
        let mut rest = self.letters.as_str();
        self.shapes.as_chunks().0.iter().map_while(move |&[shared, added, commonness]| {
            let (added, after) = rest.split_at_checked(added.into())?;
            rest = after;
            Some((shared.into(), added, commonness))
        })
    }
}
