//! The parts of an index, each writer beside its reader. `docs/format.md` is the overview.
//!
//! A reader returns `None` for bytes that no writer wrote. It never panics, and allocates no more than a small
//! multiple of its input.

mod analyser;
pub mod bundle;
pub mod bytes;
pub mod column;
mod format1;
pub mod forms;
pub mod head;
mod inflate;
pub mod keys;
pub mod lexicon;
pub mod map;
pub mod part;
pub mod positions;
pub mod postings;
pub mod record;
pub mod spelling;
pub mod table;
pub mod term;
#[cfg(test)]
mod tests;
pub mod titles;
pub mod vocabulary;

pub use part::Part;

/// The version of the format that this code writes.
pub const VERSION: u32 = 3;

/// A paper's number within one index: its place in the input.
pub type DocId = u32;

/// A paper's number fits in 20 bits, which ranking relies on.
pub const MOST_PAPERS: u32 = 1 << 20;

/// A block of references is a shard with the ids of this many consecutive papers for keys.
pub const REFERENCES_PER_BLOCK: usize = 32;
