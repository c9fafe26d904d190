//! Parsers for single values, which the formats and the conversion to papers share.

pub mod contacts;
pub mod dates;
pub mod kinds;
pub mod links;
pub mod lists;
pub mod names;
