//! The command, run as a user runs it.

mod build;
mod frozen;
mod publish;
mod search;
mod serve;
mod support;
mod tinysearch;
mod usage;
