//! The system, from the standard library.

use std::fs::{self, File, Metadata, TryLockError};
pub use std::fs::{canonicalize, create_dir_all, remove_dir, remove_dir_all, remove_file, rename, write};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
pub use std::thread::sleep;

use super::Entry;

pub fn is_windows() -> bool {
    cfg!(windows)
}

/// An argument as a path.
pub fn path(argument: PathBuf) -> PathBuf {
    argument
}

fn entry_of(found: Metadata) -> Entry {
    match found {
        _ if found.is_file() => Entry::File,
        _ if found.is_dir() => Entry::Folder,
        _ => Entry::Other,
    }
}

pub fn entry(path: &Path) -> io::Result<Entry> {
    path.metadata().map(entry_of)
}

/// As [`entry`], without following a link.
pub fn own_entry(path: &Path) -> io::Result<Entry> {
    path.symlink_metadata().map(entry_of)
}

/// The paths in a folder, in no order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

/// A file, or without one standard input. More than `limit` bytes are [`ErrorKind::FileTooLarge`].
pub fn read_at_most(path: Option<&Path>, limit: usize) -> io::Result<Vec<u8>> {
    let (most, mut bytes) = (limit as u64, Vec::new());
    let length = match path {
        None => io::stdin().take(most + 1).read_to_end(&mut bytes)?,
        Some(path) if path.metadata()?.len() > most => usize::MAX,
        Some(path) => File::open(path)?.take(most + 1).read_to_end(&mut bytes)?,
    };
    if length > limit { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

/// Waits until no other build holds `folder`. The system lets go of the lock however the process ends.
pub fn lock(folder: &Path, on_wait: impl Fn()) -> io::Result<File> {
    // Windows and some network file systems cannot lock a folder.
    File::open(folder).and_then(|file| take(file, &on_wait)).or_else(|_| lock_by_file(folder, &on_wait))
}

fn lock_by_file(folder: &Path, on_wait: &impl Fn()) -> io::Result<File> {
    let path = std::env::temp_dir().join(super::lock_name(folder)?);
    // One that another user made may be open to reading alone, which is enough to lock it.
    take(File::open(&path).or_else(|_| File::create(&path))?, on_wait)
}

fn take(file: File, on_wait: &impl Fn()) -> io::Result<File> {
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            on_wait();
            file.lock().map(|()| file)
        }
        Err(TryLockError::Error(error)) => Err(error),
    }
}

pub fn print(line: &str) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{line}")
}

pub fn print_error(line: &str) -> io::Result<()> {
    writeln!(io::stderr().lock(), "{line}")
}

pub fn print_usage(usage: &clap::Error) -> io::Result<()> {
    usage.print()
}

/// Whether stdout is a terminal whose user has not turned styles off.
pub fn shows_styles() -> bool {
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn where_a_folder_cannot_be_locked_a_second_build_still_waits_and_the_folder_stays_empty() {
        let folder = tempfile::tempdir().unwrap();
        let first = lock_by_file(folder.path(), &|| panic!("nobody holds it")).unwrap();
        let (waits, heard) = mpsc::channel();
        let other_spelling = folder.path().join(".");
        let second = std::thread::spawn(move || lock_by_file(&other_spelling, &|| waits.send(()).unwrap()).unwrap());
        heard.recv().unwrap();
        assert!(list(folder.path()).unwrap().is_empty());
        drop(first);
        drop(second.join().unwrap());
        remove_file(std::env::temp_dir().join(super::super::lock_name(folder.path()).unwrap())).unwrap();
    }
}
