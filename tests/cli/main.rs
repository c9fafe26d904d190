//! The command, run as a user runs it.

mod build;
mod publish;
mod search;
mod serve;
mod support;
mod tinysearch;
mod usage;
