use std::fs;

use papersift::{Config, Paper, unstable};
use tempfile::TempDir;

pub struct Read {
    pub name: Option<String>,
    pub papers: Vec<Paper>,
    pub report: String,
}

impl Read {
    pub fn titles(&self) -> Vec<&str> {
        self.papers.iter().map(|paper| paper.title.as_str()).collect()
    }

    pub fn ids(&self) -> Vec<&str> {
        self.papers.iter().map(|paper| paper.id.as_str()).collect()
    }

    /// The first paper's fields.
    pub fn fields(&self) -> serde_json::Value {
        self.papers[0].fields.clone().into()
    }
}

/// Reads a folder of files under the settings in `toml`. A name with a slash is reached through its folder.
pub fn try_read(files: &[(&str, &[u8])], toml: &str) -> Result<Read, String> {
    let folder = TempDir::new().unwrap();
    let mut paths = Vec::new();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        paths.push(folder.path().join(name.split('/').next().unwrap()));
    }
    paths.dedup();
    let config: Config = toml::from_str(toml).unwrap();
    let tidy = |text: String| text.replace(&format!("{}/", folder.path().display()), "");
    let (collection, report) = unstable::read(&paths, &config.for_input()).map_err(|error| tidy(error.to_string()))?;
    Ok(Read { name: collection.name, papers: collection.papers, report: tidy(report.to_string()) })
}

#[track_caller]
pub fn read(name: &str, content: impl AsRef<[u8]>) -> Read {
    read_with(name, content, "")
}

#[track_caller]
pub fn read_with(name: &str, content: impl AsRef<[u8]>, toml: &str) -> Read {
    try_read(&[(name, content.as_ref())], toml).unwrap()
}

#[track_caller]
pub fn read_all(files: &[(&str, &str)], toml: &str) -> Read {
    try_read(&Vec::from_iter(files.iter().map(|(name, text)| (*name, text.as_bytes()))), toml).unwrap()
}

/// The message with which a file is refused.
#[track_caller]
pub fn refusal(name: &str, content: impl AsRef<[u8]>) -> String {
    try_read(&[(name, content.as_ref())], "").err().expect("the file was accepted")
}

#[track_caller]
pub fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in {message:?}");
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}
