//! `[input]`: overrides for what is otherwise guessed from the files.

use serde::Deserialize;

/// `[input]`: how files become papers.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct InputConfig {}
