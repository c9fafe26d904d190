//! `papersift openreview`.

use std::path::PathBuf;

use anyhow::Result;

use super::console::{self, count};
use super::progress::Progress;
use crate::net::openreview::download;

const EXAMPLES: &str = "\
Example:
  papersift openreview ICLR.cc/2026/Conference --out papers.jsonl

To sign in, set OPENREVIEW_TOKEN, or OPENREVIEW_USERNAME and OPENREVIEW_PASSWORD.
Only fields that everyone may read are written.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What follows "group?id=" in the address of the venue's page
    venue_id: String,
    /// The JSON Lines file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let progress = Progress::start("Downloading");
    let mut fetched = 0;
    let papers = download(&args.venue_id, &args.out, &mut |done, total| {
        fetched = done;
        if let Some(total) = total {
            progress.update(done, total.max(done));
        }
    })?;
    drop(progress);
    if fetched > papers {
        console::note(format_args!("Left out {} that not everyone may read.", count(fetched - papers, "note")));
    }
    let out = console::inert(&args.out.to_string_lossy());
    console::print(&format!("Wrote {} to {out}. Preview them with: papersift serve {out}", count(papers, "paper")))
}
