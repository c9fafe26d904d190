//! Warnings about the output folder.

use std::path::{Path, PathBuf};

use super::stale::is_ours;
use crate::pipeline::Options;
use crate::site::{PAGE, page, pages, stamp};
use crate::system;

/// What would be uploaded with the site, and holds more than the site shows.
pub fn hazards(out: &Path, files: &[PathBuf], options: &Options) -> Vec<String> {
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
            let has_rows = String::from_utf8_lossy(&text).contains(page::FIRST_SCREEN);
            let rows = if has_rows { format!("; its <table {}> lists papers of an older build, so delete that unless they may be published", page::FIRST_SCREEN) } else { String::new() };
            (is_ready_page && !options.single_file).then(|| format!("{} {whose}, so it is kept in place of the ready page{rows}", path.display()))
        }
    });
    let sitemap = out.join(pages::SITEMAP);
    let is_foreign = options.pages_at.is_some() && system::exists(&sitemap) && !is_ours(out, pages::SITEMAP);
    let sitemap = is_foreign.then(|| {
        format!(
            "{} was not written by papersift, or has been changed since, so it is kept in place of the pages' sitemap",
            sitemap.display()
        )
    });
    inputs.chain(pages).chain(sitemap).collect()
}
