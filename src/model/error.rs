//! Why a model cannot be used, and what to do about it.

use std::io;
use std::path::{Path, PathBuf};

/// A model could not be found, downloaded, read or run.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the model {model:?}: {reason}")]
pub struct ModelError {
    model: String,
    reason: Box<Cause>,
}

impl ModelError {
    pub(super) fn new(model: &str, cause: Cause) -> Self {
        Self { model: model.to_owned(), reason: Box::new(cause) }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("it is neither a folder nor a name on the hub, such as sentence-transformers/all-MiniLM-L6-v2")]
    NoSuchFolder,
    #[error(
        "it is not a folder, and {endpoint} has no such model to give (HTTP {status}). \
         Check the name; for a private or gated model, set HF_TOKEN"
    )]
    NotOnHub { endpoint: String, status: u16 },
    #[error(
        "could not download {url}: {detail}. Check the connection and HF_ENDPOINT, or give a folder with the model"
    )]
    Download { url: String, detail: String },
    #[error("HF_HUB_OFFLINE is set, and {file} is not in {}. Unset it to download the model", folder.display())]
    Offline { file: String, folder: PathBuf },
    #[error("it has no {0}. A sentence-transformers model with safetensors weights is needed")]
    Missing(String),
    #[error("{what} is not supported; {supported}")]
    Unsupported { what: String, supported: &'static str },
    #[error("{} is damaged: {detail}. Delete or replace the file, and try again", path.display())]
    Damaged { path: PathBuf, detail: String },
    #[error("its files do not fit together: {0}")]
    Inconsistent(String),
    #[error("{}: {error}", path.display())]
    Io { path: PathBuf, error: io::Error },
}

impl Cause {
    pub(super) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::Io { path: path.to_owned(), error }
    }

    pub(super) fn damaged(path: &Path, detail: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), detail: detail.to_string() }
    }
}
