//! A sorted table from keys to three byte strings each, cut into shards by key range.
//!
//! A shard stores like with like, since that compresses best: `count, sizes of the next four sections`, the entries'
//! lengths, their front-coded keys, and then all first, all second and all third columns.

use std::ops::Range;

use super::bytes::{Reader, Write, shared_prefix};

pub const COLUMNS: usize = 3;
const MOST_SHARDS_OF_A_PREFIX: usize = 3;

/// An entry on its way into a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub key: String,
    pub columns: [Vec<u8>; COLUMNS],
}

impl Entry {
    pub fn size(&self) -> usize {
        self.key.len() + self.columns.iter().map(Vec::len).sum::<usize>()
    }
}

/// The first number below `count` that is not `before`, where all that are come first.
fn partition(count: usize, before: &dyn Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low.midpoint(high);
        if before(middle) { low = middle + 1 } else { high = middle }
    }
    low
}

/// Where each shard but the first begins.
#[derive(Debug, Default, PartialEq)]
pub struct Directory(Vec<String>);

impl Directory {
    /// Cuts sorted entries into shards of up to `target` bytes. A larger entry has a shard to itself, so that its
    /// neighbours do not pay for it.
    ///
    /// A shard that is half full ends where two keys share least. So a prefix spans few shards, and an entry that grows
    /// moves no cut but the nearest.
    pub fn cut(entries: Vec<Entry>, target: usize) -> (Self, Vec<Vec<Entry>>) {
        let (mut starts, mut shards, mut rest) = (Vec::new(), Vec::new(), entries.into_iter());
        while let Some((count, shared)) = first_cut(rest.as_slice(), target) {
            shards.push(rest.by_ref().take(count).collect());
            let key = &rest.as_slice()[0].key;
            starts.push(key[..key.ceil_char_boundary(shared + 1)].to_string());
        }
        shards.push(rest.collect());
        (Self(starts), shards)
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        out.count(self.0.len());
        let mut previous = "";
        for start in &self.0 {
            out.text_after(previous, start);
            previous = start;
        }
    }

    pub fn read(reader: &mut Reader) -> Option<Self> {
        let mut starts: Vec<String> = Vec::new();
        for _ in 0..reader.number()? {
            starts.push(reader.text_after(starts.last().map_or("", String::as_str))?);
        }
        Some(Self(starts))
    }

    pub fn shards(&self) -> usize {
        self.0.len() + 1
    }

    pub fn shard_of(&self, key: &str) -> usize {
        partition(self.0.len(), &|at| self.0[at].as_str() <= key)
    }

    /// The key with which a shard begins, unless it is the first.
    pub fn start(&self, shard: usize) -> Option<&str> {
        self.0.get(shard.wrapping_sub(1)).map(String::as_str)
    }

    /// The shards that can hold a key that begins with `prefix`.
    pub fn shards_of(&self, prefix: &str) -> Range<usize> {
        let last = partition(self.0.len(), &|at| self.0[at].as_str() < prefix || self.0[at].starts_with(prefix));
        self.shard_of(prefix)..last + 1
    }

    /// Whether the keys that begin with `prefix` fill too many shards to fetch for one keystroke.
    pub fn is_wide(&self, prefix: &str) -> bool {
        self.shards_of(prefix).len() > MOST_SHARDS_OF_A_PREFIX
    }

    /// All wide prefixes. Each is the beginning of some shard's start, since a shard starts among its keys.
    pub fn wide_prefixes(&self) -> Vec<&str> {
        let beginnings = self.0.iter().flat_map(|start| (1..=start.len()).filter_map(|end| start.get(..end)));
        let mut wide: Vec<&str> = beginnings.filter(|prefix| self.is_wide(prefix)).collect();
        wide.sort_unstable();
        wide.dedup();
        wide
    }
}

