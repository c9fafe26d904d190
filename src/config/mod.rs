//! The settings of `papersift.toml`. Every one is optional.

mod display;
mod input;
mod programme;
mod search;

pub use display::DisplayConfig;
pub use input::{DateOrder, InputConfig, Publish};
pub use programme::ProgrammeConfig;
pub use search::{SearchConfig, Synonyms};
use serde::Deserialize;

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
    pub programme: ProgrammeConfig,
}

impl Config {
    /// `[input]`, with what the other sections imply for it.
    #[doc(hidden)]
    pub fn for_input(&self) -> InputConfig {
        InputConfig::of(self)
    }
}
