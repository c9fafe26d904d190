//! The pipeline's two ends on a disk: paths as its sources, and a folder for its site.

mod blocked;
mod hazards;
mod publish;
mod stale;
mod wildcards;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::input::{Fault, limits};
use crate::pipeline::{Entries, Error, SETTINGS, Settings, Source};
use crate::system::{self, Entry};
pub use hazards::hazards;
pub use publish::publish;
pub use wildcards::expand;

/// The path `-` is standard input.
pub fn source(path: impl Into<PathBuf>) -> Box<dyn Source> {
    Box::new(OnDisk(Some(path.into()).filter(|path| path.as_os_str() != "-")))
}

struct OnDisk(Option<PathBuf>);

impl Source for OnDisk {
    fn name(&self) -> String {
        self.0.as_ref().map_or_else(|| "standard input".into(), |path| path.display().to_string())
    }

    fn identity(&self) -> String {
        Self(self.0.as_ref().map(|path| system::canonicalize(path).unwrap_or_else(|_| path.clone()))).name()
    }

    fn is_file(&self) -> bool {
        self.0.as_ref().is_some_and(|path| system::entry(path).ok() == Some(Entry::File))
    }

    fn is_folder(&self) -> bool {
        self.0.as_deref().is_some_and(system::is_dir)
    }

    fn bytes(&self) -> Result<Vec<u8>, Fault> {
        system::read_at_most(self.0.as_deref(), limits::FILE_BYTES).map_err(unreadable)
    }

    fn entries(&self) -> Result<Entries, Fault> {
        let paths = self.0.as_deref().map_or(Ok(Vec::new()), system::list).map_err(unreadable)?;
        Ok(paths
            .iter()
            .map(|path| (path.file_name().unwrap_or_default().display().to_string(), source(path)))
            .collect())
    }
}

/// The names in a folder, or none if it cannot be read.
pub fn names_in(folder: &Path) -> Vec<String> {
    source(folder).entries().into_iter().flatten().map(|(name, _)| name).collect()
}

fn unreadable(error: io::Error) -> Fault {
    Fault::new(match error.kind() {
        ErrorKind::FileTooLarge => format!("the file is larger than the limit of {} GiB", limits::FILE_BYTES >> 30),
        _ => format!("cannot read it: {error}"),
    })
}

/// Where the settings for `inputs` may be, best first.
pub fn settings_candidates(named: Option<&Path>, inputs: &[PathBuf]) -> Vec<PathBuf> {
    match (named, inputs.first()) {
        (Some(named), _) => vec![named.to_owned()],
        // Settings that happen to lie in the working folder are meant for another list than the sample.
        (None, None) => Vec::new(),
        (None, Some(first)) => {
            let folder = if system::is_dir(first) { first } else { first.parent().unwrap_or(Path::new("")) };
            vec![folder.join(SETTINGS), SETTINGS.into()]
        }
    }
}

pub fn find_settings(named: Option<&Path>, inputs: &[PathBuf]) -> Option<PathBuf> {
    settings_candidates(named, inputs).into_iter().find(|path| named.is_some() || system::exists(path))
}

pub fn read_settings(path: &Path) -> Result<Settings, Error> {
    Settings::read(&OnDisk(Some(path.into())), |name| source(path.with_file_name(name)))
}
