//! The `papersift` command: one module for each subcommand.

mod build;
mod compile;
mod console;
pub(crate) mod files;
mod inspect;
mod max_files;
mod openreview;
mod publish;
mod published;
mod search;
mod serve;
mod tinysearch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  papersift serve                          try it on the bundled sample
  papersift serve papers.csv               preview your own list
  papersift build papers.csv --out search  write the files to upload
  papersift search search \"protein folding\"

Results go to stdout; progress, warnings and errors go to stderr.
The exit code is 0 on success, 1 on bad input and 2 on bad usage.";

/// Compiles a list of paper abstracts into instant, well-ranked search for a static web page.
#[derive(Parser)]
#[command(name = "papersift", version, after_help = EXAMPLES, max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compile lists of papers into a folder of static files
    Build(build::Args),
    /// Preview a site on this computer, rebuilding it when its input changes
    Serve(serve::Args),
    /// Search a built site, as a visitor's browser would
    Search(search::Args),
    /// Describe a built site, and check its index for damage
    Inspect(inspect::Args),
    /// Download a venue's papers from OpenReview
    Openreview(openreview::Args),
    /// Stand in for tinysearch: its input, its flags and its JavaScript API
    Tinysearch(tinysearch::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  source <(papersift completions bash)\n  papersift completions fish | source")]
    Completions { shell: clap_complete::Shell },
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Build(args) => build::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Search(args) => search::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Openreview(args) => openreview::run(&args),
        Command::Tinysearch(args) => tinysearch::run(&args),
        Command::Completions { shell } => completions(shell),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::error(&error);
            ExitCode::FAILURE
        }
    }
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics if it cannot write, as when stdout is a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "papersift", &mut script);
    console::print(String::from_utf8_lossy(&script).trim_end())
}
