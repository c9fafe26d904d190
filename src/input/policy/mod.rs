//! What may be published: a typed [`Verdict`] on each column, and a [`RowRule`] for each row that is held back.
//!
//! No list of words is complete, so the lists say what is known to be safe. A row goes out only on a known yes, and a
//! column of a confidential table only under a known name.

pub mod columns;
pub mod concerns;
mod decider;
pub mod decisions;
mod lexicon;
mod provenance;
pub mod rows;
mod values;
mod verdict;

pub use provenance::Provenance;
pub use values::{Scrutiny, concern_of, unknown_members};
pub use verdict::{Fate, RowRule, Rule, Verdict};
