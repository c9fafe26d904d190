//! The flags and the steps that `build` and `serve` share.

use std::path::PathBuf;

use anyhow::Result;

#[cfg(feature = "cli")]
use super::progress::Progress;
use super::{console, path_parser};
use crate::disk;
use crate::index::{self, BuildOptions, Index};
#[cfg(feature = "cli")]
use crate::model::{self, Model};
use crate::paper::Collection;
use crate::pipeline::{self, Built, Options, Reading, Settings};

#[derive(clap::Args, Clone)]
pub struct Compile {
    /// Rank by meaning too, with a sentence-transformers model from the Hugging Face hub or a folder, such as
    /// sentence-transformers/all-MiniLM-L6-v2. Visitors never download it
    #[arg(long, value_name = "NAME_OR_DIR")]
    model: Option<String>,
    /// Add a map of the collection to the explorer
    #[arg(long)]
    pub map: bool,
    /// The settings [default: papersift.toml beside the first input, or else in the working folder]
    #[arg(long, value_name = "FILE", value_parser = path_parser())]
    pub config: Option<PathBuf>,
}

impl Compile {
    pub fn settings(&self, files: &[PathBuf]) -> Result<Settings> {
        let Some(path) = disk::find_settings(self.config.as_deref(), files) else { return Ok(Settings::default()) };
        let mut settings = disk::read_settings(&path)?;
        console::note(format_args!("Settings: {}", path.display()));
        if self.model.is_none() {
            settings.warn_of_no_model();
        }
        Ok(settings)
    }

    pub fn read(&self, files: &[PathBuf]) -> Result<Reading> {
        let sources: Vec<_> = files.iter().map(disk::source).collect();
        let reading = pipeline::read(&sources, self.settings(files)?, &|_| ())?;
        reading.input.check_papers()?;
        Ok(reading)
    }

    pub fn build(&self, reading: Reading, options: &Options) -> Result<Built> {
        pipeline::build(reading, options, |collection, options| self.index(collection, options))
    }

    #[cfg(feature = "cli")]
    fn index(&self, collection: &Collection, options: BuildOptions) -> Result<Index> {
        let model = self.model.as_deref().map(Model::load).transpose()?;
        let progress = Progress::start("Indexing");
        let embedding = |what: &str, done, total| progress.step(&format!("Embedding {what}"), done, total);
        Ok(match &model {
            Some(model) => model::build(model, collection, options, &embedding)?,
            None => index::build(collection, &options)?,
        })
    }

    #[cfg(not(feature = "cli"))]
    fn index(&self, collection: &Collection, options: BuildOptions) -> Result<Index> {
        if self.model.is_some() {
            return Err(crate::system::needs_native("--model"));
        }
        crate::system::show_status("Indexing…");
        Ok(index::build(collection, &options)?)
    }
}
