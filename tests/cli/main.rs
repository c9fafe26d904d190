//! The command, run as a user runs it.

mod build;
mod frozen;
mod network;
mod pages;
mod publish;
mod references;
mod search;
mod serve;
mod support;
mod tinysearch;
mod usage;
