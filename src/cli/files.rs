//! Paths to named bytes: files, folders and standard input.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::config::InputConfig;
use crate::input::limits::{FILE_BYTES, MIB};
use crate::input::{self, Fault, InputError, Reader, Reading};
use crate::site::{CONTENTS, MANIFEST, PAGE, pages, stamp};

/// The stems of files that lie beside lists, in a list's format, and are not lists.
const COMPANIONS: &str = "readme license licence changelog contributing code_of_conduct package package-lock \
    requirements robots _index _config config mkdocs docker-compose";

/// Reads files and folders into one collection, and says what it understood. The path `-` is standard input.
pub fn read(paths: &[PathBuf], config: &InputConfig) -> Result<Reading, InputError> {
    let mut reader = Reader::new(config);
    for path in paths {
        if is_stdin(path) || !path.is_dir() {
            reader.add(&name_of(path), load(path)?)?;
            continue;
        }
        let mut found = Found::default();
        found.walk(path)?;
        if found.files.is_empty() {
            return Err(Fault::new("the folder holds no file of a known format").in_file(&name_of(path)));
        }
        for file in &found.files {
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
        if !self.visited.insert(folder.canonicalize().map_err(failed)?) {
            return Ok(());
        }
        let entries = fs::read_dir(folder).map_err(failed)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>().map_err(failed)?;
        paths.sort();
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            // Excel keeps a `~$` file beside a workbook that is open.
            if name.starts_with('.') || name.starts_with("~$") || name == "papersift.toml" || is_built(&path, &name) {
                continue;
            }
            let stem = name.split('.').next().unwrap_or_default();
            // Hugo Blox keeps a paper's BibTeX beside its page.
            let is_repeat = name == "cite.bib" && path.with_file_name("index.md").exists();
            let is_list = !is_repeat && !COMPANIONS.split(' ').any(|other| other == stem);
            if input::is_named_as_rejected(stem) {
                self.ignored.push(path);
            } else if path.is_dir() && !["node_modules", "__macosx", "_drafts"].contains(&name.as_str()) {
                self.walk(&path)?;
            } else if path.is_file() && input::has_known_extension(&name) && is_list {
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
    let is_beside_manifest = || path.with_file_name(MANIFEST).exists();
    name == MANIFEST
        || path.join(MANIFEST).exists()
        || stamp::is_hash(name) && path.join(CONTENTS).exists()
        || is_page(path)
        || (name == PAGE || name == pages::SITEMAP || name.ends_with(".js")) && is_beside_manifest()
}

/// Its citation tags would bring back a paper that the input no longer has.
fn is_page(path: &Path) -> bool {
    let site = path.parent().filter(|folder| folder.ends_with(pages::FOLDER)).and_then(Path::parent);
    let name = format!("{}/{}", pages::FOLDER, path.file_name().unwrap_or_default().to_string_lossy());
    site.is_some_and(|site| site.join(MANIFEST).exists() && super::publish::is_ours(site, &name))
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
    let (limit, mut bytes) = (FILE_BYTES as u64, Vec::new());
    let length = match path.metadata() {
        _ if is_stdin(path) => io::stdin().take(limit + 1).read_to_end(&mut bytes),
        Ok(file) if file.len() > limit => Ok(usize::MAX),
        _ => File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)),
    };
    if length.map_err(|error| unreadable(path, error))? > FILE_BYTES {
        let cause = format!("the file is larger than the limit of {} GiB", FILE_BYTES / MIB / 1024);
        return Err(Fault::new(cause).in_file(&name_of(path)));
    }
    Ok(bytes)
}
