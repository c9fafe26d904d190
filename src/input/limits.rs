//! The most that input may hold. Each is far above real use, and docs/input.md states them.

use super::error::Fault;
use super::table::Place;

pub const MIB: usize = 1 << 20;
/// Of one file, after unpacking.
pub const FILE_BYTES: usize = 2048 * MIB;
/// Of one published value. Columns that are left out, such as a review's references, may be longer.
pub const FIELD_BYTES: usize = MIB;
/// Of one word in it. The index spends time on a word by the square of its length.
pub const WORD_BYTES: usize = 10_000;
/// Of those that hold anything.
pub const COLUMNS: usize = 2_000;
pub const PAPERS: usize = 1_000_000;
/// Of a text list, without the blank ones.
pub const LINES: usize = 2_000_000;
/// Of XML, as serde_json has it for JSON.
pub const DEPTH: usize = 127;
/// What the entities of an XML file may add, beyond doubling it.
pub const ENTITY_BYTES: usize = 16 * MIB;
/// Text packs about 4 to 1, and deflate's best is about 1,000 to 1.
pub const EXPANSION: usize = 200;
/// A small file may unpack to this much whatever its ratio.
const FREE_EXPANSION_BYTES: usize = 128 * MIB;

/// The most that `packed` compressed bytes may unpack to.
pub fn unpacked_bytes(packed: usize) -> usize {
    packed.saturating_mul(EXPANSION).clamp(FREE_EXPANSION_BYTES, FILE_BYTES)
}

pub(super) fn check_papers(count: usize) -> Result<(), Fault> {
    if count > PAPERS {
        return Err(Fault::new("the input has more than the limit of 1,000,000 papers; split it into several sites"));
    }
    Ok(())
}

pub(super) fn check_columns(place: Place, count: usize) -> Result<(), Fault> {
    if count > COLUMNS {
        return Err(Fault::at(place, "there are more than the limit of 2,000 columns"));
    }
    Ok(())
}
