//! Why no site was built.

use super::message::count;
use crate::input::InputError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{file}: {cause}")]
    Settings { file: String, cause: String },
    #[error("--max-files {given} is too few{reason}")]
    TooFewFiles { given: usize, reason: String },
    #[error(transparent)]
    Index(#[from] crate::Error),
    #[error("nothing was written, because of --strict and {}", count(*.0, "warning"))]
    Strict(usize),
}

/// Options that are wrong whatever the input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);
