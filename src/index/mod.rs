//! Papers to named byte parts.
