//! What ranking by a library must know before it fetches any list: how common each term is, and how central each paper.
//!
//! It is one shard with one entry. The first column is `rarest, bits`, and then the gaps between the terms' sorted
//! hashes of that many bits. The second has each term's number of papers, and the third a byte for each paper.

use super::bytes::{HASH_START, Reader, Write, hash};
use super::table::{Entry, Shard};

/// One in 2 to this power of the terms that are not listed passes for one that is. That costs a needless request.
const SPARE_BITS: u32 = 10;

#[derive(Debug, Default, PartialEq)]
pub struct Lexicon {
    /// A word in fewer papers is not listed. It is 0 for an index without a lexicon.
    pub rarest: u32,
    bits: u32,
    /// Sorted by hash.
    terms: Vec<(u32, u32)>,
    /// For each paper, how many others have it among their stored neighbours.
    pub in_degrees: Vec<u8>,
}

fn short_hash(key: &str, bits: u32) -> u32 {
    // FNV leaves the last byte out of the highest bits.
    hash(HASH_START, key.as_bytes()).wrapping_mul(0x9E37_79B1).checked_shr(32u32.wrapping_sub(bits)).unwrap_or(0)
}

/// `terms` are keys of the word and pair tables, each with its number of papers.
pub fn write(rarest: u32, terms: &[(&str, u32)], in_degrees: Vec<u8>) -> Entry {
    let bits = (terms.len().checked_ilog2().unwrap_or(0) + SPARE_BITS).clamp(24, 32);
    let mut hashed: Vec<_> = terms.iter().map(|&(key, papers)| (short_hash(key, bits), papers)).collect();
    hashed.sort_unstable();
    let (mut gaps, mut counts, mut last) = (Vec::new(), Vec::new(), 0);
    gaps.number(rarest);
    gaps.number(bits);
    for (hash, papers) in hashed {
        gaps.number(hash - std::mem::replace(&mut last, hash));
        counts.number(papers);
    }
    Entry { key: String::new(), columns: [gaps, counts, in_degrees] }
}

impl Lexicon {
    pub fn read(shard: &Shard) -> Option<Self> {
        let entry = shard.find("")?;
        let (mut gaps, mut counts) = (Reader(shard.column(entry, 0)), Reader(shard.column(entry, 1)));
        let (rarest, bits, mut terms, mut hash) = (gaps.number()?, gaps.number()?, Vec::new(), 0u32);
        while let Some(gap) = gaps.number() {
            hash = hash.checked_add(gap)?;
            terms.push((hash, counts.number()?));
        }
        Some(Self { rarest, bits, terms, in_degrees: shard.column(entry, 2).to_vec() })
    }

    /// About how many papers have the term, if it is listed.
    pub fn papers(&self, key: &str) -> Option<u32> {
        let hash = short_hash(key, self.bits);
        let (found, papers) = *self.terms.get(self.terms.partition_point(|term| term.0 < hash))?;
        (found == hash).then_some(papers)
    }
}
