pub use crate::input::{readable, sample};
#[cfg(feature = "model")]
pub use crate::model::{Model, build as build_with_model, text_of};

/// Reads files and folders as the command does.
#[cfg(feature = "cli")]
pub fn read(
    paths: &[std::path::PathBuf],
    config: &crate::config::InputConfig,
) -> Result<(crate::Collection, crate::input::Report), crate::input::InputError> {
    crate::cli::files::read(paths, config, &[]).map(|reading| (reading.collection, reading.report))
}
