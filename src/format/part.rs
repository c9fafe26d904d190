//! The envelope of every part: its name, checksum and compression.
//!
//! `checksum: u32le, body length, raw DEFLATE`. The checksum starts from the build's salt and covers the part's name,
//! so a part of another build, or a file served under the wrong name, is refused like a truncated one.

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress, inflate_flags};

use super::bytes::{Reader, hash};

/// One file of an index.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Lower-case letters and digits; the file's name in the split layout.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// What a part holds. Its name is the kind's letter and a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Words,
    Pairs,
    Prefixes,
    Positions,
    Ids,
    Records,
    Column,
    Spelling,
    Map,
}

impl Kind {
    pub const ALL: [Self; 9] = [
        Self::Words,
        Self::Pairs,
        Self::Prefixes,
        Self::Positions,
        Self::Ids,
        Self::Records,
        Self::Column,
        Self::Spelling,
        Self::Map,
    ];
    /// The first kinds are sorted tables, whose shards the head lists.
    pub const TABLES: usize = 5;
    const LETTERS: &[u8; 9] = b"wpxoircsm";

    pub fn name(self, number: usize) -> String {
        let mut name = String::from(char::from(Self::LETTERS[self as usize]));
        name.push_str(&(number as u32).to_string());
        name
    }

    /// The kind and number in a part's name.
    pub fn parse(name: &str) -> Option<(Self, usize)> {
        let (letter, digits) = name.as_bytes().split_first()?;
        let kind = Self::ALL[Self::LETTERS.iter().position(|known| known == letter)?];
        let digit =
            |number: usize, digit: &u8| number.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)? as usize);
        Some((kind, digits.iter().try_fold(0, digit)?))
    }
}

/// DEFLATE cannot expand its input by more than this.
const MOST_EXPANSION: usize = 1032;

fn checksum(salt: u32, name: &str, bytes: &[u8]) -> [u8; 4] {
    hash(hash(salt, name.as_bytes()), bytes).to_le_bytes()
}

/// Checks a part and returns its body. `dictionary` is the text that it was compressed after.
pub fn open(salt: u32, name: &str, part: &[u8], dictionary: &[u8]) -> Option<Vec<u8>> {
    let mut reader = Reader(part);
    let expected = reader.array()?;
    // A fuzzer cannot guess checksums or write DEFLATE, and would never reach the readers behind them.
    if cfg!(fuzzing) {
        return Some(reader.0.to_vec());
    }
    if checksum(salt, name, reader.0) != expected {
        return None;
    }
    let length = reader.count().filter(|length| length / MOST_EXPANSION <= part.len())?;
    let mut window = dictionary.to_vec();
    window.resize(dictionary.len().checked_add(length)?, 0);
    let flags = inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
    let (status, _, written) =
        decompress(&mut DecompressorOxide::new(), reader.0, &mut window, dictionary.len(), flags);
    (status == TINFLStatus::Done && written == length).then(|| window[dictionary.len()..].to_vec())
}

/// Puts the checksum before what [`compress`] gave.
pub fn seal(salt: u32, name: &str, compressed: &[u8]) -> Vec<u8> {
    [&checksum(salt, name, compressed), compressed].concat()
}

/// Compresses the sections as one body. Each gets its own DEFLATE block, and so a code that fits its bytes.
#[cfg(feature = "build")]
pub fn compress(sections: &[Vec<u8>], dictionary: &[u8]) -> Vec<u8> {
    use flate2::{Compress, Compression, FlushCompress};

    use super::bytes::Write;

    /// A section shorter than this does not earn back a Huffman table of its own.
    const SHORTEST_BLOCK: usize = 200;
    const INFALLIBLE: &str = "compressing into enough memory cannot fail";

    if cfg!(fuzzing) {
        return sections.concat();
    }
    let length: usize = sections.iter().map(Vec::len).sum();
    let mut out = Vec::with_capacity(length + length / 4 + 256);
    out.count(length);
    // A reused compressor's output depends on what it compressed before, and so on the number of threads.
    let mut compressor = Compress::new(Compression::new(6), false);
    if !dictionary.is_empty() {
        compressor.set_dictionary(dictionary).expect(INFALLIBLE);
    }
    for (at, section) in sections.iter().enumerate() {
        let flush = match sections.get(at + 1) {
            None => FlushCompress::Finish,
            Some(next) if section.len().min(next.len()) >= SHORTEST_BLOCK => FlushCompress::Partial,
            Some(_) => FlushCompress::None,
        };
        compressor.compress_vec(section, &mut out, flush).expect(INFALLIBLE);
    }
    out.shrink_to_fit();
    out
}
