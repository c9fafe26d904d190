//! The files below a folder that may be lists or pages.

use std::collections::HashSet;

use super::Source;
use crate::input::{self, InputError};
use crate::pipeline::settings;
use crate::site::{CONTENTS, MANIFEST, NOTICES, PAGE, pages, stamp};

/// The stems of files that lie beside lists, in a list's format, and are not lists.
const COMPANIONS: &str = "readme license licence changelog contributing code_of_conduct package package-lock \
    requirements robots _index _config config mkdocs docker-compose";

pub struct File {
    pub source: Box<dyn Source>,
    /// From the folder, with `/` on every system.
    pub path: String,
    /// By its name, it is no list.
    pub is_companion: bool,
}

#[derive(Default)]
pub struct Folder {
    /// By name.
    pub files: Vec<File>,
    pub ignored: Vec<String>,
    /// Links may lead to a folder twice, or in a circle.
    visited: HashSet<String>,
}

impl Folder {
    pub fn of(source: &dyn Source) -> Result<Self, InputError> {
        let mut folder = Self::default();
        folder.walk(source, "")?;
        Ok(folder)
    }

    fn walk(&mut self, folder: &dyn Source, above: &str) -> Result<(), InputError> {
        if !self.visited.insert(folder.identity()) {
            return Ok(());
        }
        let mut entries = folder.entries().map_err(|fault| fault.in_file(&folder.name()))?;
        entries.sort_by(|(one, _), (other, _)| one.cmp(other));
        let [is_site, has_page] = [MANIFEST, "index.md"].map(|wanted| entries.iter().any(|(name, _)| name == wanted));
        if is_site && !above.is_empty() {
            return Ok(());
        }
        let may_hold_pages = folder.name().trim_end_matches(['/', '\\']).ends_with(pages::FOLDER);
        for (own_name, source) in entries {
            let (name, path) = (own_name.to_lowercase(), format!("{above}{own_name}"));
            let is_built = is_site
                && ([MANIFEST, NOTICES, PAGE, pages::SITEMAP].contains(&&*name) || name.ends_with(".js"))
                || stamp::is_hash(&name) && is_build(&*source)
                || may_hold_pages && is_page(&own_name, &*source);
            // Excel keeps a `~$` file beside a workbook that is open.
            if name.starts_with('.') || name.starts_with("~$") || name == settings::NAME || is_built {
                continue;
            }
            let stem = name.split('.').next().unwrap_or_default();
            // Hugo Blox keeps a paper's BibTeX beside its page.
            let is_companion = name == "cite.bib" && has_page || COMPANIONS.split(' ').any(|other| other == stem);
            if source.is_folder() && !["node_modules", "__macosx", "_drafts"].contains(&name.as_str()) {
                self.walk(&*source, &format!("{path}/"))?;
            } else if source.is_file() && input::has_known_extension(&name) {
                self.files.push(File { source, path, is_companion });
            } else {
                self.ignored.push(source.name());
            }
        }
        Ok(())
    }
}

fn is_build(folder: &dyn Source) -> bool {
    folder.entries().is_ok_and(|entries| entries.iter().any(|(name, _)| name == CONTENTS))
}

/// Whether `--pages` wrote it. Read as input, its citation tags would republish a deleted paper.
fn is_page(name: &str, file: &dyn Source) -> bool {
    let is_stamped = |bytes: Vec<u8>| stamp::content(&format!("{}/{name}", pages::FOLDER), &bytes).is_some();
    [".html", ".htm", ".css"].iter().any(|end| name.ends_with(end))
        && file.is_file()
        && file.bytes().is_ok_and(is_stamped)
}
