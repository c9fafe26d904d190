//! The parts that have arrived, a cache of their decoded blocks, and the parts that a request has found missing.
//!
//! A read of a missing part gives [`Pending`], and the part is noted. A request runs on as far as it can, gathers all
//! that it lacks for one round trip, and gives up its result at [`Store::ready`].

use std::sync::Arc;

use super::deferred::{self, Code, Module, Modules};
use crate::error::Error;
use crate::format::column::Column;
use crate::format::head::{HEAD, Head};
use crate::format::map::Map;
use crate::format::part::{self, Kind};
use crate::format::record::{self, Record};
use crate::format::spelling::Spelling;
use crate::format::table::Shard;
use crate::format::term::Term;
use crate::format::titles::{self, Titles};
use crate::format::{DocId, bundle, keys};

/// Decoded bytes to keep. Beyond this, the blocks that have been unused for longest go. Parts themselves are kept, so
/// that nothing is fetched twice.
const CACHE_BYTES: usize = 24 << 20;

enum Decoded {
    Shard(Arc<Shard>),
    Records(Vec<Arc<Record>>),
    Column(Arc<Column>),
    Spelling(Arc<Spelling>),
    Map(Arc<Map>),
    Titles(Arc<Titles>),
}

/// One block.
#[derive(Default)]
struct Slot {
    /// The content of the part that begins with this block, once it has arrived.
    part: Vec<u8>,
    is_missing: bool,
    decoded: Option<Decoded>,
    size: usize,
    last_used: u32,
}

/// The part that would tell has not arrived, or has proved damaged. What the index does not have is `None` instead.
#[derive(Clone, Copy)]
pub struct Pending;

pub type Fetched<T> = Result<T, Pending>;

/// Why a request stopped short of its answer.
pub enum Halt {
    /// It needs the parts that [`Store::take_missing`] names.
    Missing,
    Failed(Error),
}

#[derive(Default)]
pub struct Store {
    pub head: Head,
    slots: Vec<Slot>,
    /// Where each kind's slots start.
    firsts: [usize; Kind::ALL.len()],
    /// Each missing part's kind, number and slot.
    missing: Vec<(Kind, usize, usize)>,
    /// About how many bytes those parts are.
    pub missing_bytes: usize,
    failure: Option<Error>,
    pub modules: Modules,
    /// All parts came with the head, but for the title blocks, which only stand in for records.
    pub is_embedded: bool,
    cached_bytes: usize,
    /// Counts finished requests.
    clock: u32,
}

impl Store {
    pub fn open(bundle: &[u8]) -> Result<Self, Error> {
        let (version, parts) = bundle::unpack(bundle)?;
        let head = parts.first().and_then(|(_, part)| Head::read(version, part));
        let mut store = Self { head: head.ok_or_else(|| Error::damaged(HEAD))?, ..Self::default() };
        for (first, layout) in store.firsts.iter_mut().zip(&store.head.layouts) {
            *first = store.slots.len();
            store.slots.resize_with(*first + layout.blocks, Slot::default);
        }
        store.is_embedded = parts.len() > 1;
        // A part of a kind that a later version has added is passed over.
        let is_later =
            |name: &str| matches!(name.as_bytes(), [kind @ b'a'..=b'z', ..] if Kind::of_letter(*kind).is_none());
        for (name, bytes) in parts.into_iter().skip(1).filter(|(name, _)| !is_later(name)) {
            store.load(name, bytes)?;
        }
        Ok(store)
    }

    /// Verifies and keeps a part. Its blocks are decoded when they are first read.
    pub fn load(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let mut load = || {
            let (kind, number) = Kind::parse(name)?;
            let layout = self.head.layout(kind);
            if number >= layout.parts() || self.head.part_name(kind, number) != name {
                return None;
            }
            let content = part::unseal(self.head.seed(kind, number), bytes).filter(|content| !content.is_empty())?;
            self.slots[self.firsts[kind as usize] + number * layout.per_part].part = content.to_vec();
            Some(())
        };
        load().ok_or_else(|| Error::damaged(name))
    }

    #[cfg(any(feature = "cli", feature = "builder"))]
    fn content(&self, kind: Kind, number: usize) -> Option<&[u8]> {
        let layout = self.head.layout(kind);
        let slot =
            (number < layout.parts()).then(|| &self.slots[self.firsts[kind as usize] + number * layout.per_part]);
        Some(&slot?.part[..]).filter(|content| !content.is_empty())
    }

