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
use crate::index::{self, BuildOptions, Index};
use crate::input::{self, Reading, Report};
#[cfg(feature = "cli")]
use crate::model::{self, Model};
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
        if options.model.is_none() && settings.config.search.query_languages.is_some() {
            report.warnings.push("[search] query_languages has no effect without a multilingual --model".into());
        }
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
        let map = options.map || report.is_none();
        let build = BuildOptions { config, embeddings: None, map, max_parts, references, pages: addresses };
        let index = compile(&collection, build, options.model.as_deref())?;
        Ok(Compiled { index, papers: collection.papers.len(), name, lang, pages })
    }
}

#[cfg(feature = "cli")]
fn compile(collection: &Collection, options: BuildOptions, model: Option<&str>) -> Result<Index> {
    let model = model.map(Model::load).transpose()?;
    let progress = Progress::start("Indexing");
    let embedding = |what: &str, done, total| progress.step(&format!("Embedding {what}"), done, total);
    Ok(match &model {
        Some(model) => model::build(model, collection, options, &embedding)?,
        None => index::build(collection, &options)?,
    })
}

#[cfg(not(feature = "cli"))]
fn compile(collection: &Collection, options: BuildOptions, model: Option<&str>) -> Result<Index> {
    match model {
        Some(_) => Err(super::needs_native("--model")),
        None => Ok(index::build(collection, &options)?),
    }
}
