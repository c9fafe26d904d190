//! Vectors already computed, in one append-only file per model.
//!
//! A record is the text's key, the vector as little-endian `f32`, and a checksum of both. Records have one size, so a
//! damaged one costs only itself.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

/// Raise this when the same model files and text would give another vector.
const VERSION: u32 = 1;
const KEY_BYTES: usize = 16;

pub(super) type Key = [u8; KEY_BYTES];

pub(super) fn key_of(content: impl AsRef<[u8]>) -> Key {
    let digest = Sha256::digest(content);
    std::array::from_fn(|index| digest[index])
}

pub(super) struct Cache {
    path: PathBuf,
    /// `None` after a failure: the build goes on, and only the next one is slower.
    file: Option<File>,
    vectors: HashMap<Key, Vec<f32>>,
}

impl Cache {
    /// Loads those of the `wanted` vectors that are there.
    pub(super) fn open(name: &Path, dimensions: usize, wanted: &[Key]) -> Self {
        let path = name.with_extension(format!("v{VERSION}"));
        let mut cache = Self { path, file: None, vectors: HashMap::new() };
        let opened = name
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| File::options().read(true).write(true).create(true).truncate(false).open(&cache.path));
        match opened {
            Ok(file) => {
                cache.load(&file, dimensions, wanted);
                cache.file = Some(file);
            }
            Err(error) => cache.give_up(&error),
        }
        cache
    }

    fn load(&mut self, file: &File, dimensions: usize, wanted: &[Key]) {
        let wanted: HashSet<&[u8]> = wanted.iter().map(Key::as_slice).collect();
        let mut reader = BufReader::with_capacity(1 << 20, file);
        let mut record = vec![0; KEY_BYTES + 4 * dimensions + KEY_BYTES];
        while reader.read_exact(&mut record).is_ok() {
            let (content, checksum) = record.split_at(record.len() - KEY_BYTES);
            let (key, numbers) = content.split_first_chunk().expect("a record starts with its key");
            if wanted.contains(Key::as_slice(key)) && key_of(content) == checksum {
                self.vectors.insert(*key, numbers.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect());
            }
        }
    }

    pub(super) fn contains(&self, key: &Key) -> bool {
        self.vectors.contains_key(key)
    }

    pub(super) fn vector(&self, key: &Key) -> &[f32] {
        &self.vectors[key]
    }

    pub(super) fn insert(&mut self, key: Key, vector: Vec<f32>) {
        let mut record = key.to_vec();
        record.extend(vector.iter().flat_map(|number| number.to_le_bytes()));
        record.extend(key_of(&record));
        if let Some(Err(error)) = self.file.as_mut().map(|file| append(file, &record)) {
            self.give_up(&error);
        }
        self.vectors.insert(key, vector);
    }

    fn give_up(&mut self, error: &io::Error) {
        eprintln!(
            "warning: cannot cache embeddings in {:?}: {error}. Set PAPERSIFT_CACHE to another folder",
            self.path
        );
        self.file = None;
    }
}

/// Takes turns with other builds, and writes over the half record that a killed one may have left.
fn append(file: &mut File, record: &[u8]) -> io::Result<()> {
    file.lock()?;
    let length = file.metadata()?.len();
    file.seek(SeekFrom::Start(length - length % record.len() as u64))?;
    file.write_all(record)?;
    file.unlock()
}
