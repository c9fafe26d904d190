//! `papersift inspect`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::Value;

use super::console::{self, count, inert, size};
use super::path_parser;
use super::published::Published;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  papersift inspect site\n  papersift inspect site --json")]
pub struct Args {
    /// A built site's folder, or a single-file site's page
    #[arg(value_parser = path_parser())]
    dir: PathBuf,
    /// Print the description as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let info = Published::read(&args.dir, |site| {
        let (files, bytes) = site.verify()?;
        let mut info = site.info()?;
        info["layout"] = site.layout().into();
        info["files"] = files.into();
        info["bytes"] = bytes.into();
        Ok(info)
    })?;
    if args.json { console::print_json(&info.to_string()) } else { console::print(&describe(&info)) }
}

fn describe(info: &Value) -> String {
    let number = |value: &Value| value.as_u64().unwrap_or_default() as usize;
    let text = |value: &Value| inert(value.as_str().unwrap_or("none"));
    let mut lines = vec![
        format!("Name:    {}", text(&info["name"])),
        format!("Papers:  {}", info["papers"]),
        format!("Format:  {}", info["format"]),
        format!("Layout:  {}", text(&info["layout"])),
        format!("Index:   {} in {}, undamaged", size(number(&info["bytes"])), count(number(&info["files"]), "file")),
        format!("Map:     {}", if info["map"] == true { "yes" } else { "no" }),
    ];
    for (place, field) in info["fields"].as_array().into_iter().flatten().enumerate() {
        let values = count(number(&field["values"]), "value");
        let range = field["min"].as_f64().zip(field["max"].as_f64());
        let range = range.map(|(min, max)| format!(" from {min} to {max}")).unwrap_or_default();
        let facet = if field["facet"] == true { ", a facet" } else { "" };
        let heading = if place == 0 { "Fields:" } else { "" };
        lines.push(format!("{heading:9}{}: {values}{range}{facet}", text(&field["name"])));
    }
    lines.join("\n")
}
