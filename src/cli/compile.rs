//! Input files and settings to an index: the work that `build` and `serve` share.

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use url::Url;

#[cfg(feature = "cli")]
use super::progress::Progress;
use super::settings::Settings;
use super::{path_parser, system};
use crate::config::InputConfig;
use crate::index::{self, BuildOptions};
use crate::input::{self, Reading, Report};
#[cfg(feature = "cli")]
use crate::model;
use crate::paper::{Collection, Reference};
use crate::site::{Compiled, pages};

#[derive(clap::Args, Clone)]
pub struct Options {
    /// Rank by meaning too, with a sentence-transformers model from the Hugging Face hub or a folder, such as
    /// sentence-transformers/all-MiniLM-L6-v2. Visitors never download it
    #[arg(long, value_name = "NAME_OR_DIR")]
    model: Option<String>,
    /// Add a map of the collection to the explorer
    #[arg(long)]
    map: bool,
    /// The settings [default: papersift.toml beside the first input, or else in the working folder]
    #[arg(long, value_name = "FILE", value_parser = path_parser())]
    pub config: Option<PathBuf>,
}

/// The papers and the settings, before they are indexed.
pub struct Input {
    pub settings: Settings,
    pub collection: Collection,
    references: Vec<Reference>,
    /// The bundled sample has none.
    pub report: Option<Report>,
}

impl Input {
    /// Reads `files`, or the bundled sample if there are none.
    pub fn read(files: &[PathBuf], options: &Options) -> Result<Self> {
        let mut settings = Settings::load(options.config.as_deref(), files)?;
        if files.is_empty() {
            return Ok(Self { settings, collection: input::sample(), references: Vec::new(), report: None });
        }
        let Reading { collection, references, mut report } =
            super::files::read(files, &InputConfig::of(&settings.config), &settings.files)?;
        report.warnings.append(&mut settings.warnings);
        report.warnings.extend(index::display::warnings(&collection.papers, &settings.config.display));
        Ok(Self { settings, collection, references, report: Some(report) })
    }

    pub fn name(&self) -> Option<String> {
        self.settings.config.name.clone().or_else(|| self.collection.name.clone())
    }

    /// With the address of the site, it gets the pages that need no script.
    pub fn index(self, options: &Options, max_parts: Option<usize>, base_url: Option<&Url>) -> Result<Compiled> {
        let (name, lang) = (self.name(), self.settings.config.lang.clone());
        let Self { settings: Settings { mut config, .. }, collection, references, report } = self;
        let mut collection = Cow::Owned(collection);
        index::display::apply(&mut collection, &mut config.display)?;
        let embeddings = options.model.as_deref().map(|model| embed(model, &collection)).transpose()?;
        let pages = base_url.map(|base_url| {
            let (name, lang) = (name.as_deref().unwrap_or("Publications"), lang.as_deref().unwrap_or("en"));
            pages::write(
                &collection.papers,
                &references,
                &pages::Context { name, lang, base_url, display: &config.display },
            )
        });
        let pages = pages.transpose()?.unwrap_or_default();
        let addresses = base_url.map(|_| json!({"list": pages::list_path(), "base": format!("{}/", pages::FOLDER)}));
        system::announce("indexing", 0, 0);
        #[cfg(feature = "cli")]
        let _progress = Progress::start("Indexing");
        let index = index::build(
            &collection,
            &BuildOptions {
                config,
                embeddings,
                map: options.map || report.is_none(),
                max_parts,
                references,
                pages: addresses,
            },
        )?;
        Ok(Compiled { index, papers: collection.papers.len(), name, lang, pages })
    }
}

#[cfg(feature = "cli")]
fn embed(name: &str, collection: &Collection) -> Result<Vec<Vec<f32>>> {
    let texts: Vec<String> = collection.papers.iter().map(model::text_of).collect();
    let progress = Progress::start("Embedding");
    Ok(model::embed(name, &texts, &|done, total| progress.update(done, total))?)
}

#[cfg(not(feature = "cli"))]
fn embed(_: &str, _: &Collection) -> Result<Vec<Vec<f32>>> {
    Err(super::needs_native("--model"))
}
