//! The envelope of every part: its checksum, and the compressed blocks in it.
//!
//! A part is `checksum: u32le` and one or more blocks, all but the last behind their length. A block is `body length,
//! raw DEFLATE`. The checksum starts from the collection's salt and the part's place, so a part of another collection,
//! or a file served under the wrong name, is refused like a truncated one.

use super::bytes::{HASH_START, Reader, Write, hash};

/// One file of an index.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// The file's name in the split layout.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Part {
    pub(crate) fn is_of(&self, kind: Kind) -> bool {
        Kind::parse(&self.name).is_some_and(|(own, _)| own == kind)
    }

    /// Whether a search for the collection's own words never needs it.
    pub(crate) fn is_seldom_read(&self) -> bool {
        [Kind::References, Kind::Vocabulary, Kind::Lexicon, Kind::WholeTitles].into_iter().any(|kind| self.is_of(kind))
    }
}

/// What a part holds. Its name is the kind's letter, a number and an extension.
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
    Titles,
    Names,
    Identifiers,
    RealWords,
    References,
    Vocabulary,
    Lexicon,
    WholeTitles,
}

impl Kind {
    pub const ALL: [Self; 17] = [
        Self::Words,
        Self::Pairs,
        Self::Prefixes,
        Self::Positions,
        Self::Ids,
        Self::Records,
        Self::Column,
        Self::Spelling,
        Self::Map,
        Self::Titles,
        Self::Names,
        Self::Identifiers,
        Self::RealWords,
        Self::References,
        Self::Vocabulary,
        Self::Lexicon,
        Self::WholeTitles,
    ];
    const LETTERS: &[u8; Self::ALL.len()] = b"wpxoircsmtnjebvlh";

    pub fn letter(self) -> u8 {
        Self::LETTERS[self as usize]
    }

    pub fn of_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter)
    }

    /// The kind and number with which a part's name begins.
    pub fn parse(name: &str) -> Option<(Self, usize)> {
        let [letter, rest @ ..] = name.as_bytes() else { return None };
        rest.first().filter(|digit| digit.is_ascii_digit())?;
        let mut digits = rest.iter().map_while(|&digit| char::from(digit).to_digit(10));
        let number = digits.try_fold(0usize, |number, digit| number.checked_mul(10)?.checked_add(digit as usize));
        Some((Self::of_letter(*letter)?, number?))
    }
}

/// DEFLATE cannot expand its input by more than this.
const MOST_EXPANSION: usize = 1032;

/// Puts the checksum before a part's content.
pub fn seal(seed: u32, content: &[u8]) -> Vec<u8> {
    [&hash(seed, content).to_le_bytes(), content].concat()
}

/// The content of a part, if its checksum fits.
pub fn unseal(seed: u32, part: &[u8]) -> Option<&[u8]> {
    let (checksum, content) = part.split_first_chunk()?;
    // A fuzzer cannot guess checksums or write DEFLATE, and would never reach the readers behind them.
    (cfg!(fuzzing) || hash(seed, content) == u32::from_le_bytes(*checksum)).then_some(content)
}

/// Stands for the contents of all parts of one kind, in order.
pub fn digest<'a>(contents: impl Iterator<Item = &'a [u8]>) -> u32 {
    contents.fold(HASH_START, hash)
}

/// A part's content, from blocks that [`compress`] gave.
pub fn join(blocks: &[Vec<u8>]) -> Vec<u8> {
    let mut content = Vec::new();
    if let Some((last, others)) = blocks.split_last() {
        others.iter().for_each(|block| content.bytes(block));
        content.extend(last);
    }
    content
}

/// The block numbered `at` in a part's content.
pub fn block(content: &[u8], at: usize, is_last: bool) -> Option<&[u8]> {
    let mut reader = Reader(content);
    for _ in 0..at {
        reader.bytes()?;
    }
    if is_last { Some(reader.0) } else { reader.bytes() }
}

/// The body of a block. `dictionary` is the text that it was compressed after.
pub fn inflate(block: &[u8], dictionary: &[u8]) -> Option<Vec<u8>> {
    if cfg!(fuzzing) {
        return Some(block.to_vec());
    }
    let mut reader = Reader(block);
    let length = reader.count().filter(|length| length / MOST_EXPANSION <= block.len())?;
    super::inflate::inflate(reader.0, dictionary, length)
}

/// Compresses the sections as one body. Each gets its own DEFLATE block, and so a code that fits its bytes.
#[cfg(feature = "build")]
pub fn compress(sections: &[Vec<u8>], dictionary: &[u8]) -> Vec<u8> {
    use flate2::{Compress, Compression, FlushCompress};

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
