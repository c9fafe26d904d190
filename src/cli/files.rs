//! Paths to named bytes: files, folders and standard input.

use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::settings;
use super::system::{self, Entry, exists, is_dir};
use crate::config::InputConfig;
use crate::input::limits::{FILE_BYTES, MIB};
use crate::input::{self, Fault, InputError, Reader, Reading};
use crate::site::{CONTENTS, MANIFEST, PAGE, pages, stamp};

/// The stems of files that lie beside lists, in a list's format, and are not lists.
const COMPANIONS: &str = "readme license licence changelog contributing code_of_conduct package package-lock \
    requirements robots _index _config config mkdocs docker-compose";

/// Reads files and folders into one collection, and says what it understood. The path `-` is standard input.
/// Files that are among `settings`, by their real paths, are passed over.
pub fn read(paths: &[PathBuf], config: &InputConfig, settings: &[PathBuf]) -> Result<Reading, InputError> {
    let is_list =
        |path: &&PathBuf| settings.is_empty() || !system::canonicalize(path).is_ok_and(|path| settings.contains(&path));
    let mut reader = Reader::new(config);
    for (done, path) in paths.iter().enumerate().filter(|(_, path)| is_stdin(path) || is_list(path)) {
        system::announce("reading", done, paths.len());
        if is_stdin(path) || !is_dir(path) {
            reader.add(&name_of(path), load(path)?)?;
            continue;
        }
        let mut found = Found::default();
        found.walk(path)?;
        if found.files.is_empty() {
            return Err(Fault::new("the folder holds no file of a known format").in_file(&name_of(path)));
        }
        for file in found.files.iter().filter(is_list) {
            reader.add_found(&name_of(file), load(file)?)?;
        }
        found.ignored.iter().for_each(|file| reader.ignore(name_of(file)));
    }
    reader.finish()
}

/// The files below a folder, by name.
#[derive(Default)]
struct Found {
    files: Vec<PathBuf>,
    ignored: Vec<PathBuf>,
    /// Links may lead to a folder twice, or in a circle.
    visited: HashSet<PathBuf>,
}

impl Found {
    fn walk(&mut self, folder: &Path) -> Result<(), InputError> {
        let failed = |error| unreadable(folder, error);
        if !self.visited.insert(system::canonicalize(folder).map_err(failed)?) {
            return Ok(());
        }
        let mut paths = system::list(folder).map_err(failed)?;
        paths.sort();
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            // Excel keeps a `~$` file beside a workbook that is open.
            if name.starts_with('.') || name.starts_with("~$") || name == settings::NAME || is_built(&path, &name) {
                continue;
            }
            let stem = name.split('.').next().unwrap_or_default();
            // Hugo Blox keeps a paper's BibTeX beside its page.
            let is_repeat = name == "cite.bib" && exists(&path.with_file_name("index.md"));
            let is_list = !is_repeat && !COMPANIONS.split(' ').any(|other| other == stem);
            if input::is_named_as_rejected(stem) {
                self.ignored.push(path);
            } else if is_dir(&path) && !["node_modules", "__macosx", "_drafts"].contains(&name.as_str()) {
                self.walk(&path)?;
            } else if system::entry(&path).ok() == Some(Entry::File) && input::has_known_extension(&name) && is_list {
                self.files.push(path);
            } else {
                self.ignored.push(path);
            }
        }
        Ok(())
    }
}

/// Whether papersift wrote it: a site's folder, or a part of a site that lies among the input.
fn is_built(path: &Path, name: &str) -> bool {
    let is_beside_manifest = || exists(&path.with_file_name(MANIFEST));
    name == MANIFEST
        || exists(&path.join(MANIFEST))
        || stamp::is_hash(name) && exists(&path.join(CONTENTS))
        || is_page(path)
        || (name == PAGE || name == pages::SITEMAP || name.ends_with(".js")) && is_beside_manifest()
}

/// Whether it is a page that `--pages` wrote. Read as input, its citation tags would republish a deleted paper.
fn is_page(path: &Path) -> bool {
    let site = path.parent().filter(|folder| folder.ends_with(pages::FOLDER)).and_then(Path::parent);
    let name = format!("{}/{}", pages::FOLDER, path.file_name().unwrap_or_default().to_string_lossy());
    site.is_some_and(|site| exists(&site.join(MANIFEST)) && super::publish::is_ours(site, &name))
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn name_of(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

fn unreadable(path: &Path, error: io::Error) -> InputError {
    Fault::new(format!("cannot read it: {error}")).in_file(&name_of(path))
}

fn load(path: &Path) -> Result<Vec<u8>, InputError> {
    system::read_at_most((!is_stdin(path)).then_some(path), FILE_BYTES).map_err(|error| match error.kind() {
        ErrorKind::FileTooLarge => {
            let cause = format!("the file is larger than the limit of {} GiB", FILE_BYTES / MIB / 1024);
            Fault::new(cause).in_file(&name_of(path))
        }
        _ => unreadable(path, error),
    })
}
