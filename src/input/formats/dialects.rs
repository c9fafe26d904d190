//! The JSON of services that nest their records, flattened to plain columns.

use crate::input::table::Table;

pub fn flatten(_table: &mut Table) {}
