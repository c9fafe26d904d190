//! Compiles a list of paper abstracts into instant, well-ranked search for a static web page.

pub mod cli;
pub mod config;
pub mod index;
pub mod input;
pub mod paper;
