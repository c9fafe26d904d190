//! From files to a site, in two steps and with no I/O: [`read`], then [`build`].
//!
//! The command and the WebAssembly builder are two adapters around it. They supply the [`Source`]s, show the
//! [`Reading`], and take the [`Site`] away.

mod error;
mod max_files;
pub mod message;
mod options;
mod settings;
mod sources;

use std::borrow::Cow;

use rayon::prelude::*;
use serde_json::json;

use crate::config::InputConfig;
use crate::index::people::People;
use crate::index::{self, BuildOptions, Index};
use crate::input::{self, Report, Written};
use crate::paper::{Collection, Reference};
use crate::site::page::Preview;
use crate::site::wording::Wording;
use crate::site::{Compiled, Site, byline, first_screen, pages, programme};
pub use error::{Error, Usage};
pub use max_files::DEFAULT as DEFAULT_MAX_FILES;
use max_files::Plan;
pub use options::{Options, folder_address};
pub use settings::{NAME as SETTINGS, Settings};
#[cfg(feature = "cli")]
pub use sources::read as read_sources;
pub use sources::{Entries, Source};

/// What the strictest of the common static hosts accept.
const MAX_FILE_BYTES: usize = 25 << 20;

/// The papers and the settings, before they are indexed.
pub struct Reading {
    pub settings: Settings,
    pub input: input::Reading,
}

impl Reading {
    /// The fictional papers that are bundled.
    #[cfg(feature = "cli")]
    pub fn sample(settings: Settings) -> Self {
        Self { settings, input: input::Reading { collection: input::sample(), ..Default::default() } }
    }

    pub fn name(&self) -> Option<String> {
        self.settings.config.name.clone().or_else(|| self.input.collection.name.clone())
    }
}

/// A reading may hold no paper, which its report then explains. `on_source` is told how many sources are done.
pub fn read(sources: &[Box<dyn Source>], mut settings: Settings, on_source: &dyn Fn(usize)) -> Result<Reading, Error> {
    let mut input = sources::read(sources, &InputConfig::of(&settings.config), &settings.files, on_source)?;
    input.report.warnings.append(&mut settings.warnings);
    input.report.warnings.extend(index::display::warnings(&input.collection.papers, &settings.config.display));
    input.report.warnings.extend(index::people::warnings(
        &input.collection.papers,
        &input.references,
        &settings.config,
    ));
    Ok(Reading { settings, input })
}

/// What [`build`] makes of a reading.
pub struct Built {
    /// The reading's, with the warnings of the later steps after its own.
    pub report: Report,
    /// There is none if the build is strict and has a warning.
    site: Option<Site>,
    is_strict: bool,
    /// With the site as one page.
    #[cfg_attr(feature = "cli", allow(dead_code, reason = "only the builder asks for one"))]
    pub preview: Option<(Preview, Vec<u8>)>,
}

impl Built {
    pub fn site(&self) -> Result<&Site, Error> {
        self.site.as_ref().ok_or(Error::Strict(self.report.warnings.len()))
    }

    /// Adds warnings that came before anything was written, and so still stop a strict build.
    pub fn warn(&mut self, warnings: Vec<String>) {
        if self.is_strict && !warnings.is_empty() {
            self.site = None;
        }
        self.report.warnings.extend(warnings);
    }

    /// Notes in the report that the site was written to `folder`.
    pub fn mark_written(&mut self, folder: String) {
        self.report.site = self.site.as_ref().map(|site| Written {
            folder,
            files: site.files().count(),
            bytes: site.files().map(|(_, bytes)| bytes.len()).sum(),
        });
    }
}

/// `index` is [`index::build`], or one that asks a model too.
pub fn build<E: From<Error>>(
    reading: Reading,
    options: &Options,
    index: impl FnOnce(&Collection, BuildOptions) -> Result<Index, E>,
) -> Result<Built, E> {
    let (name, Reading { settings: Settings { mut config, .. }, input }) = (reading.name(), reading);
    input.check_papers().map_err(Error::from)?;
    let input::Reading { collection, references, mut report } = input;
    let options = &options.with(&config.display);
    let Plan { layout, max_parts, scripts } = max_files::plan(options, collection.papers.len())?;
    let may_go_on = |report: &Report| !options.strict || report.warnings.is_empty();
    // Indexing may take minutes, which a build that must fail can spare.
    if !may_go_on(&report) {
        return Ok(Built { report, site: None, is_strict: options.strict, preview: None });
    }

    let (mut collection, lang) = (Cow::Owned(collection), config.lang.clone());
    index::display::apply(&mut collection, &mut config.display).map_err(Error::from)?;
    byline::add(&mut collection.to_mut().papers, &references, Wording::of(lang.as_deref()));
    let records: Vec<_> = references.par_iter().map(Reference::to_csl).collect();
    let mut display = config.display.clone();
    if options.pages_at.is_some() {
        display.bold = People::of(&collection.papers, &records, &config).map_err(Error::from)?.bold();
    }
    let pages = options.pages_at.as_ref().map(|base_url| {
        pages::locate_pdfs(&mut collection.to_mut().papers, base_url, &options.files_at_top);
        let (name, lang) = (name.as_deref(), lang.as_deref());
        let has_twins = pages::has_twins(collection.papers.len(), options.max_files);
        let context = pages::Context { name, lang, base_url, display: &display, has_twins };
        pages::write(&collection.papers, &references, &context)
    });
    let addresses = pages.as_ref().map(|_| json!({"list": pages::list_path(), "base": format!("{}/", pages::FOLDER)}));
    let mut pages = pages.transpose().map_err(Error::from)?.unwrap_or_default();
    report.warnings.append(&mut pages.warnings);
    let rows = first_screen::rows(&collection.papers, pages.spans_years);
    let noun = config.display.noun.clone();
    // The usual heading speaks of papers.
    let name = name.or(noun.as_ref().map(|_| "Search".into()));
    let programme = programme::info(&collection.papers);
    let has_programme = programme.is_some();
    let site = [("pages", addresses), ("programme", programme), ("offline", options.offline.then_some(true.into()))];
    let site = site.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect();
    let how = BuildOptions { config, embeddings: None, map: options.map, max_parts, references: records, site };
    let compiled = Compiled { index: index(&collection, how)?, name, lang, pages, rows, noun, has_programme };

    let preview = options.preview.then(|| (compiled.preview(), Site::single_file(&compiled).top.remove(0).1));
    let site = if options.single_file { Site::single_file(&compiled) } else { Site::new(compiled, layout, scripts) };
    report.warnings.extend(site.files().filter(|(_, bytes)| bytes.len() > MAX_FILE_BYTES).map(|(name, bytes)| {
        format!("{name} is {}, and some hosts refuse files over 25 MiB; see --layout split", message::size(bytes.len()))
    }));
    Ok(Built { site: may_go_on(&report).then_some(site), is_strict: options.strict, report, preview })
}
