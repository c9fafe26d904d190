//! `*.bib`, where no shell has expanded it: on Windows, and in quotes.

use std::path::{Component, Path, PathBuf};

use wildmatch::WildMatch;

use crate::input::{Fault, InputError};
use crate::system::{self, Entry};

/// Each pattern becomes the paths that match it, sorted. A path that exists is no pattern, whatever its name.
pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, InputError> {
    let mut expanded = Vec::new();
    for path in paths {
        if !has_wildcard(&path.to_string_lossy()) || system::own_entry(path).is_ok() {
            expanded.push(path.clone());
            continue;
        }
        let found = matches(path, system::is_windows());
        if found.is_empty() {
            return Err(Fault::new("no file matches it").in_file(&path.to_string_lossy()));
        }
        expanded.extend(found);
    }
    Ok(expanded)
}

fn has_wildcard(text: &str) -> bool {
    text.contains(['*', '?'])
}

fn matches(pattern: &Path, ignore_case: bool) -> Vec<PathBuf> {
    let mut found = vec![PathBuf::new()];
    let mut steps = pattern.components().peekable();
    while let Some(step) = steps.next() {
        let text = step.as_os_str().to_string_lossy();
        if !matches!(step, Component::Normal(_)) || !has_wildcard(&text) {
            found.iter_mut().for_each(|path| path.push(step));
        } else if text == "**" && steps.peek().is_some() {
            found = found.into_iter().flat_map(with_folders_below).collect();
        } else {
            found = found.iter().flat_map(|folder| entries(folder, &text, ignore_case)).collect();
        }
    }
    found.retain(|path| system::own_entry(path).is_ok());
    found.sort();
    found.dedup();
    found
}

/// Links are not followed, as they may lead in a circle.
fn with_folders_below(folder: PathBuf) -> Vec<PathBuf> {
    let below = entries(&folder, "*", false).into_iter();
    let folders = below.filter(|path| system::own_entry(path).ok() == Some(Entry::Folder));
    folders.flat_map(with_folders_below).chain([folder]).collect()
}

fn entries(folder: &Path, pattern: &str, ignore_case: bool) -> Vec<PathBuf> {
    let wanted = if ignore_case { WildMatch::new_case_insensitive(pattern) } else { WildMatch::new(pattern) };
    // Excel keeps a hidden `~$` file beside a workbook that is open.
    let is_hidden = |name: &str| [".", "~$"].iter().any(|sign| name.starts_with(sign) && !pattern.starts_with(sign));
    let paths = system::list(if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
    let names = paths.iter().flatten().filter_map(|path| path.file_name());
    names
        .filter(|name| wanted.matches(&name.to_string_lossy()) && !is_hidden(&name.to_string_lossy()))
        .map(|name| folder.join(name))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_match_as_in_a_shell_and_on_windows_in_any_case() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["b.bib", "a.bib", "C.BIB", ".a.bib", "~$a.bib", "a.bib.bak", "[1].ris", "x/d.bib", "x/y/e.bib"] {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        let check = |pattern: &str, ignore_case, names: &[&str]| {
            let paths: Vec<_> = names.iter().map(|name| folder.path().join(name)).collect();
            assert_eq!(matches(&folder.path().join(pattern), ignore_case), paths, "{pattern}");
        };
        check("*.bib", false, &["a.bib", "b.bib"]);
        check("*.bib", true, &["C.BIB", "a.bib", "b.bib"]);
        check("?/d.bib", false, &["x/d.bib"]);
        check("[1].*", false, &["[1].ris"]);
        check("**/*.bib", false, &["a.bib", "b.bib", "x/d.bib", "x/y/e.bib"]);
        check("*/absent.bib", false, &[]);
    }
}
