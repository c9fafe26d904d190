//! What an earlier build left in the output folder.

use std::collections::HashSet;
use std::path::Path;

use crate::site::pages::{FOLDER, SITEMAP};
use crate::site::{Site, stamp};
use crate::system::{self, Entry};

/// Whether papersift wrote the file `name` in `out`, as it now stands.
pub fn is_ours(out: &Path, name: &str) -> bool {
    let path = out.join(name);
    system::own_entry(&path).ok() == Some(Entry::File)
        && system::read(&path).is_ok_and(|file| stamp::content(name, &file).is_some())
}

/// The files among the static pages that the site does not have, and that papersift may have written.
pub fn pages(site: &Site, out: &Path) -> Vec<String> {
    let current: HashSet<_> = site.top.iter().map(|(name, _)| name).collect();
    let entries = system::list(&out.join(FOLDER)).into_iter().flatten();
    let names = entries.map(|entry| format!("{FOLDER}/{}", entry.file_name().unwrap_or_default().display()));
    // The owner may keep large PDFs there, which need not be read.
    let is_text = |name: &String| [".html", ".htm", ".css", ".xml"].iter().any(|end| name.ends_with(end));
    let mut stale: Vec<_> =
        names.chain([SITEMAP.into()]).filter(|name| !current.contains(name) && is_text(name)).collect();
    stale.sort();
    stale
}

/// A warning for each of those that papersift wrote and cannot remove, since someone has edited it.
pub fn edited_pages(site: &Site, out: &Path) -> Vec<String> {
    let is_edited = |name: &String| {
        let Ok(file) = system::read(&out.join(name)) else { return false };
        // By its bare name, it is a file of another site that has this folder.
        let names = [name, name.rsplit('/').next().unwrap_or_default()];
        stamp::is_marked(&String::from_utf8_lossy(&file))
            && names.iter().all(|name| stamp::content(name, &file).is_none())
    };
    let warning = |name: String| {
        format!(
            "{} is no longer part of the site, but has been edited, so it is kept and stays online; delete it unless it may be published",
            out.join(name).display()
        )
    };
    pages(site, out).into_iter().filter(is_edited).map(warning).collect()
}