/// How many entries the first shard takes, and how many bytes the keys on both sides of that cut share.
fn first_cut(entries: &[Entry], target: usize) -> Option<(usize, usize)> {
    let (mut size, mut best) = (0, None::<(usize, usize)>);
    for (at, [last, next]) in entries.array_windows().enumerate() {
        size += last.size();
        if super::keys::is_attached(&next.key) || next.key == last.key {
            continue;
        }
        let shared = last.key.bytes().zip(next.key.bytes()).take_while(|(a, b)| a == b).count();
        let is_full = size + next.size() > target;
        if (is_full || 2 * size >= target) && best.is_none_or(|(_, least)| shared <= least) {
            best = Some((at + 1, shared));
        }
        if is_full {
            return if next.size() > target { Some((at + 1, shared)) } else { best };
        }
    }
    None
}

/// The sections of a shard's body.
pub fn write(entries: &[Entry]) -> Vec<Vec<u8>> {
    let mut sections = vec![Vec::new(); 2 + COLUMNS];
    let mut previous = "";
    for entry in entries {
        let shared = shared_prefix(previous, &entry.key);
        sections[0].push(shared as u8);
        sections[0].count(entry.key.len() - shared);
        sections[1].extend_from_slice(&entry.key.as_bytes()[shared..]);
        for (at, column) in entry.columns.iter().enumerate() {
            sections[0].count(column.len());
            sections[2 + at].extend_from_slice(column);
        }
        previous = &entry.key;
    }
    let mut first = Vec::new();
    first.count(entries.len());
    sections[..=COLUMNS].iter().for_each(|section| first.count(section.len()));
    first.append(&mut sections[0]);
    sections[0] = first;
    sections
}

/// One shard, ready for look-ups.
pub struct Shard {
    body: Vec<u8>,
    keys: String,
    /// Where each entry starts in `keys` and in each column of `body`, and at last where they all end.
    starts: Vec<[u32; 1 + COLUMNS]>,
}

impl Shard {
    pub fn read(body: Vec<u8>) -> Option<Self> {
        let mut reader = Reader(&body);
        let count = reader.number()?;
        let sizes = [reader.count()?, reader.count()?, reader.count()?, reader.count()?];
        let (mut lengths, mut suffixes) = (Reader(reader.take(sizes[0])?), Reader(reader.take(sizes[1])?));
        let mut next = [0; 1 + COLUMNS];
        for (column, start) in next.iter_mut().enumerate().skip(1) {
            *start = (body.len() - reader.0.len()) as u32;
            reader.take(sizes.get(column + 1).copied().unwrap_or(0))?;
        }
        let (mut keys, mut key, mut starts) = (Vec::new(), Vec::new(), vec![next]);
        for _ in 0..count {
            key.truncate(lengths.byte()?.into());
            key.extend_from_slice(suffixes.take(lengths.count()?)?);
            keys.extend_from_slice(&key);
            next[0] = keys.len() as u32;
            for start in &mut next[1..] {
                *start = start.checked_add(lengths.number()?).filter(|&end| end as usize <= body.len())?;
            }
            starts.push(next);
        }
        Some(Self { keys: String::from_utf8(keys).ok()?, starts, body })
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    fn span(&self, entry: usize, of: usize) -> Range<usize> {
        self.starts[entry][of] as usize..self.starts[entry + 1][of] as usize
    }

    #[cfg_attr(optimize_attribute, optimize(speed))]
    pub fn key(&self, entry: usize) -> &str {
        self.keys.get(self.span(entry, 0)).unwrap_or_default()
    }

    pub fn column(&self, entry: usize, column: usize) -> &[u8] {
        self.body.get(self.span(entry, 1 + column)).unwrap_or_default()
    }

    /// The first entry whose key is not below `key`.
    pub fn lower_bound(&self, key: &str) -> usize {
        partition(self.len(), &|at| self.key(at) < key)
    }

    pub fn find(&self, key: &str) -> Option<usize> {
        let at = self.lower_bound(key);
        (at < self.len() && self.key(at) == key).then_some(at)
    }
}
