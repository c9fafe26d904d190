//! Input files and settings to an index: the work that `build` and `serve` share.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde_json::json;
use url::Url;

use super::console::{self, Progress};
use crate::config::{Config, InputConfig, Synonyms};
use crate::index::{self, BuildOptions};
use crate::input::{Reading, Report};
use crate::paper::{Collection, Reference};
use crate::site::{Compiled, pages};
use crate::{input, model};

const CONFIG_NAME: &str = "papersift.toml";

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
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

/// The papers and the settings, before they are indexed.
pub struct Input {
    config: Config,
    pub collection: Collection,
    references: Vec<Reference>,
    /// The bundled sample has none.
    pub report: Option<Report>,
}

/// Indexes `files`, or the bundled sample if there are none, and shows the report.
pub fn compile(files: &[PathBuf], options: &Options) -> Result<Compiled> {
    let input = Input::read(files, options)?;
    match &input.report {
        Some(report) => console::note(report),
        None => console::note("No file was given, so this is the bundled sample of fictional papers."),
    }
    input.index(options, None, None)
}

impl Input {
    pub fn read(files: &[PathBuf], options: &Options) -> Result<Self> {
        let mut warnings = Vec::new();
        let config = options.load_config(files, &mut warnings)?;
        if files.is_empty() {
            return Ok(Self { config, collection: input::sample(), references: Vec::new(), report: None });
        }
        let Reading { collection, references, mut report } = super::files::read(files, &InputConfig::of(&config))?;
        report.warnings.extend(warnings);
        report.warnings.extend(index::display::warnings(&collection.papers, &config.display));
        Ok(Self { config, collection, references, report: Some(report) })
    }

    /// With the address of the site, it gets the pages that need no script.
    pub fn index(self, options: &Options, max_parts: Option<usize>, base_url: Option<&Url>) -> Result<Compiled> {
        let Self { mut config, collection, references, report } = self;
        let mut collection = Cow::Owned(collection);
        index::display::apply(&mut collection, &mut config.display)?;
        let embeddings = options.model.as_deref().map(|model| embed(model, &collection)).transpose()?;
        let (name, lang) = (config.name.clone().or_else(|| collection.name.clone()), config.lang.clone());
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

fn embed(name: &str, collection: &Collection) -> Result<Vec<Vec<f32>>> {
    let texts: Vec<String> = collection.papers.iter().map(model::text_of).collect();
    let progress = Progress::start("Embedding");
    Ok(model::embed(name, &texts, &|done, total| progress.update(done, total))?)
}

impl Options {
    /// Where the settings for `files` may be, best first.
    pub fn config_candidates(&self, files: &[PathBuf]) -> Vec<PathBuf> {
        match (&self.config, files.first()) {
            (Some(named), _) => vec![named.clone()],
            // Settings that happen to lie in the working folder are meant for another list than the sample.
            (None, None) => Vec::new(),
            (None, Some(first)) => {
                let folder = if first.is_dir() { first } else { first.parent().unwrap_or(Path::new("")) };
                vec![folder.join(CONFIG_NAME), CONFIG_NAME.into()]
            }
        }
    }

    fn load_config(&self, files: &[PathBuf], warnings: &mut Vec<String>) -> Result<Config> {
        let found = self.config_candidates(files).into_iter().find(|path| self.config.is_some() || path.exists());
        let Some(path) = found else { return Ok(Config::default()) };
        let mut config: Config =
            toml::from_str(&read_text(&path, warnings)?).with_context(|| path.display().to_string())?;
        if let Synonyms::File(name) = &config.search.synonyms {
            let file = path.with_file_name(name);
            config.search.synonyms = Synonyms::from_lines(&read_text(&file, warnings)?)
                .map_err(|cause| anyhow!("{}: {cause}", file.display()))?;
        }
        console::note(format_args!("Settings: {}", path.display()));
        Ok(config)
    }
}

fn read_text(path: &Path, warnings: &mut Vec<String>) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let decoded = input::decode(&bytes, None).map_err(|fault| fault.in_file(&path.to_string_lossy()))?;
    warnings.extend(decoded.doubt.map(|doubt| format!("{}: {doubt}; save it as UTF-8", path.display())));
    Ok(decoded.text.into())
}
