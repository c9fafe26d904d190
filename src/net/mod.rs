//! All that the command downloads.

pub mod openreview;
