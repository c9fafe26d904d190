//! `papersift build`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::error::ErrorKind;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::compile::{self, compile};
use super::console::{self, count, size};
use super::publish::publish;
use crate::site::{Layout, PAGE, Site};

/// What the strictest of the common static hosts accept.
const MAX_FILES: usize = 20_000;
const MAX_FILE_BYTES: usize = 25 << 20;

const EXAMPLES: &str = "\
Examples:
  papersift build papers.csv --out search
  papersift build orals.bib posters.ris --out search --map
  papersift build papers.jsonl.gz --out offline --single-file";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Lists of papers (JSON, CSV, xlsx, BibTeX, RIS, Atom, plain text...), folders of them, or - for stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The folder to write. Files in it that papersift did not write are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How the index is divided into files
    #[arg(long, value_enum, default_value_t)]
    layout: Layout,
    /// Write one index.html that holds everything, and works without a web server
    #[arg(long)]
    single_file: bool,
    #[command(flatten)]
    options: compile::Options,
}

pub fn run(args: &Args) -> Result<()> {
    if args.single_file && args.layout == Layout::Split {
        clap::Error::raw(ErrorKind::ArgumentConflict, "--single-file cannot be used with --layout split\n").exit();
    }
    let compiled = compile(&args.files, &args.options)?;
    let papers = count(compiled.papers, "paper");
    let site = if args.single_file { Site::single_file(&compiled) } else { Site::new(compiled, args.layout) };
    publish(&site, &args.out)?;
    warn_of_host_limits(&site);

    let (files, bytes) = (site.files().count(), site.files().map(|(_, bytes)| bytes.len()).sum());
    let built = format!("Built {papers} into {} ({}).", count(files, "file"), size(bytes));
    let next = if args.single_file { single_file_advice(&args.out) } else { folder_advice(&args.out) };
    console::print(&format!("{built}\n{next}"))
}

fn warn_of_host_limits(site: &Site) {
    for (name, bytes) in site.files().filter(|(_, bytes)| bytes.len() > MAX_FILE_BYTES) {
        let size = size(bytes.len());
        console::warn(format_args!("{name} is {size}, and some hosts refuse files over 25 MiB; see --layout split"));
    }
    if site.files().count() > MAX_FILES {
        console::warn(format_args!("some hosts refuse a site of more than {}", count(MAX_FILES, "file")));
    }
}

fn single_file_advice(out: &Path) -> String {
    let page = console::inert(&out.join(PAGE).to_string_lossy());
    format!("Upload {page} anywhere, send it to someone, or open it from the disk.")
}

fn folder_advice(out: &Path) -> String {
    const IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    let whole = out.canonicalize().unwrap_or_default();
    let folder = out.file_name().or(whole.file_name()).unwrap_or_default().to_string_lossy();
    format!(
        "Upload the whole folder {} to any static host. Its {PAGE} is a ready page; or add to a page beside it:\n\n\
         <script type=\"module\" src=\"{}/widget.js\"></script>\n\
         <paper-search></paper-search>",
        console::inert(&out.to_string_lossy()),
        utf8_percent_encode(&folder, IN_URL),
    )
}
