//! The settings of `papersift.toml`. Every one is optional.

mod input;

pub use input::InputConfig;
use serde::{Deserialize, Serialize};

/// The whole of `papersift.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// The collection's name, in place of the one that the input gives.
    pub name: Option<String>,
    /// The language of the ready page, as in HTML's `lang`.
    pub lang: Option<String>,
    pub input: InputConfig,
    pub search: SearchConfig,
    pub display: DisplayConfig,
}

/// `[search]`: how papers are indexed.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SearchConfig {
    /// Match English words by their stem.
    pub stemming: bool,
    /// The fields to offer as facets, in place of those found automatically.
    pub facets: Option<Vec<String>>,
}

impl Default for SearchConfig {
    fn default() -> Self {
        Self { stemming: true, facets: None }
    }
}

/// `[display]`: what a result shows. The elements choose for themselves where a list is absent.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DisplayConfig {
    /// The fields shown under a result's title.
    pub fields: Option<Vec<String>>,
    /// The fields whose values are shown as links.
    pub links: Option<Vec<String>>,
}
