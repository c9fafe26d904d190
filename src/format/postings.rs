//! The papers of one term, and how much the term counts for each.
//!
//! Two byte strings, left to DEFLATE's Huffman coder to pack, so that decoding is little more than a byte read. The
//! second has a byte for each posting: `variant << 7 | impact << 2 | in_title << 1 | holds`. The first has the paper numbers: the
//! gaps between them, or, where the list is dense, a zero byte and a bitmap.

use super::DocId;
use super::bytes::{Reader, Write};

/// The largest impact: a term that a paper could not be more about.
pub const FULL_IMPACT: u8 = 31;

/// What one term is to one paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Posting(u8);

impl Posting {
    pub fn new(impact: u8, in_title: bool, matches: bool) -> Self {
        Self(impact << 2 | u8::from(in_title) << 1 | u8::from(matches))
    }

    #[inline(always)]
    pub fn impact(self) -> u8 {
        self.0 >> 2 & FULL_IMPACT
    }

    /// The paper has more or other [forms](super::forms) of the term than the usual one. Of a pair, it has an acronym.
    #[inline(always)]
    pub fn is_variant(self) -> bool {
        self.0 >= 0x80
    }

    pub fn as_variant(self, is_variant: bool) -> Self {
        Self(self.0 | u8::from(is_variant) << 7)
    }

    #[inline(always)]
    pub fn in_title(self) -> bool {
        self.0 & 2 != 0
    }

    /// The paper has the term or another form of it. If not, the term came from the paper's neighbours.
    #[inline(always)]
    pub fn matches(self) -> bool {
        self.0 & 1 != 0
    }
}

/// The two byte strings of postings sorted by paper.
pub fn write(postings: &[(DocId, Posting)]) -> [Vec<u8>; 2] {
    let mut docs = Vec::new();
    let span = postings.last().map_or(0, |&(last, _)| last as usize + 1);
    if postings.len() >= 64 && postings.len() * 3 > span {
        docs.resize(1 + span.div_ceil(8), 0);
        postings.iter().for_each(|&(doc, _)| docs[1 + doc as usize / 8] |= 1 << (doc % 8));
    } else {
        let mut next = 0;
        for &(doc, _) in postings {
            docs.number(doc + 1 - next);
            next = doc + 1;
        }
    }
    [docs, postings.iter().map(|(_, posting)| posting.0).collect()]
}

/// A list as it lies in a shard.
#[derive(Clone, Copy)]
pub struct Postings<'a> {
    pub docs: &'a [u8],
    pub postings: &'a [u8],
}

impl Postings<'_> {
    /// Calls `visit` in the order of the papers. A damaged list ends early or names papers that do not exist.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize, Posting)) {
        let mut reader = Reader(self.docs);
        let is_bitmap = self.docs.first() == Some(&0);
        let (mut next, mut bits) = (0usize, 0u8);
        if is_bitmap {
            reader.byte();
        }
        for &posting in self.postings {
            let doc = if is_bitmap {
                while bits == 0 {
                    let Some(byte) = reader.byte() else { return };
                    (next, bits) = (next + 8, byte);
                }
                let doc = next - 8 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                doc
            } else {
                let Some(mut gap) = reader.byte().map(usize::from) else { return };
                if gap >= 0x80 {
                    let mut rest = reader;
                    gap = gap & 0x7F | rest.count().unwrap_or(0) << 7;
                    reader = rest;
                }
                next = next.wrapping_add(gap);
                next.wrapping_sub(1)
            };
            visit(doc, Posting(posting));
        }
    }
}
