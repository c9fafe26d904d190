//! What an index answers. `docs/api.md` describes each field.

use std::rc::Rc;

use crate::format::record::Record;

/// Highlighted stretches of a text, as start and end in UTF-16 units.
pub type Marks = Vec<[u32; 2]>;

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The papers that hold every word; for long text, any word.
    pub total: u32,
    /// Further hits follow this page.
    pub more: bool,
    pub corrections: Vec<Correction>,
    pub facets: Vec<Facet>,
    pub hits: Vec<Hit>,
    pub(crate) points: Option<Vec<u32>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Correction {
    pub from: String,
    pub to: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facet {
    pub field: String,
    /// Each value and its number of papers, most first.
    pub counts: Vec<(String, u32)>,
    pub(crate) numeric: bool,
}

/// How much of the query a paper holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Match {
    /// None of the words, but it is on the topic.
    Related,
    Some,
    All,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    pub paper: StoredPaper,
    /// Comparable within one answer only.
    pub score: u32,
    pub matched: Match,
    pub title_marks: Marks,
    pub snippet: Snippet,
    /// For a similar paper, the telling words that it shares with those asked about.
    pub shared: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snippet {
    pub text: String,
    pub marks: Marks,
}

/// A paper as the index holds it. It shares the engine's cache, so it is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredPaper(pub(crate) Rc<Record>);

impl StoredPaper {
    pub fn id(&self) -> &str {
        &self.0.id
    }

    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The whole paper.
    #[cfg(feature = "build")]
    pub fn to_paper(&self) -> crate::paper::Paper {
        let record = Record::clone(&self.0);
        crate::paper::Paper {
            id: record.id,
            title: record.title,
            title_derived: record.title_derived,
            abstract_text: record.abstract_text,
            authors: record.authors,
            keywords: record.keywords,
            url: Some(record.url).filter(|url| !url.is_empty()),
            fields: serde_json::from_str(&record.fields).unwrap_or_default(),
        }
    }
}
