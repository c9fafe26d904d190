//! Files and folders, wherever they are kept, and which of a folder's files are lists.

use std::collections::HashSet;

use super::settings;
use crate::config::InputConfig;
use crate::input::{self, Fault, InputError, Reader, Reading};
use crate::site::{CONTENTS, MANIFEST, PAGE, pages, stamp};

/// The stems of files that lie beside lists, in a list's format, and are not lists.
const COMPANIONS: &str = "readme license licence changelog contributing code_of_conduct package package-lock \
    requirements robots _index _config config mkdocs docker-compose";

/// What a folder holds, each with its own name.
pub type Entries = Vec<(String, Box<dyn Source>)>;

/// A file or a folder. A file's bytes are asked for only if it may be a list, and one file at a time.
pub trait Source {
    /// Its path, for messages. The extension hints at the format.
    fn name(&self) -> String;
    /// The same for every name that leads to it.
    fn identity(&self) -> String;
    fn is_file(&self) -> bool;
    fn is_folder(&self) -> bool;
    fn bytes(&self) -> Result<Vec<u8>, Fault>;
    fn entries(&self) -> Result<Entries, Fault>;
}

/// Reads files and folders into one collection. Those that are among `settings`, by their identities, are passed over.
pub fn read(
    sources: &[Box<dyn Source>],
    config: &InputConfig,
    settings: &[String],
    on_source: &dyn Fn(usize),
) -> Result<Reading, InputError> {
    let is_list = |source: &dyn Source| settings.is_empty() || !settings.contains(&source.identity());
    let load = |file: &dyn Source| file.bytes().map_err(|fault| fault.in_file(&file.name()));
    let mut reader = Reader::new(config);
    for (done, source) in sources.iter().map(Box::as_ref).enumerate().filter(|(_, source)| is_list(*source)) {
        on_source(done);
        if !source.is_folder() {
            reader.add(&source.name(), load(source)?)?;
            continue;
        }
        let mut found = Found::default();
        found.walk(source, true)?;
        if found.files.is_empty() {
            return Err(Fault::new("the folder holds no file of a known format").in_file(&source.name()));
        }
        for file in found.files.iter().map(Box::as_ref).filter(|file| is_list(*file)) {
            reader.add_found(&file.name(), load(file)?)?;
        }
        found.ignored.into_iter().for_each(|name| reader.ignore(name));
    }
    reader.finish()
}

/// The files below a folder, by name.
#[derive(Default)]
struct Found {
    files: Vec<Box<dyn Source>>,
    ignored: Vec<String>,
    /// Links may lead to a folder twice, or in a circle.
    visited: HashSet<String>,
}

impl Found {
    fn walk(&mut self, folder: &dyn Source, is_top: bool) -> Result<(), InputError> {
        if !self.visited.insert(folder.identity()) {
            return Ok(());
        }
        let mut entries = folder.entries().map_err(|fault| fault.in_file(&folder.name()))?;
        entries.sort_by(|(one, _), (other, _)| one.cmp(other));
        let [is_site, has_page] = [MANIFEST, "index.md"].map(|wanted| entries.iter().any(|(name, _)| name == wanted));
        if is_site && !is_top {
            return Ok(());
        }
        let may_hold_pages = folder.name().trim_end_matches(['/', '\\']).ends_with(pages::FOLDER);
        for (own_name, entry) in entries {
            let name = own_name.to_lowercase();
            let is_built = is_site && ([MANIFEST, PAGE, pages::SITEMAP].contains(&&*name) || name.ends_with(".js"))
                || stamp::is_hash(&name) && is_build(&*entry)
                || may_hold_pages && is_page(&own_name, &*entry);
            // Excel keeps a `~$` file beside a workbook that is open.
            if name.starts_with('.') || name.starts_with("~$") || name == settings::NAME || is_built {
                continue;
            }
            let stem = name.split('.').next().unwrap_or_default();
            // Hugo Blox keeps a paper's BibTeX beside its page.
            let is_repeat = name == "cite.bib" && has_page;
            let is_list = !is_repeat && !COMPANIONS.split(' ').any(|other| other == stem);
            if entry.is_folder() && !["node_modules", "__macosx", "_drafts"].contains(&name.as_str()) {
                self.walk(&*entry, false)?;
            } else if entry.is_file() && input::has_known_extension(&name) && is_list {
                self.files.push(entry);
            } else {
                self.ignored.push(entry.name());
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
    (name.ends_with(".html") || name.ends_with(".css")) && file.is_file() && file.bytes().is_ok_and(is_stamped)
}
