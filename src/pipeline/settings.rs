//! Reading `papersift.toml`, and the file of synonyms that it may name.

use super::{Error, Source};
use crate::config::{Config, Synonyms};
use crate::input::{self, Fault};

pub const NAME: &str = "papersift.toml";

#[derive(Default)]
pub struct Settings {
    pub config: Config,
    /// As it is written.
    pub text: String,
    /// The identities of the file itself, and of that of its synonyms. Neither is a list of papers.
    pub(super) files: Vec<String>,
    pub(super) warnings: Vec<String>,
}

impl Settings {
    /// `beside` finds a file by its path from the settings.
    pub fn read(file: &dyn Source, beside: impl Fn(&str) -> Box<dyn Source>) -> Result<Self, Error> {
        let wrong = |file: &dyn Source, cause: String| Error::Settings { file: file.name(), cause };
        let mut settings = Self::default();
        settings.text = settings.text_of(file)?;
        settings.config = toml::from_str(&settings.text).map_err(|error| wrong(file, error.to_string()))?;
        if let Synonyms::File(name) = &settings.config.search.synonyms {
            let file = &*beside(name);
            settings.config.search.synonyms =
                Synonyms::from_lines(&settings.text_of(file)?).map_err(|cause| wrong(file, cause))?;
        }
        Ok(settings)
    }

    fn text_of(&mut self, file: &dyn Source) -> Result<String, Error> {
        let in_file = |fault: Fault| fault.in_file(&file.name());
        let bytes = file.bytes().map_err(in_file)?;
        let decoded = input::decode(&bytes, None).map_err(in_file)?;
        self.warnings.extend(decoded.doubt.map(|doubt| format!("{}: {doubt}; save it as UTF-8", file.name())));
        self.files.push(file.identity());
        Ok(decoded.text.into())
    }

    /// For a build that has no model.
    pub fn warn_of_no_model(&mut self) {
        if self.config.search.query_languages.is_some() {
            self.warnings.push("[search] query_languages has no effect without a multilingual model".into());
        }
    }
}
