//! The command, run as a user runs it.

mod build;
mod frozen;
mod pages;
mod publish;
mod references;
mod search;
mod serve;
mod support;
mod tinysearch;
mod usage;
