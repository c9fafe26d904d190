//! `papersift build`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::error::ErrorKind;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::Url;

use super::compile::Compile;
use super::console::{self, count, size};
use super::path_parser;
use crate::pipeline::{DEFAULT_MAX_FILES, Options, folder_address};
use crate::site::{Layout, PAGE, pages};
use crate::{disk, system};

const EXAMPLES: &str = "\
Examples:
  papersift build papers.csv --out search
  papersift build orals.bib posters.ris --out search --map
  papersift build papers.jsonl.gz --out attachment --single-file
  papersift build papers.csv slots.csv --out programme --offline
  papersift build lab.bib --out publications --pages --base-url https://example.org/publications/";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder to write. Files in it that papersift did not write are left alone
    #[arg(long, value_name = "DIR", value_parser = path_parser())]
    out: PathBuf,
    /// Print the report as JSON: what is published, what is left out, and the warnings
    #[arg(long)]
    json: bool,
    /// Lists of papers (JSON, CSV, xlsx, BibTeX, RIS, Atom, plain text...), folders of them, or - for stdin
    #[arg(value_name = "FILE", required = true, value_parser = path_parser())]
    files: Vec<PathBuf>,
    /// How the index is divided into files
    #[arg(long, value_enum, default_value_t)]
    layout: Layout,
    /// Write one index.html that holds everything, and works without a web server
    #[arg(long)]
    single_file: bool,
    /// Let readers save the site in their browser, and use it with no network
    #[arg(long)]
    offline: bool,
    /// Pack the index so that the site has at most this many files. The answers stay the same
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_FILES)]
    max_files: usize,
    /// Also write pages that need no script: a list, one page for each paper, and sitemap.xml
    #[arg(long, requires = "base_url", conflicts_with = "single_file")]
    pages: bool,
    /// The address that the folder will have on the web, for --pages
    #[arg(long, value_name = "URL", requires = "pages", value_parser = folder_address)]
    base_url: Option<Url>,
    /// Fail on any warning, before anything is written
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    shared: Compile,
}

pub fn run(args: &Args) -> Result<()> {
    let &Args { ref out, json, layout, single_file, max_files, offline, strict, .. } = args;
    let (pages_at, map) = (args.base_url.clone(), args.shared.map);
    let files_at_top = disk::names_in(out);
    let options =
        Options { layout, single_file, max_files, pages_at, files_at_top, map, offline, strict, preview: false }
            .checked();
    let options = options.map_err(|usage| clap::Error::raw(ErrorKind::ArgumentConflict, format!("{usage}\n")))?;
    let files = disk::expand(&args.files)?;
    let mut reading = args.shared.read(&files)?;
    let report = &mut reading.input.report;
    report.warnings.extend(disk::hazards(out, &files, &options));
    if json {
        report.warnings.iter().for_each(console::warn)
    } else {
        console::note(&*report)
    }
    let told = report.warnings.len();

    let mut built = args.shared.build(reading, &options)?;
    let on_wait = || console::note(format_args!("Waiting for another build to finish with {}", out.display()));
    disk::publish(&mut built, out, &on_wait)?;
    built.report.warnings[told..].iter().for_each(console::warn);
    if json {
        console::print_json(&serde_json::to_string(&built.report)?)?;
    }
    built.site()?;
    let Some(written) = built.report.site.as_ref().filter(|_| !json) else { return Ok(()) };
    let next = if single_file { single_file_advice(out) } else { folder_advice(out) };
    let list =
        options.pages_at.map(|url| format!("\n\nThe list that needs no script will be at {url}{}", pages::list_path()));
    let (papers, files) = (count(built.report.papers, "paper"), count(written.files, "file"));
    let (bytes, list) = (size(written.bytes), list.unwrap_or_default());
    console::print(&format!("Built {papers} into {files} ({bytes}).\n{next}{list}"))
}

fn single_file_advice(out: &Path) -> String {
    let page = console::inert(&out.join(PAGE).to_string_lossy());
    format!("Upload {page} anywhere, send it to someone, or open it from the disk.")
}

fn folder_advice(out: &Path) -> String {
    const IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    let whole = system::canonicalize(out).unwrap_or_default();
    let folder = out.file_name().or(whole.file_name()).unwrap_or_default().to_string_lossy();
    format!(
        "Upload the whole folder {} to any static host. Its {PAGE} is a ready page; or add to a page beside it:\n\n\
         <script type=\"module\" src=\"{folder}/widget.js\"></script>\n\
         <paper-search src=\"{folder}/\"></paper-search>",
        console::inert(&out.to_string_lossy()),
        folder = utf8_percent_encode(&folder, IN_URL),
    )
}
