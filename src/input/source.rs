//! Paths to bytes: folders, standard input and gzip.

use super::error::{Fault, InputError};
use super::formats;
use super::limits::{self, FILE_BYTES, MIB};
use super::words::listed;
use flate2::read::MultiGzDecoder;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The stems of files that lie beside lists, in a list's format, and are not lists.
const COMPANIONS: &str = "readme license licence changelog contributing package package-lock requirements robots";

#[derive(Default)]
pub struct Found {
    pub files: Vec<PathBuf>,
    pub ignored: Vec<String>,
    /// Links may lead to a folder twice, or in a circle.
    visited: HashSet<PathBuf>,
}

/// The files that `paths` stand for: a folder gives those of known formats below it, by name.
pub fn find(paths: &[PathBuf]) -> Result<Found, InputError> {
    let mut found = Found::default();
    for path in paths {
        if is_stdin(path) || !path.is_dir() {
            found.files.push(path.clone());
            continue;
        }
        let before = found.files.len();
        found.visited.clear();
        found.walk(path)?;
        if found.files.len() == before {
            return Err(Fault::new("the folder holds no file of a known format").in_file(&name_of(path)));
        }
    }
    if found.files.is_empty() { Err(InputError::NoFiles) } else { Ok(found) }
}

impl Found {
    fn walk(&mut self, folder: &Path) -> Result<(), InputError> {
        let failed = |error| Fault::from(error).in_file(&name_of(folder));
        if !self.visited.insert(folder.canonicalize().map_err(failed)?) {
            return Ok(());
        }
        let entries = fs::read_dir(folder).map_err(failed)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>().map_err(failed)?;
        paths.sort();
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let is_built_site = path.join("papersift.json").exists();
            // Excel keeps a `~$` file beside a workbook that is open.
            if name.starts_with('.') || name.starts_with("~$") || name == "papersift.toml" || is_built_site {
                continue;
            }
            let stem = name.split('.').next().unwrap_or_default();
            if path.is_dir() && !listed("node_modules __macosx", &name) {
                self.walk(&path)?;
            } else if path.is_file() && formats::has_known_extension(&name) && !listed(COMPANIONS, stem) {
                self.files.push(path);
            } else {
                self.ignored.push(name_of(&path));
            }
        }
        Ok(())
    }
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn name_of(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

/// A file's content, unpacked if it is gzip.
pub fn load(path: &Path) -> Result<Vec<u8>, Fault> {
    let too_large = || Fault::new(format!("the file is larger than the limit of {} GiB", FILE_BYTES / MIB / 1024));
    let bytes = if is_stdin(path) {
        read_at_most(io::stdin().lock(), FILE_BYTES)?
    } else {
        let file = File::open(path)?;
        if file.metadata()?.len() > FILE_BYTES as u64 {
            return Err(too_large());
        }
        read_at_most(file, FILE_BYTES)?
    };
    let bytes = bytes.ok_or_else(too_large)?;
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    let limit = limits::unpacked_bytes(bytes.len());
    match read_at_most(MultiGzDecoder::new(&bytes[..]), limit) {
        Ok(Some(unpacked)) => Ok(unpacked),
        Ok(None) => Err(Fault::new(format!(
            "the gzip data expands beyond the limit of {} MiB for a file of its size; if that is meant, unpack it first",
            limit / MIB
        ))),
        Err(error) => Err(Fault::new(format!("the gzip data is damaged or cut short: {error}"))),
    }
}

/// All of `reader`, or `None` if that is more than `limit` bytes.
fn read_at_most(reader: impl Read, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}