    #[cfg(any(feature = "cli", feature = "builder"))]
    pub fn foreign_parts(&self) -> Option<[String; 2]> {
        let is_foreign = |&kind: &Kind| {
            let layout = self.head.layout(kind);
            let contents = (0..layout.parts()).filter_map(|number| self.content(kind, number));
            let is_left_out = self.is_embedded && kind == Kind::Titles;
            !is_left_out && layout.digest.is_some_and(|digest| digest != part::digest(contents))
        };
        let kind = Kind::ALL.into_iter().find(is_foreign)?;
        Some([0, self.head.layout(kind).parts().saturating_sub(1)].map(|number| self.head.part_name(kind, number)))
    }

    /// Whether the part that has a block has arrived. If not, it is noted as missing.
    pub fn need(&mut self, kind: Kind, block: usize) -> Fetched<()> {
        let layout = self.head.layout(kind);
        let at = self.firsts[kind as usize] + block - block % layout.per_part;
        let slot = &mut self.slots[at];
        if !slot.part.is_empty() {
            return Ok(());
        }
        if !std::mem::replace(&mut slot.is_missing, true) {
            self.missing_bytes += layout.part_size;
            self.missing.push((kind, block / layout.per_part, at));
        }
        Err(Pending)
    }

    /// The same for a module of the engine's own code.
    pub fn code<M: Module>(&mut self) -> Fetched<Code<M>> {
        self.modules.get().ok_or(Pending)
    }

    fn body(&self, kind: Kind, block: usize) -> Option<Vec<u8>> {
        let layout = self.head.layout(kind);
        let at = block % layout.per_part;
        let content = &self.slots[self.firsts[kind as usize] + block - at].part;
        let compressed = part::block(content, at, at + 1 == layout.per_part || block + 1 == layout.blocks)?;
        part::inflate(compressed, if kind == Kind::Records { &self.head.dictionary } else { &[] })
    }

    /// A block, decoded by `read` unless it is in the cache. Each caller names its own reader, which can so lie in a
    /// deferred module.
    #[inline(always)]
    fn get(
        &mut self,
        kind: Kind,
        block: usize,
        read: impl Fn(Vec<u8>) -> Option<Decoded>,
    ) -> Fetched<Option<&Decoded>> {
        if block >= self.head.layout(kind).blocks {
            return Ok(None);
        }
        self.need(kind, block)?;
        let at = self.firsts[kind as usize] + block;
        if self.slots[at].decoded.is_none() {
            self.keep(kind, block, self.body(kind, block).and_then(|body| Some((body.len(), read(body)?))))?;
        }
        self.slots[at].last_used = self.clock;
        Ok(self.slots[at].decoded.as_ref())
    }

    #[inline(never)]
    fn keep(&mut self, kind: Kind, block: usize, decoded: Option<(usize, Decoded)>) -> Fetched<()> {
        let Some((size, decoded)) = decoded else {
            let name = self.head.part_name(kind, block / self.head.layout(kind).per_part);
            self.failure = Some(Error::damaged(&name));
            return Err(Pending);
        };
        self.cached_bytes += size;
        let slot = &mut self.slots[self.firsts[kind as usize] + block];
        (slot.decoded, slot.size) = (Some(decoded), size);
        Ok(())
    }

    /// Whether any read so far was [`Pending`].
    pub fn is_waiting(&self) -> bool {
        !self.missing.is_empty() || self.modules.missing != 0
    }

    /// Whether everything read so far was there, and so whether what was computed from it stands.
    pub fn ready(&mut self) -> Result<(), Halt> {
        match self.failure.take() {
            Some(error) => Err(Halt::Failed(error)),
            None if !self.is_waiting() => Ok(()),
            None => Err(Halt::Missing),
        }
    }

    pub fn take_missing(&mut self) -> Vec<String> {
        (self.failure, self.missing_bytes) = (None, 0);
        let (mut names, modules) = (Vec::new(), std::mem::take(&mut self.modules.missing));
        for (_, file) in deferred::FILES.iter().enumerate().filter(|(number, _)| modules >> number & 1 != 0) {
            names.push(file.to_string());
        }
        for &(kind, number, at) in &self.missing {
            self.slots[at].is_missing = false;
            names.push(self.head.part_name(kind, number));
        }
        self.missing.clear();
        names
    }

