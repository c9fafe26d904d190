//! Why a model cannot be used, and what to do about it.

use std::io;
use std::path::{Path, PathBuf};

use crate::net::hub::HubError;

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
    #[error(transparent)]
    Hub(#[from] HubError),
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
