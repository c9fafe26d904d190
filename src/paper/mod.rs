//! The record that goes into an index and comes out of it.

pub mod bibtex;
mod reference;

pub use reference::{Content, CslItem, Date, NameParts, Reference, TexTitle, Variable};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// One paper. All its text is plain: TeX and Markdown are resolved when the input is read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Paper {
    /// Unique in its collection, and stable across rebuilds: reading lists refer to it.
    pub id: String,
    pub title: String,
    /// The input had no title, and this one was taken from the abstract.
    pub title_derived: bool,
    #[serde(rename = "abstract")]
    pub abstract_text: String,
    pub authors: Vec<String>,
    pub keywords: Vec<String>,
    pub url: Option<String>,
    /// Every other published column. `links` lists the URLs that the abstract mentions.
    pub fields: Map<String, Value>,
}

/// The papers of one site, in the order of the input.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Collection {
    /// The name that the input gives itself, such as a text list's heading.
    pub name: Option<String>,
    pub papers: Vec<Paper>,
}
