//! All that papersift downloads: models from the Hugging Face hub, and papers from OpenReview.

mod http;
pub mod hub;
pub mod openreview;

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

/// An environment variable, unless it is blank.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

/// A temporary file to `persist` as `path`, which then appears whole or not at all.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened as any new file is, since a temporary file would be readable by its owner alone.
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}
