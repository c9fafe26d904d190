//! Cuts tables into shards, compresses bodies, and seals them all with the hash of their content.

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::format::head::{HEAD, Head};
use crate::format::part::{self, Kind};
use crate::format::table::{self, Directory, Entry};
use crate::format::{Part, bundle};

/// A compiled collection.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Index {
    /// A hash of all its content, as 16 hexadecimal digits.
    pub id: String,
    /// The first is the head.
    pub parts: Vec<Part>,
}

impl Index {
    /// All parts as one string of bytes, for [`Engine::open`](crate::Engine::open).
    pub fn bundle(&self) -> Vec<u8> {
        bundle::pack(&self.parts)
    }
}

/// Sorts entries and cuts them into shards: small ones, until that would make too many files.
pub fn cut(table: Kind, mut entries: Vec<Entry>) -> (Directory, Vec<Vec<Entry>>) {
    let (smallest, most_shards) = match table {
        Kind::Words => (6000, 1400),
        Kind::Pairs => (7000, 1000),
        Kind::Prefixes => (4000, 1000),
        _ => (30_000, 300),
    };
    entries.par_sort_unstable_by(|one, other| one.key.cmp(&other.key));
    let total: usize = entries.iter().map(Entry::size).sum();
    Directory::cut(entries, smallest.max(total / most_shards))
}

/// Compressed parts that still lack their checksums.
#[derive(Default)]
pub struct Unsealed(Vec<Part>);

impl Unsealed {
    /// The parts of one kind, from the sections of each.
    pub fn of<T: Send>(
        kind: Kind,
        bodies: Vec<T>,
        dictionary: &[u8],
        sections: impl Fn(T) -> Vec<Vec<u8>> + Sync,
    ) -> Self {
        let compress =
            |(number, body)| Part { name: kind.name(number), bytes: part::compress(&sections(body), dictionary) };
        Self(bodies.into_par_iter().enumerate().map(compress).collect())
    }

    pub fn of_shards(table: Kind, shards: Vec<Vec<Entry>>) -> Self {
        Self::of(table, shards, &[], |entries| table::write(&entries))
    }

    pub fn of_table(table: Kind, entries: Vec<Entry>) -> (Directory, Self) {
        let (directory, shards) = cut(table, entries);
        (directory, Self::of_shards(table, shards))
    }
}

pub fn seal(head: &Head, kinds: Vec<Unsealed>) -> Index {
    let head = part::compress(&head.write(), &[]);
    let mut parts: Vec<Part> = kinds.into_iter().flat_map(|kind| kind.0).collect();
    let hashes: Vec<_> = parts
        .par_iter()
        .map(|part| Sha256::new().chain_update(&part.name).chain_update(&part.bytes).finalize())
        .collect();
    let hash = hashes.iter().fold(Sha256::new().chain_update(&head), Digest::chain_update).finalize();
    let salt = u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]]);
    parts.par_iter_mut().for_each(|part| part.bytes = part::seal(salt, &part.name, &part.bytes));
    parts.insert(0, Part { name: HEAD.to_string(), bytes: Head::seal(salt, &head) });
    Index { id: hash[..8].iter().map(|byte| format!("{byte:02x}")).collect(), parts }
}
