//! The parts that have arrived, decoded, and the names of those that a request has found missing.
//!
//! A missing part reads as absent and is noted. A request therefore runs on as far as it can, gathers all that it
//! lacks for one round trip, and gives up its result at [`Store::ready`].

use std::ops::Range;
use std::sync::Arc;

use crate::error::Error;
use crate::format::column::Column;
use crate::format::head::{HEAD, Head};
use crate::format::map::Map;
use crate::format::part::{self, Kind};
use crate::format::record::{self, Record};
use crate::format::spelling::Spelling;
use crate::format::table::Shard;
use crate::format::term::Term;
use crate::format::{DocId, bundle};

/// Decoded bytes to keep. Beyond this, the parts that have been unused for longest go.
const CACHE_BYTES: usize = 24 << 20;

#[derive(Clone)]
enum Decoded {
    Shard(Arc<Shard>),
    Records(Vec<Arc<Record>>),
    Column(Arc<Column>),
    Spelling(Arc<Spelling>),
    Map(Arc<Map>),
}

#[derive(Clone, Default)]
struct Slot {
    decoded: Option<Decoded>,
    /// The part's place in the bundle, if it came with the engine.
    embedded: Option<Range<usize>>,
    size: usize,
    last_used: u32,
}

/// Why a request stopped short of its answer.
pub enum Halt {
    /// It needs the parts that [`Store::take_missing`] names.
    Missing,
    Failed(Error),
}

pub struct Store {
    pub head: Head,
    bundle: Vec<u8>,
    slots: Vec<Slot>,
    /// Where each kind's slots start, and at last where they all end.
    firsts: [usize; Kind::ALL.len() + 1],
    missing: Vec<String>,
    failure: Option<Error>,
    cached_bytes: usize,
    /// Counts finished requests.
    clock: u32,
}

impl Store {
    pub fn open(bundle: Vec<u8>) -> Result<Self, Error> {
        let parts = bundle::unpack(&bundle)?;
        let head = parts.first().and_then(|(_, place)| Head::read(bundle.get(place.clone())?));
        let head = head.ok_or_else(|| Error::damaged(HEAD))?;
        let mut firsts = [0; Kind::ALL.len() + 1];
        for (at, kind) in Kind::ALL.into_iter().enumerate() {
            firsts[at + 1] = firsts[at] + head.count(kind);
        }
        let slots = vec![Slot::default(); firsts[Kind::ALL.len()]];
        let mut store = Self {
            head,
            bundle: Vec::new(),
            slots,
            firsts,
            missing: Vec::new(),
            failure: None,
            cached_bytes: 0,
            clock: 0,
        };
        for (name, place) in parts.into_iter().skip(1) {
            let at = Kind::parse(name).and_then(|(kind, number)| store.slot(kind, number));
            let slot = at.map(|at| &mut store.slots[at]).filter(|slot| slot.embedded.is_none());
            slot.ok_or_else(|| Error::damaged(HEAD))?.embedded = Some(place);
        }
        store.bundle = bundle;
        Ok(store)
    }

    fn slot(&self, kind: Kind, number: usize) -> Option<usize> {
        self.firsts[kind as usize].checked_add(number).filter(|&at| at < self.firsts[kind as usize + 1])
    }

    /// Verifies and keeps a part.
    pub fn load(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.try_load(name, bytes).ok_or_else(|| Error::damaged(name))
    }

    fn try_load(&mut self, name: &str, bytes: &[u8]) -> Option<()> {
        let (kind, number) = Kind::parse(name)?;
        let at = self.slot(kind, number)?;
        let dictionary = if kind == Kind::Records { &self.head.dictionary[..] } else { &[] };
        let body = part::open(self.head.salt, name, bytes, dictionary)?;
        let size = body.len();
        let decoded = match kind {
            Kind::Records => Decoded::Records(record::read(&body)?.into_iter().map(Arc::new).collect()),
            Kind::Column => Decoded::Column(Arc::new(Column::read(&body)?)),
            Kind::Spelling => Decoded::Spelling(Arc::new(Spelling::read(&body)?)),
            Kind::Map => Decoded::Map(Arc::new(Map::read(&body)?)),
            _ => Decoded::Shard(Arc::new(Shard::read(body)?)),
        };
        let slot = &mut self.slots[at];
        self.cached_bytes = self.cached_bytes + size - slot.size;
        (slot.decoded, slot.size, slot.last_used) = (Some(decoded), size, self.clock);
        Some(())
    }

    fn get(&mut self, kind: Kind, number: usize) -> Option<&Decoded> {
        let at = self.slot(kind, number)?;
        if self.slots[at].decoded.is_none() {
            let name = kind.name(number);
            if let Some(place) = self.slots[at].embedded.clone() {
                let bundle = std::mem::take(&mut self.bundle);
                if let Err(error) = self.load(&name, bundle.get(place).unwrap_or_default()) {
                    self.failure = Some(error);
                }
                self.bundle = bundle;
            } else if !self.missing.contains(&name) {
                self.missing.push(name);
            }
        }
        self.slots[at].last_used = self.clock;
        self.slots[at].decoded.as_ref()
    }

    /// Whether everything read so far was there, and so whether what was computed from it stands.
    pub fn ready(&mut self) -> Result<(), Halt> {
        match self.failure.take() {
            Some(error) => Err(Halt::Failed(error)),
            None if self.missing.is_empty() => Ok(()),
            None => Err(Halt::Missing),
        }
    }

    pub fn missing_count(&self) -> usize {
        self.missing.len()
    }

    pub fn take_missing(&mut self) -> Vec<String> {
        self.failure = None;
        std::mem::take(&mut self.missing)
    }

    /// Ends a request. Parts are dropped only here, so a request that needs more than the cache holds still finishes.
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

    pub fn shard(&mut self, table: Kind, number: usize) -> Option<Arc<Shard>> {
        if let Decoded::Shard(shard) = self.get(table, number)? { Some(shard.clone()) } else { None }
    }

    pub fn find(&mut self, table: Kind, key: &str) -> Option<Term> {
        let shard = self.shard(table, self.head.directory(table).shard_of(key))?;
        Some(Term { entry: shard.find(key)?, shard })
    }

    pub fn record(&mut self, doc: DocId) -> Option<Arc<Record>> {
        let size = self.head.records_per_block;
        let Decoded::Records(block) = self.get(Kind::Records, (doc / size) as usize)? else { return None };
        block.get((doc % size) as usize).cloned()
    }

    pub fn column(&mut self, number: usize) -> Option<Arc<Column>> {
        if let Decoded::Column(column) = self.get(Kind::Column, number)? { Some(column.clone()) } else { None }
    }

    pub fn spelling(&mut self, tier: usize) -> Option<Arc<Spelling>> {
        if let Decoded::Spelling(words) = self.get(Kind::Spelling, tier)? { Some(words.clone()) } else { None }
    }

    pub fn map(&mut self) -> Option<Arc<Map>> {
        if let Decoded::Map(map) = self.get(Kind::Map, 0)? { Some(map.clone()) } else { None }
    }
}
