pub use crate::input::{pattern_of, readable, sample};
#[cfg(feature = "model")]
pub use crate::model::{Model, build as build_with_model, text_of};

/// Reads files and folders as the command does.
#[cfg(feature = "cli")]
pub fn read(
    paths: &[std::path::PathBuf],
    config: &crate::config::InputConfig,
) -> Result<(crate::Collection, crate::input::Report), crate::input::InputError> {
    let sources: Vec<_> = paths.iter().map(crate::disk::source).collect();
    let reading = crate::pipeline::read_sources(&sources, config, &[], &|_| ())?;
    reading.check_papers()?;
    Ok((reading.collection, reading.report))
}
