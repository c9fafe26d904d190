//! `papersift serve`. The site is kept in memory, so no request can reach a file on the disk.

mod http;
mod watch;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, PoisonError, RwLock};
use std::thread;

use anyhow::{Context, Result};

use super::compile::Compile;
use super::console::{self, count};
use crate::disk;
use crate::pipeline::{Options, Reading};

const USUAL_PORT: u16 = 8000;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  papersift serve\n  papersift serve papers.csv --port 4000")]
pub struct Args {
    /// Lists of papers, or folders of them [default: the bundled sample]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The port on 127.0.0.1; 0 is any free one [default: 8000, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    options: Compile,
}

pub fn run(args: &Args) -> Result<()> {
    let listener = listen(args.port)?;
    let inputs = disk::expand(&args.files)?;
    let settings = disk::settings_candidates(args.options.config.as_deref(), &inputs);
    let mut watcher = watch::Watcher::new([inputs.clone(), settings].concat());
    let files = Arc::new(RwLock::new(build(&inputs, &args.options)?));
    console::print(&format!("Serving at http://{}/", listener.local_addr()?))?;
    console::note("Press Ctrl-C to stop.");

    let served = Arc::clone(&files);
    thread::spawn(move || {
        let Err(error) = http::serve(listener, &served);
        console::error(&anyhow::Error::new(error).context("the preview server stopped"));
        std::process::exit(1);
    });
    loop {
        watcher.wait_for_change();
        match build(&inputs, &args.options) {
            Ok(rebuilt) => {
                *files.write().unwrap_or_else(PoisonError::into_inner) = rebuilt;
                console::note("Rebuilt. Reload the page to see it.");
            }
            Err(error) => {
                console::error(&error);
                console::note("Still serving the last good build.");
            }
        }
    }
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let wanted = port.unwrap_or(USUAL_PORT);
    match bind(wanted) {
        Err(error) if port.is_none() && error.kind() == ErrorKind::AddrInUse => bind(0),
        outcome => outcome,
    }
    .with_context(|| format!("cannot listen on port {wanted} (--port chooses another)"))
}

fn build(inputs: &[PathBuf], compile: &Compile) -> Result<http::Files> {
    let reading = if inputs.is_empty() { Reading::sample(compile.settings(inputs)?) } else { compile.read(inputs)? };
    match inputs {
        [] => console::note("No file was given, so this is the bundled sample of fictional papers."),
        _ => console::note(&reading.input.report),
    }
    let papers = count(reading.input.collection.papers.len(), "paper");
    let built = compile.build(reading, &Options { map: compile.map || inputs.is_empty(), ..Options::default() })?;
    console::note(format_args!("Indexed {papers}."));
    Ok(built.site()?.files().map(|(path, bytes)| (path, bytes.into())).collect())
}
