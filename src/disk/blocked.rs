//! Renaming and removing what another program has open. Windows refuses both, mostly for the moment that a virus
//! scanner or an indexer needs, but for as long as it likes where a preview server or an editor holds the file.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use crate::system::{self, Entry};

/// Two seconds in all.
const PAUSES_MS: [u64; 6] = [10, 40, 150, 300, 500, 1000];
/// Windows' `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`, which have no `ErrorKind`.
const VIOLATIONS: [i32; 2] = [32, 33];

pub fn is_blocked(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
        || cfg!(windows) && error.raw_os_error().is_some_and(|code| VIOLATIONS.contains(&code))
}

/// Tries again for a while, as long as `action` is blocked.
pub fn retry(action: impl Fn() -> io::Result<()>) -> io::Result<()> {
    for pause in PAUSES_MS {
        match action() {
            Err(error) if is_blocked(&error) => system::sleep(Duration::from_millis(pause)),
            outcome => return outcome,
        }
    }
    action()
}

/// Moves a file over another, or a folder to a free name. Where that stays blocked, it is copied, and `from` remains.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    rename_by(from, to, &|from, to| system::rename(from, to))
}

fn rename_by(from: &Path, to: &Path, rename: &impl Fn(&Path, &Path) -> io::Result<()>) -> io::Result<()> {
    match retry(|| rename(from, to)) {
        // Writing to a link would change what it leads to.
        Err(error) if is_blocked(&error) && system::own_entry(to).ok() != Some(Entry::Other) => copy(from, to),
        outcome => outcome,
    }
}

/// Most programs that forbid renaming a file allow writing to it.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if system::is_dir(from) {
        system::create_dir_all(to)?;
        return system::list(from)?
            .iter()
            .try_for_each(|file| copy(file, &to.join(file.file_name().unwrap_or_default())));
    }
    let bytes = system::read(from)?;
    if system::read(to).is_ok_and(|old| old == bytes) { Ok(()) } else { system::write(to, &bytes) }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::fs;

    use super::*;

    /// Moves `new` to `site`, with a rename that fails so for its first `failures` tries. Returns the tries.
    fn moved(folder: &Path, failures: usize, kind: ErrorKind) -> io::Result<usize> {
        let tries = Cell::new(0);
        let rename = |from: &Path, to: &Path| {
            if tries.replace(tries.get() + 1) < failures { Err(kind.into()) } else { fs::rename(from, to) }
        };
        rename_by(&folder.join("new"), &folder.join("site"), &rename).map(|()| tries.get())
    }

    fn two_files() -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("new"), "new").unwrap();
        fs::write(folder.path().join("site"), "older").unwrap();
        folder
    }

    #[test]
    fn a_file_that_is_open_for_a_moment_is_waited_for() {
        let folder = two_files();
        assert_eq!(moved(folder.path(), 2, ErrorKind::PermissionDenied).unwrap(), 3);
        assert_eq!(fs::read(folder.path().join("site")).unwrap(), b"new");
    }

    #[test]
    fn a_file_that_stays_open_is_written_in_place() {
        let folder = two_files();
        moved(folder.path(), usize::MAX, ErrorKind::ResourceBusy).unwrap();
        assert_eq!(fs::read(folder.path().join("site")).unwrap(), b"new");
    }

    #[test]
    fn a_folder_with_an_open_file_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("new")).unwrap();
        fs::write(folder.path().join("new/part"), "part").unwrap();
        moved(folder.path(), usize::MAX, ErrorKind::PermissionDenied).unwrap();
        assert_eq!(fs::read(folder.path().join("site/part")).unwrap(), b"part");
    }

    #[test]
    fn any_other_failure_is_final_and_changes_nothing() {
        let folder = two_files();
        assert!(moved(folder.path(), 1, ErrorKind::StorageFull).is_err());
        assert_eq!(fs::read(folder.path().join("site")).unwrap(), b"older");
    }
}
