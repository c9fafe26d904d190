//! All that papersift downloads: models from the Hugging Face hub, and papers from OpenReview.

mod http;
pub mod hub;
pub mod openreview;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use regex::{Captures, Regex};
use tempfile::NamedTempFile;

/// An environment variable, unless it is blank.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}

/// The path in the variable `name`, with `~`, `$NAME` and `${NAME}` expanded as Hugging Face's clients expand them.
/// A Dockerfile or a workflow sets variables without a shell to do that.
pub fn path_variable(variable: &dyn Fn(&str) -> Option<String>, name: &str) -> Option<PathBuf> {
    let reference = Regex::new(r"\$(?:([0-9A-Z_a-z]+)|\{([^}]*)\})").expect("the pattern is valid");
    let expand = |found: &Captures| variable(found.extract::<1>().1[0]).unwrap_or_else(|| found[0].to_owned());
    let path = PathBuf::from(&*reference.replace_all(&variable(name)?, expand));
    let home = variable("HOME").filter(|_| cfg!(unix)).map(PathBuf::from).or_else(std::env::home_dir);
    Some(path.strip_prefix("~").ok().zip(home).map_or_else(|| path.clone(), |(rest, home)| home.join(rest)))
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
