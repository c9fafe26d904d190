//! Papers to named byte parts.

pub mod model;
