//! What may be published: a typed [`Verdict`] on each column, and a [`RowRule`] for each row that is held back.

pub mod columns;
pub mod concerns;
pub mod decisions;
mod provenance;
pub mod rows;
mod verdict;

pub use provenance::{Provenance, concern_of, scrub};
pub use verdict::{Fate, RowRule, Rule, Verdict};
