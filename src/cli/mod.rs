//! The `papersift` command: one module for each subcommand.

mod build;
mod compile;
mod console;
mod inspect;
#[cfg(feature = "cli")]
mod openreview;
#[cfg(feature = "cli")]
mod progress;
mod published;
mod search;
#[cfg(feature = "cli")]
mod serve;
#[cfg(feature = "cli")]
mod tinysearch;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Parser, Subcommand};

use crate::system;

#[cfg(feature = "cli")]
const EXAMPLES: &str = "\
Examples:
  papersift serve                          try it on the bundled sample
  papersift serve papers.csv               preview your own list
  papersift build papers.csv --out search  write the files to upload
  papersift search search \"protein folding\"";
#[cfg(not(feature = "cli"))]
const EXAMPLES: &str = "\
Examples:
  papersift build papers.csv --out search  write the files to upload
  papersift search search \"protein folding\"

This is the WebAssembly build. serve, openreview, tinysearch, completions and --model need the native command:
`cargo install --path . --locked` in a checkout, or the wheel that `scripts/package` makes there.";

const STREAMS: &str = "\
Results go to stdout; progress, warnings and errors go to stderr.
The exit code is 0 on success, 1 on bad input and 2 on bad usage.";

/// Compiles a list of paper abstracts into instant, well-ranked search for a static web page.
#[derive(Parser)]
#[command(name = "papersift", version, after_help = format!("{EXAMPLES}\n\n{STREAMS}"), max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compile lists of papers into a folder of static files
    Build(build::Args),
    /// Preview a site on this computer, rebuilding it when its input changes
    #[cfg(feature = "cli")]
    Serve(serve::Args),
    /// Search a built site, as a visitor's browser would
    Search(search::Args),
    /// Describe a built site, and check its index for damage
    Inspect(inspect::Args),
    /// Download a venue's papers from OpenReview
    #[cfg(feature = "cli")]
    Openreview(openreview::Args),
    /// Stand in for tinysearch: its input, its flags and its JavaScript API
    #[cfg(feature = "cli")]
    Tinysearch(tinysearch::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  source <(papersift completions bash)\n  papersift completions fish | source")]
    #[cfg(feature = "cli")]
    Completions { shell: clap_complete::Shell },
}

/// Runs the command that the process's arguments name.
#[cfg(feature = "cli")]
pub fn run() -> std::process::ExitCode {
    run_with(std::env::args_os()).into()
}

/// The same for `npx papersift`. Returns the exit code.
#[cfg(not(feature = "cli"))]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn run(args: Vec<String>) -> u8 {
    run_with(["papersift".to_owned()].into_iter().chain(args))
}

/// Returns the exit code.
fn run_with(args: impl Iterator<Item = impl Into<OsString>>) -> u8 {
    let Err(error) = dispatch(args.map(Into::into).collect()) else { return 0 };
    let Some(usage) = error.downcast_ref::<clap::Error>() else {
        console::error(&error);
        return 1;
    };
    // Help that was asked for arrives as an error too.
    let _ = system::print_usage(usage);
    usage.exit_code() as u8
}

fn dispatch(args: Vec<OsString>) -> anyhow::Result<()> {
    #[cfg(not(feature = "cli"))]
    if let Some(name) = ["serve", "openreview", "tinysearch", "completions"]
        .into_iter()
        .find(|name| args.get(1).is_some_and(|given| given == name))
    {
        return Err(system::needs_native(&format!("`papersift {name}`")));
    }
    match Cli::try_parse_from(args)?.command {
        Command::Build(args) => build::run(&args),
        Command::Search(args) => search::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        #[cfg(feature = "cli")]
        Command::Serve(args) => serve::run(&args),
        #[cfg(feature = "cli")]
        Command::Openreview(args) => openreview::run(&args),
        #[cfg(feature = "cli")]
        Command::Tinysearch(args) => tinysearch::run(&args),
        #[cfg(feature = "cli")]
        Command::Completions { shell } => completions(shell),
    }
}

fn path_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(system::path)
}

#[cfg(feature = "cli")]
fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics if it cannot write, as when stdout is a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut <Cli as clap::CommandFactory>::command(), "papersift", &mut script);
    console::print(String::from_utf8_lossy(&script).trim_end())
}
