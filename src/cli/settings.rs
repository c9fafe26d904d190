//! Finding and reading `papersift.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::{console, system};
use crate::config::{Config, Synonyms};
use crate::input;

pub const NAME: &str = "papersift.toml";

#[derive(Default)]
pub struct Settings {
    pub config: Config,
    /// As it is written.
    pub text: String,
    /// The file itself, and that of its synonyms. Neither is a list of papers.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

/// Where the settings for `inputs` may be, best first.
pub fn candidates(named: Option<&Path>, inputs: &[PathBuf]) -> Vec<PathBuf> {
    match (named, inputs.first()) {
        (Some(named), _) => vec![named.to_owned()],
        // Settings that happen to lie in the working folder are meant for another list than the sample.
        (None, None) => Vec::new(),
        (None, Some(first)) => {
            let folder = if system::is_dir(first) { first } else { first.parent().unwrap_or(Path::new("")) };
            vec![folder.join(NAME), NAME.into()]
        }
    }
}

impl Settings {
    pub fn load(named: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let mut settings = Self::default();
        let found = candidates(named, inputs).into_iter().find(|path| named.is_some() || system::exists(path));
        let Some(path) = found else { return Ok(settings) };
        settings.text = settings.read_text(&path)?;
        settings.config = toml::from_str(&settings.text).with_context(|| path.display().to_string())?;
        if let Synonyms::File(name) = &settings.config.search.synonyms {
            let file = path.with_file_name(name);
            settings.config.search.synonyms = Synonyms::from_lines(&settings.read_text(&file)?)
                .map_err(|cause| anyhow!("{}: {cause}", file.display()))?;
        }
        console::note(format_args!("Settings: {}", path.display()));
        Ok(settings)
    }

    fn read_text(&mut self, path: &Path) -> Result<String> {
        let bytes = system::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let decoded = input::decode(&bytes, None).map_err(|fault| fault.in_file(&path.to_string_lossy()))?;
        self.warnings.extend(decoded.doubt.map(|doubt| format!("{}: {doubt}; save it as UTF-8", path.display())));
        self.files.extend(system::canonicalize(path));
        Ok(decoded.text.into())
    }
}
