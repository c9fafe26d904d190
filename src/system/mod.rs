//! All that the command and the builder ask of the computer: files, a lock, and the two output streams.
//!
//! The native command has them from the standard library. As WebAssembly, it has them from its JavaScript host.

#[cfg(not(feature = "cli"))]
mod hosted;
#[cfg(feature = "cli")]
mod native;

use std::io;
use std::path::Path;

#[cfg(not(feature = "cli"))]
pub use hosted::*;
#[cfg(feature = "cli")]
pub use native::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    File,
    Folder,
    /// A pipe, a device, or a link that was not followed.
    Other,
}

pub fn exists(path: &Path) -> bool {
    entry(path).is_ok()
}

pub fn is_dir(path: &Path) -> bool {
    entry(path).ok() == Some(Entry::Folder)
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_at_most(Some(path), isize::MAX as usize)
}

/// A name for the lock of a folder. It lies among the temporary files, so that it is never uploaded with the site.
fn lock_name(folder: &Path) -> io::Result<String> {
    let path = canonicalize(folder)?;
    Ok(format!("papersift-{}.lock", crate::site::stamp::hash([path.as_os_str().as_encoded_bytes()])))
}
