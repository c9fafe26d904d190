//! Cuts tables into shards, compresses blocks, packs them into parts, and seals those.

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::error::Error;
use crate::format::bytes::{HASH_START, hash};
use crate::format::head::{HEAD, Head, Layout};
use crate::format::part::{self, Kind};
use crate::format::table::{self, Directory, Entry};
use crate::format::{Part, bundle};

/// Below this, fetching the whole index costs at most as much time as the further round trips of a split one.
const SMALL_BYTES: usize = 250_000;

/// A compiled collection.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Index {
    /// A hash of all its content, as 16 hexadecimal digits.
    pub id: String,
    /// The first is the head.
    pub parts: Vec<Part>,
    /// The language whose stemmer it needs, unless that is English.
    pub(crate) stemmer: Option<String>,
}

impl Index {
    /// All parts as one string of bytes, for [`Engine::open`](crate::Engine::open).
    pub fn bundle(&self) -> Vec<u8> {
        bundle::pack(&self.parts)
    }

    /// Whether a visitor is better off fetching all that searching needs at once.
    pub(crate) fn is_small(&self) -> bool {
        self.parts.iter().filter(|part| !part.is_seldom_read()).map(|part| part.bytes.len()).sum::<usize>()
            < SMALL_BYTES
    }
}

/// `size` with its three highest bits only. A size that follows the collection's must not follow each edit.
pub fn rounded(size: usize) -> usize {
    let dropped = size.checked_ilog2().unwrap_or(0).saturating_sub(2);
    size >> dropped << dropped
}

/// Sorts entries and cuts them into shards: small ones, until that would make too many files.
pub fn cut(table: Kind, mut entries: Vec<Entry>) -> (Directory, Vec<Vec<Entry>>) {
    let (smallest, most_shards) = match table {
        Kind::Words => (7700, 1100),
        Kind::Pairs => (8000, 800),
        Kind::Prefixes => (24000, 1000),
        Kind::Names => (16_000, 600),
        Kind::Vocabulary => (12_000, 400),
        Kind::Identifiers | Kind::RealWords | Kind::WholeTitles => (24_000, 100),
        _ => (16_000, 300),
    };
    entries.par_sort_by(|one, other| one.key.cmp(&other.key));
    let total: usize = entries.iter().map(Entry::size).sum();
    Directory::cut(entries, smallest.max(rounded(total / most_shards)))
}

/// The compressed blocks of one kind.
pub struct Blocks {
    kind: Kind,
    layout: Layout,
    blocks: Vec<Vec<u8>>,
}

impl Blocks {
    /// From the sections of each block.
    pub fn of(kind: Kind, bodies: Vec<Vec<Vec<u8>>>, dictionary: &[u8]) -> Self {
        let blocks: Vec<_> = bodies.into_par_iter().map(|sections| part::compress(&sections, dictionary)).collect();
        Self { kind, layout: Layout::of_blocks(blocks.len()), blocks }
    }

    pub fn of_shards(table: Kind, (directory, shards): (Directory, Vec<Vec<Entry>>)) -> Self {
        let blocks = shards.into_par_iter().map(|entries| part::compress(&table::write(&entries), &[])).collect();
        Self { kind: table, layout: Layout::of_table(directory), blocks }
    }

    pub fn of_table(table: Kind, entries: Vec<Entry>) -> Self {
        if entries.is_empty() { Self::of(table, Vec::new(), &[]) } else { Self::of_shards(table, cut(table, entries)) }
    }

    fn bytes(&self) -> usize {
        self.blocks.iter().map(Vec::len).sum()
    }
}

/// About how many blocks of a kind a visit reads.
fn reads_per_visit(kind: Kind) -> f64 {
    match kind {
        Kind::Records => 40.0,
        Kind::Words | Kind::Prefixes => 12.0,
        Kind::Pairs | Kind::Names => 4.0,
        _ => 0.5,
    }
}

/// Puts more blocks into a part until there are at most `most` parts: each time where that saves the most files for
/// what it adds to a visit. The blocks stay as they are, and so do the answers.
fn pack(kinds: &mut [Blocks], most: usize) -> Result<(), Error> {
    let cost = |kind: &Blocks| reads_per_visit(kind.kind) * kind.bytes() as f64 / kind.blocks.len().max(1) as f64;
    let costs: Vec<f64> = kinds.iter().map(cost).collect();
    while kinds.iter().map(|kind| kind.layout.parts()).sum::<usize>() > most {
        let gain = |(kind, cost): &(&mut Blocks, &f64)| {
            let per_part = kind.layout.per_part as f64;
            kind.blocks.len() as f64 / (per_part * (per_part + 1.0)) / **cost
        };
        let packable = kinds.iter_mut().zip(&costs).filter(|(kind, _)| kind.layout.parts() > 1);
        let Some((best, _)) = packable.max_by(|one, other| gain(one).total_cmp(&gain(other))) else {
            return Err(Error::Invalid(format!("the index does not fit into {most} parts besides its head")));
        };
        best.layout.per_part += 1;
    }
    Ok(())
}

/// Completes `head` with the layouts and the salt, and makes the parts.
pub fn seal(mut head: Head, mut kinds: Vec<Blocks>, most_parts: Option<usize>) -> Result<Index, Error> {
    pack(&mut kinds, most_parts.unwrap_or(usize::MAX))?;
    let mut contents: Vec<(Kind, usize, Vec<u8>)> = Vec::new();
    for mut kind in kinds {
        kind.layout.part_size = kind.bytes() / kind.layout.parts().max(1);
        let parts = kind.blocks.chunks(kind.layout.per_part).enumerate();
        let first = contents.len();
        contents.extend(parts.map(|(number, blocks)| (kind.kind, number, part::join(blocks))));
        kind.layout.digest = Some(part::digest(contents[first..].iter().map(|(.., content)| &content[..])));
        head.layouts[kind.kind as usize] = kind.layout;
    }
    let compressed = part::compress(&head.write(), &[]);
    let hashes: Vec<_> = contents.par_iter().map(|(.., content)| Sha256::digest(content)).collect();
    let digest = hashes.iter().fold(Sha256::new().chain_update(&compressed), Digest::chain_update).finalize();
    // A salt that followed every edit would change every file. The dictionary tells collections apart and survives an
    // edit, but a small collection has hardly any, and little to upload.
    let is_small = contents.iter().map(|(.., content)| content.len()).sum::<usize>() < SMALL_BYTES;
    head.salt = hash(HASH_START, if is_small { &digest } else { &head.dictionary });
    let seal = |(kind, number, content): (Kind, usize, Vec<u8>)| Part {
        name: head.part_name(kind, number),
        bytes: part::seal(head.seed(kind, number), &content),
    };
    let mut parts: Vec<Part> = contents.into_par_iter().map(seal).collect();
    parts.insert(0, Part { name: HEAD.to_string(), bytes: Head::seal(head.salt, &compressed) });
    let stemmer = (head.analyser.stemming && !head.analyser.is_english()).then(|| head.analyser.language.clone());
    Ok(Index { id: digest[..8].iter().map(|byte| format!("{byte:02x}")).collect(), parts, stemmer })
}
