//! `[display]`: the owner's fields, links and marks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// `[display]`: what a result shows. The elements choose for themselves where a list is absent.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DisplayConfig {
    /// The fields shown under a result's title.
    pub fields: Option<Vec<String>>,
    /// The fields whose values are shown as links.
    pub links: Option<Vec<String>>,
    /// From a link's name to its address, in which `{field}` stands for a paper's value of that field.
    #[serde(skip_serializing)]
    pub templates: BTreeMap<String, String>,
    /// The folder that relative links lead into: a web address, or a path from the host's root.
    #[serde(skip_serializing)]
    pub base_url: Option<String>,
    /// From a field's name to what readers see in its place.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, String>,
    /// The authors to set in bold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bold: Vec<String>,
}

impl DisplayConfig {
    /// The fields that a link template names.
    pub(crate) fn placeholders(template: &str) -> impl Iterator<Item = &str> {
        template.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
    }
}
