//! `papersift build`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::error::ErrorKind;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;
use url::Url;

use super::compile::{self, Input};
use super::console::{self, count, size};
use super::max_files;
use super::publish::{is_ours, publish};
use crate::site::{Layout, PAGE, Site, page, pages, stamp};

/// What the strictest of the common static hosts accept.
const MAX_FILE_BYTES: usize = 25 << 20;

const EXAMPLES: &str = "\
Examples:
  papersift build papers.csv --out search
  papersift build orals.bib posters.ris --out search --map
  papersift build papers.jsonl.gz --out offline --single-file
  papersift build lab.bib --out publications --pages --base-url https://example.org/publications/";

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
    /// Pack the index so that the site has at most this many files. The answers stay the same
    #[arg(long, value_name = "N", default_value_t = max_files::DEFAULT)]
    max_files: usize,
    /// Also write pages that need no script: a list, one page for each paper, and sitemap.xml
    #[arg(long, requires = "base_url", conflicts_with = "single_file")]
    pages: bool,
    /// The address that the folder will have on the web, for --pages
    #[arg(long, value_name = "URL", requires = "pages", value_parser = folder_address)]
    base_url: Option<Url>,
    /// Print the report as JSON: what is published, what is left out, and the warnings
    #[arg(long)]
    json: bool,
    /// Fail on any warning, before anything is written
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    options: compile::Options,
}

fn folder_address(text: &str) -> Result<Url, &'static str> {
    let folder = text.trim().trim_end_matches(PAGE).trim_end_matches('/');
    let is_plain = |url: &Url| url.query().or(url.fragment()).or(url.password()).is_none() && url.username().is_empty();
    let url =
        Url::parse(&format!("{folder}/")).ok().filter(|url| ["http", "https"].contains(&url.scheme()) && is_plain(url));
    url.ok_or("give the folder's web address, such as https://example.org/publications/, with no password, ? or #")
}

pub fn run(args: &Args) -> Result<()> {
    if args.single_file && args.layout == Layout::Split {
        clap::Error::raw(ErrorKind::ArgumentConflict, "--single-file cannot be used with --layout split\n").exit();
    }
    let mut input = Input::read(&args.files, &args.options)?;
    let page_files = if args.pages { pages::file_count(input.collection.papers.len()) } else { 0 };
    let (layout, max_parts) = max_files::plan(args.max_files, args.layout, args.single_file, page_files)?;
    let report = input.report.as_mut().expect("there are files");
    report.warnings.extend(folder_warnings(args));
    let (mut json, mut warnings) = (serde_json::to_value(&*report)?, report.warnings.clone());
    if args.json {
        warnings.iter().for_each(console::warn)
    } else {
        console::note(report)
    }

    let mut advice = String::new();
    // Indexing may take minutes, which a build that must fail can spare.
    if !args.strict || warnings.is_empty() {
        let compiled = input.index(&args.options, max_parts, args.base_url.as_ref())?;
        let papers = count(compiled.papers, "paper");
        let site = if args.single_file { Site::single_file(&compiled) } else { Site::new(compiled, layout) };
        warnings.extend(host_warnings(&site).inspect(|warning| console::warn(warning)));
        if !args.strict || warnings.is_empty() {
            publish(&site, &args.out)?;
            let (files, bytes) = (site.files().count(), site.files().map(|(_, bytes)| bytes.len()).sum());
            json["site"] = json!({"folder": args.out.to_string_lossy(), "files": files, "bytes": bytes});
            let next = if args.single_file { single_file_advice(&args.out) } else { folder_advice(&args.out) };
            advice = format!("Built {papers} into {} ({}).\n{next}", count(files, "file"), size(bytes));
            advice.extend(
                args.base_url
                    .iter()
                    .map(|url| format!("\n\nThe list that needs no script will be at {url}{}", pages::list_path())),
            );
        }
    }
    if args.json {
        json["warnings"] = json!(warnings);
        console::print_json(&json.to_string())?;
    }
    ensure!(!advice.is_empty(), "nothing was written, because of --strict and {}", count(warnings.len(), "warning"));
    if args.json { Ok(()) } else { console::print(&advice) }
}

/// What would be uploaded with the site, and holds more than the site shows.
fn folder_warnings(args: &Args) -> Vec<String> {
    let Ok(out) = args.out.canonicalize() else { return Vec::new() };
    // A link in the folder is uploaded as what it leads to.
    let place =
        |file: &Path| Some(std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?.join(file.file_name()?));
    let is_inside = |file: &&PathBuf| {
        [file.canonicalize().ok(), place(file)].iter().flatten().any(|path| path.starts_with(&out) && path.exists())
    };
    let inputs = args.files.iter().filter(is_inside).map(|file| {
        format!("the output folder holds the input {}. Uploading the folder publishes all of it, also what was left out; choose another folder for --out", file.display())
    });
    let mut paths: Vec<_> = fs::read_dir(&args.out).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let pages = paths.iter().filter(|path| path.extension().is_some_and(|ending| ending == "html" || ending == "htm")).filter_map(|path| {
        let (text, is_ready_page) = (fs::read(path).ok()?, path.ends_with(PAGE));
        if is_ready_page && stamp::content(PAGE, &text).is_some() {
            None
        } else if page::wasm_of(&String::from_utf8_lossy(&text)).is_some() {
            Some(format!("{} is kept, and is a single-file site that holds the papers of an older build; delete it unless those may be published", path.display()))
        } else {
            let whose = "was not written by papersift, or has been changed since";
            (is_ready_page && !args.single_file).then(|| format!("{} {whose}, so it is kept in place of the ready page", path.display()))
        }
    });
    let sitemap = args.out.join(pages::SITEMAP);
    let is_foreign = args.pages && sitemap.exists() && !is_ours(&args.out, pages::SITEMAP);
    let sitemap = is_foreign.then(|| {
        format!(
            "{} was not written by papersift, or has been changed since, so it is kept in place of the pages' sitemap",
            sitemap.display()
        )
    });
    inputs.chain(pages).chain(sitemap).collect()
}

fn host_warnings(site: &Site) -> impl Iterator<Item = String> {
    site.files().filter(|(_, bytes)| bytes.len() > MAX_FILE_BYTES).map(|(name, bytes)| {
        format!("{name} is {}, and some hosts refuse files over 25 MiB; see --layout split", size(bytes.len()))
    })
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
         <script type=\"module\" src=\"{folder}/widget.js\"></script>\n\
         <paper-search src=\"{folder}/\"></paper-search>",
        console::inert(&out.to_string_lossy()),
        folder = utf8_percent_encode(&folder, IN_URL),
    )
}
