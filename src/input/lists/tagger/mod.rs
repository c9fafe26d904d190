//! Two linear-chain conditional random fields, one over lines and one over tokens, and what they see of a text.
//!
//! `scripts/train-lists` compiles this folder too, so it imports next to nothing. After a change here, train again.

/// One number that stands for several.
macro_rules! mix {
    ($($value:expr),*) => { $crate::input::lists::tagger::hash([$($value as u32),*]) };
}

pub mod features;
pub mod lines;
pub mod text;

use rustc_hash::FxHashMap;

/// Keys have 24 bits. The model holds keys alone, and no text.
pub fn hash(values: impl IntoIterator<Item = u32>) -> u32 {
    values.into_iter().fold(0x811c_9dc5_u32, |hash, value| (hash.rotate_left(13) ^ value).wrapping_mul(0x9e37_79b1))
        >> 8
}

/// How many of the bounds a value reaches.
pub fn bucket(value: usize, bounds: &[usize]) -> u32 {
    bounds.iter().filter(|&&bound| value >= bound).count() as u32
}

/// What a line holds. A `Field` is a `Label: value`, and a `Place` an affiliation.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Title,
    TitleAndAuthors,
    Authors,
    Details,
    Abstract,
    Field,
    Place,
}

impl Content {
    pub fn has_title(self) -> bool {
        matches!(self, Self::Title | Self::TitleAndAuthors)
    }
}

/// Where a line stands in its entry.
#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    First,
    BeforeTitle,
    AfterTitle,
}

/// The label of a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Other,
    Heading,
    Entry(Position, Content),
}

impl Role {
    pub const COUNT: usize = 23;

    pub fn at(index: usize) -> Self {
        use {Content::*, Position::*};
        let Some(index) = index.checked_sub(2) else { return [Self::Other, Self::Heading][index] };
        let contents = [Title, TitleAndAuthors, Authors, Details, Abstract, Field, Place];
        Self::Entry([First, BeforeTitle, AfterTitle][index / 7], contents[index % 7])
    }
}

/// What a token is part of. A `Joint` stands among the authors and is no name: an "and", an affiliation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Other,
    Joint,
    Year,
    Title,
    Name,
    Venue,
    Abstract,
}

/// The label of a token: its part, and whether it is the first and the last of that.
#[derive(Clone, Copy, PartialEq)]
pub struct Tag {
    pub part: Part,
    pub starts: bool,
    pub ends: bool,
}

impl Tag {
    pub const COUNT: usize = 19;

    pub fn at(index: usize) -> Self {
        use Part::*;
        let Some(index) = index.checked_sub(3) else {
            return Self { part: [Other, Joint, Year][index], starts: true, ends: true };
        };
        Self { part: [Title, Name, Venue, Abstract][index / 4], starts: index & 1 == 0, ends: index & 2 == 0 }
    }
}

/// For each key, a weight for each of `N` labels, in sixteenths of a nat.
#[derive(Default)]
pub struct Weights<const N: usize>(pub FxHashMap<u32, [i8; N]>);

impl<const N: usize> Weights<N> {
    /// A count, then for each row two bytes for the step from the key before, then the rows.
    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let count = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?) as usize;
        let steps = bytes.split_off(..count * 2)?.as_chunks().0.iter().map(|&step| u32::from(u16::from_le_bytes(step)));
        let keys = steps.scan(0, |key, step| Some(std::mem::replace(key, *key + step) + step));
        let rows = bytes.split_off(..count * N)?.as_chunks().0.iter().map(|row: &[u8; N]| row.map(u8::cast_signed));
        Some(Self(keys.zip(rows).collect()))
    }

    pub fn score(&self, keys: &[u32]) -> [i32; N] {
        let rows = keys.iter().filter_map(|key| self.0.get(key));
        rows.fold([0; N], |sums, row| std::array::from_fn(|label| sums[label] + i32::from(row[label])))
    }
}

/// The key of the weights of what follows a label. A sequence starts and ends at label 0.
pub fn transition(label: usize) -> u32 {
    mix!(u32::MAX, label)
}

#[derive(Default)]
pub struct Model {
    /// Each common word's class.
    pub words: Weights<1>,
    /// How much each run of three letters speaks for a name.
    pub trigrams: Weights<1>,
    pub lines: Weights<{ Role::COUNT }>,
    pub tokens: Weights<{ Tag::COUNT }>,
}

impl Model {
    pub fn read(mut bytes: &[u8]) -> Option<Self> {
        let (words, trigrams) = (Weights::read(&mut bytes)?, Weights::read(&mut bytes)?);
        Some(Self { words, trigrams, lines: Weights::read(&mut bytes)?, tokens: Weights::read(&mut bytes)? })
    }
}
