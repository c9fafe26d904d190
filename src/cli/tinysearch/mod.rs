//! `papersift tinysearch`: tinysearch's command line, answered by papersift's engine.

mod module;
mod posts;
mod storage;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::console::{self, count, inert};
use crate::index::{self, BuildOptions};
use crate::{Paper, Part};

const LOADER: &str = include_str!(concat!(env!("PAPERSIFT_PKG"), "/tinysearch.js"));
const DEMO: &str = include_str!("demo.html");

const EXAMPLES: &str = "\
Examples:
  papersift tinysearch --release -p static posts.json
  papersift tinysearch -m storage -p out posts.json
  papersift tinysearch -m search -S rust -N 3 out/storage

A tinysearch.toml beside FILE names the fields, as it does for tinysearch.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, version)]
pub struct Args {
    /// The posts, as a JSON array; for -m search, a storage file of either tool
    file: PathBuf,
    /// What to do
    #[arg(short, long, value_enum, default_value_t = Mode::Wasm)]
    mode: Mode,
    /// The folder to write
    #[arg(short, long, value_name = "DIR", default_value = "wasm_output")]
    path: PathBuf,
    /// Leave out demo.html
    #[arg(long)]
    release: bool,
    /// The query, for -m search
    #[arg(short = 'S', long, value_name = "QUERY", default_value = "", allow_hyphen_values = true)]
    search_term: String,
    /// The most results, for -m search
    #[arg(short = 'N', long, value_name = "N", default_value_t = 5)]
    num_searches: u32,
    /// The name of the .js and the .wasm, with _ for each -
    #[arg(long, value_name = "NAME", default_value = "tinysearch-engine", value_parser = parse_name)]
    crate_name: String,
    /// Accepted: the engine is always optimised
    #[arg(short, long)]
    optimize: bool,
    /// Accepted: there is one kind of index
    #[arg(long, value_name = "KIND", value_parser = ["exact", "xor8"], ignore_case = true)]
    indexer: Option<String>,
    /// Accepted: no crate is generated
    #[arg(long, value_name = "DIR")]
    crate_path: Option<PathBuf>,
    /// Accepted: no crate is generated
    #[arg(short, long, value_name = "TOML")]
    engine_version: Option<String>,
    /// Accepted: no crate is generated
    #[arg(long)]
    non_top_level_crate: bool,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Mode {
    /// write a .wasm and the .js that loads it
    Wasm,
    /// write the index alone, as `storage`
    Storage,
    /// search a storage file
    Search,
    /// not available: papersift compiles nothing
    Crate,
}

/// A crate's name, spelt as its files are.
fn parse_name(name: &str) -> Result<String, &'static str> {
    let valid = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
    valid.then(|| name.replace('-', "_")).ok_or("a crate's name has only letters, digits, - and _")
}

pub fn run(args: &Args) -> Result<()> {
    let ignored = [
        ("--indexer", args.indexer.is_some()),
        ("--crate-path", args.crate_path.is_some()),
        ("--engine-version", args.engine_version.is_some()),
        ("--non-top-level-crate", args.non_top_level_crate),
    ];
    for (flag, _) in ignored.iter().filter(|(_, given)| *given) {
        console::warn(format_args!(
            "{flag} has no effect: papersift has one ready-made engine, and generates no crate"
        ));
    }
    match args.mode {
        Mode::Wasm => write_wasm(args),
        Mode::Storage => {
            let storage = module::storage(&index(&args.file)?);
            console::note("Only `papersift tinysearch -m search` reads this storage; the tinysearch crate cannot.");
            write(&args.path, &[("storage", &storage)])
        }
        Mode::Search => {
            let found = storage::search(&args.file, &args.search_term, args.num_searches)?;
            found.iter().try_for_each(|post| {
                console::print(&inert(&format!("Title: {}, Url: {}, Meta: {}", post.title, post.url, post.meta)))
            })
        }
        Mode::Crate => bail!(
            "-m crate is not supported: papersift's engine is ready-made, so there is no crate to generate. \
             Use -m wasm for a web page, or the papersift library from Rust"
        ),
    }
}

fn index(file: &Path) -> Result<Vec<Part>> {
    let mut collection = posts::read(file)?;
    let posts = count(collection.papers.len(), "post");
    if collection.papers.is_empty() {
        // A new blog's first build must not fail. An index needs a paper, and no query finds a blank one.
        collection.papers.push(Paper { id: "blank".into(), ..Paper::default() });
    }
    let mut options = BuildOptions::default();
    options.config.search.facets = Some(Vec::new());
    let index = index::build(&collection, &options).with_context(|| file.display().to_string())?;
    console::note(format_args!("Indexed {posts}."));
    // Its API has only `search`.
    Ok(crate::site::whole(index.parts).into_iter().filter(|part| !part.is_seldom_read()).collect())
}

fn write_wasm(args: &Args) -> Result<()> {
    let wasm = module::with_engine(&index(&args.file)?);
    let (wasm_name, loader_name) = (format!("{}.wasm", args.crate_name), format!("{}.js", args.crate_name));
    let (loader, demo) = (LOADER.replace("__PAPERSIFT_WASM__", &wasm_name), DEMO.replace("{{loader}}", &loader_name));
    let mut files = vec![(wasm_name.as_str(), wasm.as_slice()), (&loader_name, loader.as_bytes())];
    if !args.release {
        files.push(("demo.html", demo.as_bytes()));
    }
    write(&args.path, &files)?;
    console::note(format_args!(
        "Upload {loader_name} too, and call its init_tinysearch(). \
         The raw wasm exports and the API from before tinysearch 0.9 do not carry over."
    ));
    Ok(())
}

/// Replaces the files, as tinysearch would, but none until all are written.
fn write(folder: &Path, files: &[(&str, &[u8])]) -> Result<()> {
    let cannot_write = || format!("cannot write to {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot_write)?;
    let staging = tempfile::Builder::new().prefix(".papersift").tempdir_in(folder).with_context(cannot_write)?;
    for (name, bytes) in files {
        fs::write(staging.path().join(name), bytes).with_context(cannot_write)?;
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::rename(staging.path().join(name), &path).with_context(|| format!("cannot write {}", path.display()))?;
        console::print(&inert(&format!("Wrote {} ({})", path.display(), console::size(bytes.len()))))?;
    }
    Ok(())
}
