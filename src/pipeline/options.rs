//! What kind of site to build.

use url::Url;

use super::{Usage, max_files};
use crate::config::DisplayConfig;
use crate::site::{Layout, PAGE};

#[derive(Clone)]
pub struct Options {
    pub layout: Layout,
    pub single_file: bool,
    pub max_files: usize,
    /// With the address of the site, it gets the pages that need no script.
    pub pages_at: Option<Url>,
    /// The names of what the site's folder holds already, where a paper's `pdf` may lead.
    pub files_at_top: Vec<String>,
    pub map: bool,
    /// Readers can save the site, and use it with no network.
    pub offline: bool,
    /// Any warning fails the build.
    pub strict: bool,
    /// Also make the site as one page, without indexing it twice.
    pub preview: bool,
}

impl Default for Options {
    fn default() -> Self {
        let (layout, max_files) = (Layout::Auto, max_files::DEFAULT);
        Self {
            layout,
            single_file: false,
            max_files,
            pages_at: None,
            files_at_top: Vec::new(),
            map: false,
            offline: false,
            strict: false,
            preview: false,
        }
    }
}

impl Options {
    /// These, and what the settings ask for besides.
    pub fn with(&self, display: &DisplayConfig) -> Self {
        let offline = self.offline || display.offline && !self.single_file;
        Self { map: self.map || display.map, offline, ..self.clone() }
    }

    pub fn checked(self) -> Result<Self, Usage> {
        let other = match self.single_file {
            true if self.layout == Layout::Split => "--layout split",
            true if self.pages_at.is_some() => "--pages",
            true if self.offline => "--offline: one file needs no network as it is",
            _ => return Ok(self),
        };
        Err(Usage(format!("--single-file cannot be used with {other}")))
    }
}

/// The web address of a folder, ending in a slash.
pub fn folder_address(text: &str) -> Result<Url, Usage> {
    let folder = text.trim().trim_end_matches(PAGE).trim_end_matches('/');
    let is_plain = |url: &Url| url.query().or(url.fragment()).or(url.password()).is_none() && url.username().is_empty();
    let url =
        Url::parse(&format!("{folder}/")).ok().filter(|url| ["http", "https"].contains(&url.scheme()) && is_plain(url));
    let advice = "give the folder's web address, such as https://example.org/publications/, with no password, ? or #";
    url.ok_or_else(|| Usage(advice.into()))
}
