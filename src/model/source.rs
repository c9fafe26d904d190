//! A model's files, read the same way from a folder and from the hub.

use std::fs;
use std::hash::Hasher;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHasher;
use serde::de::DeserializeOwned;

use super::error::Cause;
use super::weights;
use crate::net::hub::{Hub, HubError, Repository};

enum Location {
    Folder(PathBuf),
    Hub(Repository),
}

pub(super) struct Source {
    location: Location,
    /// Over every file read so far: all that can influence a vector. SHA-256 would add a second to each build.
    digest: FxHasher,
}

pub(super) struct File {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl File {
    pub(super) fn json<T: DeserializeOwned>(&self) -> Result<T, Cause> {
        serde_json::from_slice(&self.bytes).map_err(|error| Cause::damaged(&self.path, error))
    }
}

impl Source {
    /// A folder wins over a model of the same name on the hub.
    pub(super) fn locate(model: &str, hub: Hub) -> Result<Self, Cause> {
        let location = if Path::new(model).is_dir() {
            Location::Folder(model.into())
        } else if Path::new(model).exists() {
            return Err(HubError::NotAName.into());
        } else {
            Location::Hub(hub.repository(model)?)
        };
        Ok(Self { location, digest: FxHasher::default() })
    }

    /// The file `name` in the model's subfolder `folder`, which is empty for the top level.
    fn read(&mut self, folder: &str, name: &str) -> Result<Option<File>, Cause> {
        // The model's own modules.json names the subfolders, and a download is written to the same relative path.
        if !Path::new(folder).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(Cause::Inconsistent(format!("modules.json names {folder:?}, which is outside the model")));
        }
        let name = join(folder, name);
        let path = match &mut self.location {
            Location::Folder(root) => Some(root.join(name)).filter(|path| path.exists()),
            Location::Hub(repository) => repository.fetch(&name)?,
        };
        let Some(path) = path else { return Ok(None) };
        let bytes = fs::read(&path).map_err(Cause::io(&path))?;
        self.digest.write(&bytes);
        Ok(Some(File { path, bytes }))
    }

    pub(super) fn required(&mut self, folder: &str, name: &str) -> Result<File, Cause> {
        self.read(folder, name)?.ok_or_else(|| Cause::Missing(join(folder, name)))
    }

    /// A top-level file that a model may leave out. When the hub cannot be asked, a snapshot that has the weights is
    /// taken as it is, as in sentence-transformers. One without them may be an interrupted download.
    pub(super) fn optional(&mut self, name: &str) -> Result<Option<File>, Cause> {
        match (self.read("", name), &self.location) {
            (Err(Cause::Hub(error)), Location::Hub(repository))
                if repository.is_cached(weights::FILE_NAME) && !matches!(error, HubError::Write { .. }) =>
            {
                eprintln!("warning: the hub cannot be asked for {name}, so the cached model is used without one");
                Ok(None)
            }
            (outcome, _) => outcome,
        }
    }

    /// A settings file that a model may leave out.
    pub(super) fn settings<T: DeserializeOwned + Default>(&mut self, name: &str) -> Result<T, Cause> {
        self.optional(name)?.map_or_else(|| Ok(T::default()), |file| file.json())
    }

    /// Sets the model's cached vectors apart from those of a version that read the same files in another way.
    pub(super) fn salt(&mut self, feature: &str) {
        self.digest.write(feature.as_bytes());
    }

    /// Identifies the model by its content, wherever it came from.
    pub(super) fn fingerprint(self) -> String {
        format!("{:016x}", self.digest.finish())
    }
}

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}
