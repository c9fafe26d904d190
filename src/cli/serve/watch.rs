//! Noticing that the input has changed. Polling works on every file system, and with editors that save by renaming.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(200);

/// Each file's size and time of change.
type Snapshot = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

pub struct Watcher {
    paths: Vec<PathBuf>,
    seen: Snapshot,
}

impl Watcher {
    /// Watches files, which need not exist yet, and folders.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { seen: snapshot(&paths), paths }
    }

    /// Returns once something has changed and then held still, so that a file is not read half saved.
    pub fn wait_for_change(&mut self) {
        let mut changed = false;
        loop {
            thread::sleep(INTERVAL);
            let now = snapshot(&self.paths);
            if now != self.seen {
                (self.seen, changed) = (now, true);
            } else if changed {
                return;
            }
        }
    }
}

fn snapshot(paths: &[PathBuf]) -> Snapshot {
    let mut files = Snapshot::new();
    paths.iter().for_each(|path| visit(path, &mut files));
    files
}

fn visit(path: &Path, files: &mut Snapshot) {
    if let Some(file) = path.metadata().ok().filter(fs::Metadata::is_file) {
        files.insert(path.to_owned(), (file.len(), file.modified().ok()));
    }
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let may_loop = entry.path().is_symlink() && entry.path().is_dir();
        if !hidden && !may_loop {
            visit(&entry.path(), files);
        }
    }
}
