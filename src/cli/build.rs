//! `papersift build`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use url::Url;

use super::compile::{self, Input};
use super::console::{self, count, size};
use super::publish::{is_ours, publish};
use super::{max_files, path_parser, system, wildcards};
use crate::site::{Compiled, Layout, PAGE, Site, page, pages, stamp};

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
    /// The folder to write. Files in it that papersift did not write are left alone
    #[arg(long, value_name = "DIR", value_parser = path_parser())]
    out: PathBuf,
    /// Print the report as JSON: what is published, what is left out, and the warnings
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    job: Job,
}

// What to build, wherever it goes.
#[derive(clap::Args)]
pub struct Job {
    /// Lists of papers (JSON, CSV, xlsx, BibTeX, RIS, Atom, plain text...), folders of them, or - for stdin
    #[arg(value_name = "FILE", required = true, value_parser = path_parser())]
    files: Vec<PathBuf>,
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
    let Args { out, json, job } = args;
    let built = job.run(Some(out), args)?;
    if *json {
        console::print_json(&built.report.to_string())?;
        return built.site().map(drop);
    }
    let (papers, (files, bytes)) = (count(built.papers, "paper"), extent(built.site()?));
    let next = if job.single_file { single_file_advice(out) } else { folder_advice(out) };
    let list = job
        .base_url
        .as_ref()
        .map(|url| format!("\n\nThe list that needs no script will be at {url}{}", pages::list_path()));
    let (files, bytes, list) = (count(files, "file"), size(bytes), list.unwrap_or_default());
    console::print(&format!("Built {papers} into {files} ({bytes}).\n{next}{list}"))
}

/// Is shown a build's steps as they end.
pub trait Observer {
    fn read(&self, input: &Input);
    fn indexed(&self, _: &Compiled) {}
}

impl Observer for Args {
    fn read(&self, input: &Input) {
        let report = input.report.as_ref().expect("there are files");
        if self.json { report.warnings.iter().for_each(console::warn) } else { console::note(report) }
    }
}

pub struct Built {
    /// As `--json` prints it.
    pub report: Value,
    papers: usize,
    warnings: usize,
    site: Option<Site>,
}

impl Built {
    pub fn site(&self) -> Result<&Site> {
        let warnings = count(self.warnings, "warning");
        self.site.as_ref().with_context(|| format!("nothing was written, because of --strict and {warnings}"))
    }
}

impl Job {
    /// The input, and the paths that it came from.
    pub fn read(&self) -> Result<(Input, Vec<PathBuf>)> {
        let files = wildcards::expand(&self.files)?;
        Ok((Input::read(&files, &self.options)?, files))
    }

    /// Builds the site, and publishes it in `out` if there is one.
    pub fn run(&self, out: Option<&Path>, observer: &impl Observer) -> Result<Built> {
        if self.single_file && self.layout == Layout::Split {
            let cause = "--single-file cannot be used with --layout split\n";
            return Err(clap::Error::raw(ErrorKind::ArgumentConflict, cause).into());
        }
        let (mut input, files) = self.read()?;
        let papers = input.collection.papers.len();
        let page_files = if self.pages { pages::file_count(papers) } else { 0 };
        let (layout, max_parts) = max_files::plan(self.max_files, self.layout, self.single_file, page_files)?;
        let report = input.report.as_mut().expect("there are files");
        report.warnings.extend(out.into_iter().flat_map(|out| folder_warnings(self, &files, out)));
        let (mut report, mut warnings) = (serde_json::to_value(&*report)?, report.warnings.clone());
        observer.read(&input);

        let may_go_on = |warnings: &[String]| !self.strict || warnings.is_empty();
        let mut site = None;
        // Indexing may take minutes, which a build that must fail can spare.
        if may_go_on(&warnings) {
            let compiled = input.index(&self.options, max_parts, self.base_url.as_ref())?;
            observer.indexed(&compiled);
            let made = if self.single_file { Site::single_file(&compiled) } else { Site::new(compiled, layout) };
            warnings.extend(host_warnings(&made).inspect(|warning| console::warn(warning)));
            site = may_go_on(&warnings).then_some(made);
        }
        if let Some((site, out)) = site.as_ref().zip(out) {
            system::announce("writing", 0, 0);
            warnings.extend(publish(site, out)?.inspect(|warning| console::warn(warning)));
            let (files, bytes) = extent(site);
            report["site"] = json!({"folder": out.to_string_lossy(), "files": files, "bytes": bytes});
        }
        report["warnings"] = json!(warnings);
        Ok(Built { report, papers, warnings: warnings.len(), site })
    }
}

/// Its files and bytes.
fn extent(site: &Site) -> (usize, usize) {
    (site.files().count(), site.files().map(|(_, bytes)| bytes.len()).sum())
}

/// What would be uploaded with the site, and holds more than the site shows.
fn folder_warnings(job: &Job, files: &[PathBuf], out: &Path) -> Vec<String> {
    let Ok(real_out) = system::canonicalize(out) else { return Vec::new() };
    // A link in the folder is uploaded as what it leads to.
    let place = |file: &Path| Some(system::canonicalize(file.parent()?.join(".")).ok()?.join(file.file_name()?));
    let is_inside = |file: &&PathBuf| {
        let paths = [system::canonicalize(file).ok(), place(file)];
        paths.iter().flatten().any(|path| path.starts_with(&real_out) && system::exists(path))
    };
    let inputs = files.iter().filter(is_inside).map(|file| {
        format!("the output folder holds the input {}. Uploading the folder publishes all of it, also what was left out; choose another folder for --out", file.display())
    });
    let mut paths = system::list(out).unwrap_or_default();
    paths.sort();
    let pages = paths.iter().filter(|path| path.extension().is_some_and(|ending| ending == "html" || ending == "htm")).filter_map(|path| {
        let (text, is_ready_page) = (system::read(path).ok()?, path.ends_with(PAGE));
        if is_ready_page && stamp::content(PAGE, &text).is_some() {
            None
        } else if page::wasm_of(&String::from_utf8_lossy(&text)).is_some() {
            Some(format!("{} is kept, and is a single-file site that holds the papers of an older build; delete it unless those may be published", path.display()))
        } else {
            let whose = "was not written by papersift, or has been changed since";
            (is_ready_page && !job.single_file).then(|| format!("{} {whose}, so it is kept in place of the ready page", path.display()))
        }
    });
    let sitemap = out.join(pages::SITEMAP);
    let is_foreign = job.pages && system::exists(&sitemap) && !is_ours(out, pages::SITEMAP);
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
