//! All titles, apart from their records, so that a page can show them before the records arrive.
//!
//! Titles share words but few phrases, so they are coded by word, which is a quarter smaller than DEFLATE alone. Block 0
//! has the words that recur, commonest first. Each further block has [`PER_BLOCK`] titles: its other words, the second
//! bytes of all codes, and their first bytes.

use super::bytes::{Reader, Write};

pub const PER_BLOCK: usize = 768;

/// The codes that end a title: one from the input, and a derived one.
pub const END: [u16; 2] = [0, 1];
/// The block's next own word.
pub const LITERAL: u16 = 2;
/// Codes from here on number the words of block 0.
pub const FIRST_WORD: u16 = 3;
/// Codes below this take one byte.
const SHORT: u16 = 128;
pub const MOST_WORDS: usize = ((256 - SHORT) * 256 - FIRST_WORD) as usize;

pub fn write(words: &[&str], codes: &[u16]) -> Vec<Vec<u8>> {
    let (mut texts, mut seconds) = (Vec::new(), Vec::new());
    texts.texts(words);
    seconds.bytes(&codes.iter().filter(|&&code| code >= SHORT).map(|&code| code as u8).collect::<Vec<_>>());
    let firsts = codes.iter().map(|&code| if code < SHORT { code } else { SHORT + code / 256 } as u8);
    vec![texts, seconds, firsts.collect()]
}

pub struct Titles {
    words: Vec<String>,
    /// The codes' second bytes behind their length, and the first bytes.
    codes: Vec<u8>,
}

impl Titles {
    pub fn read(body: &[u8]) -> Option<Self> {
        let mut reader = Reader(body);
        Some(Self { words: reader.texts()?, codes: reader.0.to_vec() })
    }

    /// The block's title numbered `at`, and whether it is derived.
    pub fn title(&self, common: &Self, mut at: usize) -> Option<(String, bool)> {
        let mut firsts = Reader(&self.codes);
        let (mut seconds, mut own, mut title) = (Reader(firsts.bytes()?), self.words.iter(), String::new());
        loop {
            let first = u16::from(firsts.byte()?);
            let code = if first < SHORT { first } else { (first - SHORT) * 256 + u16::from(seconds.byte()?) };
            let word = match code {
                LITERAL => own.next()?,
                FIRST_WORD.. => common.words.get(usize::from(code - FIRST_WORD))?,
                _ if at == 0 => return Some((title, code == END[1])),
                _ => {
                    at -= 1;
                    continue;
                }
            };
            if at == 0 {
                title.push_str(word);
            }
        }
    }
}