    /// Ends a request. Blocks are dropped only here, so that one request decodes none twice.
    pub fn finish(&mut self) {
        self.clock = self.clock.wrapping_add(1);
        if self.cached_bytes <= CACHE_BYTES {
            return;
        }
        let mut age = 1 << 12;
        while self.cached_bytes > CACHE_BYTES * 3 / 4 && age > 1 {
            for slot in self.slots.iter_mut().filter(|slot| self.clock.wrapping_sub(slot.last_used) >= age) {
                self.cached_bytes -= slot.size;
                (slot.decoded, slot.size) = (None, 0);
            }
            age = age * 3 / 4;
        }
    }

    pub fn shard(&mut self, table: Kind, number: usize) -> Fetched<Option<Arc<Shard>>> {
        let read = |body| Some(Decoded::Shard(Arc::new(Shard::read(body)?)));
        Ok(if let Some(Decoded::Shard(shard)) = self.get(table, number, read)? { Some(shard.clone()) } else { None })
    }

    /// The shard that has `key` if any does.
    pub fn shard_of(&mut self, mut table: Kind, key: &str) -> Fetched<Option<Arc<Shard>>> {
        let term = keys::term_of(key);
        let is_short = table == Kind::Words && term.len() <= keys::LONGEST_COPIED;
        if is_short && self.head.directory(table).is_wide(term) && !self.head.is_format_1() {
            table = Kind::Prefixes;
        }
        self.shard(table, self.head.directory(table).shard_of(key))
    }

    pub fn find(&mut self, table: Kind, key: &str) -> Fetched<Option<Term>> {
        Ok(self.shard_of(table, key)?.and_then(|shard| Some(Term { entry: shard.find(key)?, shard })))
    }

    /// The entries whose keys begin with `prefix`, from as many of their shards as have arrived.
    pub fn starting_with(&mut self, table: Kind, prefix: &str) -> Vec<Term> {
        let mut terms = Vec::new();
        for number in self.head.directory(table).shards_of(prefix) {
            if let Ok(Some(shard)) = self.shard(table, number) {
                terms.extend(Term::starting_with(shard, prefix));
            }
        }
        terms
    }

    pub fn record(&mut self, doc: DocId) -> Fetched<Arc<Record>> {
        let size = self.head.records_per_block;
        let read = |body: Vec<u8>| Some(Decoded::Records(record::read(&body)?.into_iter().map(Arc::new).collect()));
        match self.get(Kind::Records, (doc / size) as usize, read)? {
            Some(Decoded::Records(block)) => block.get((doc % size) as usize).cloned(),
            _ => None,
        }
        .ok_or_else(|| self.lacks())
    }

    /// A paper's title and whether it is derived, if its record or else the title blocks are at hand.
    pub fn title(&mut self, doc: DocId) -> Option<(String, bool)> {
        if let Ok(record) = self.record(doc) {
            return Some((record.title.clone(), record.title_derived));
        }
        let read = |body: Vec<u8>| Some(Decoded::Titles(Arc::new(Titles::read(&body)?)));
        let mut block = |number| match self.get(Kind::Titles, number, read) {
            Ok(Some(Decoded::Titles(titles))) => Some(titles.clone()),
            _ => None,
        };
        let common = block(0)?;
        block(1 + doc as usize / titles::PER_BLOCK)?.title(&common, doc as usize % titles::PER_BLOCK)
    }

    pub fn column(&mut self, number: usize) -> Fetched<Arc<Column>> {
        let read = |body: Vec<u8>| Some(Decoded::Column(Arc::new(Column::read(&body)?)));
        let Some(Decoded::Column(column)) = self.get(Kind::Column, number, read)? else { return Err(self.lacks()) };
        Ok(column.clone())
    }

    pub fn spelling(&mut self, tier: usize) -> Fetched<Arc<Spelling>> {
        let read = |body: Vec<u8>| Some(Decoded::Spelling(Arc::new(Spelling::read(&body)?)));
        let Some(Decoded::Spelling(words)) = self.get(Kind::Spelling, tier, read)? else { return Err(self.lacks()) };
        Ok(words.clone())
    }

    pub fn map(&mut self) -> Fetched<Option<Arc<Map>>> {
        let read = |body: Vec<u8>| Some(Decoded::Map(Arc::new(Map::read(&body)?)));
        Ok(if let Some(Decoded::Map(map)) = self.get(Kind::Map, 0, read)? { Some(map.clone()) } else { None })
    }

    /// The index lacks what every index has.
    fn lacks(&mut self) -> Pending {
        self.failure = Some(Error::damaged(HEAD));
        Pending
    }
}
