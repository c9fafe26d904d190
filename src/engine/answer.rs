//! What an index answers. `docs/api.md` describes each field.

use std::sync::Arc;

use crate::format::column::Column;
use crate::format::record::Record;

/// Highlighted stretches of a text, as start and end in UTF-16 units.
pub type Marks = Vec<[u32; 2]>;

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The papers that hold every word; for prose, any word.
    pub total: u32,
    /// For prose: how many of the first hits are about its subject. A sorted answer lists only those.
    pub relevant: Option<u32>,
    /// Further hits follow this page.
    pub more: bool,
    pub corrections: Vec<Correction>,
    /// Real words that the collection lacks, each with a word of its own that is spelt alike. They are not applied.
    pub suggestions: Vec<Correction>,
    /// Words that no paper has, each with the collection's words that a model found nearest. Their hits are related ones.
    pub expansions: Vec<Correction>,
    /// The text was taken for prose, and ranked by relevance alone.
    pub prose: bool,
    /// The names before a colon that are no field's, and so were searched as words.
    pub unknown_fields: Vec<String>,
    /// What was left out of a query that was too long: its end, and of prose the words that counted least.
    pub omitted: String,
    /// Where `total` is 0: the syntax that may have ruled the papers out.
    pub clauses: Vec<Binding>,
    /// Where `total` is 0: those, and all else in the query that may be why.
    pub causes: Vec<Binding>,
    pub facets: Vec<Facet>,
    pub hits: Vec<Hit>,
    /// The numbers of the papers that `total` counts, if [`Request::points`](crate::Request::points) is set.
    pub points: Option<Vec<u32>>,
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

/// A piece of a query that every hit must satisfy.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// As it was typed.
    pub text: String,
    pub kind: BindingKind,
    /// The query is rid of it when `instead` replaces the stretch from `start` to `end`, in UTF-16 units.
    pub start: u32,
    pub end: u32,
    pub instead: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BindingKind {
    Phrase,
    Exclusion,
    Field,
    UnknownField,
    /// A word or a group that some papers have.
    Word,
    /// A word that no paper has.
    AbsentWord,
    /// Such a word, or prose, in a script that no paper is written in.
    Script,
}

/// An author, a keyword or a facet's value that begins as a query ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    pub field: String,
    pub value: String,
    /// The `total` that choosing it gives: of `query`, or of `rest` with the value added to its field's filter.
    pub count: u32,
    /// Where the words that it completes begin in the query, in UTF-16 units.
    pub start: u32,
    /// The query before those words.
    pub rest: String,
    /// That, and a clause that asks for the value.
    pub query: String,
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
    /// One for each keyword, if they have a word of the query that the title and the abstract lack.
    pub keyword_marks: Vec<Marks>,
    pub snippet: Snippet,
    /// For a similar paper: the words and phrases that it shares with the works that it is near.
    pub shared: Option<Vec<String>>,
    /// Up to three of those works, the nearest first.
    pub near: Vec<Near>,
}

/// One of the works that similar papers were asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Near {
    /// The paper with this id.
    Paper(String),
    /// The text at this place in [`Request::texts`](crate::Request::texts).
    Text(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snippet {
    pub text: String,
    pub marks: Marks,
}

/// An answer whose records are still to come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preview {
    /// All but the hits.
    pub answer: Answer,
    pub hits: Vec<PreviewHit>,
}

/// What is known of a [`Hit`] without its record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PreviewHit {
    pub title: String,
    pub title_derived: bool,
    pub title_marks: Marks,
    pub matched: Match,
}

/// A whole paper, with a query's words marked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MarkedPaper {
    pub paper: StoredPaper,
    pub title_marks: Marks,
    pub abstract_marks: Marks,
}

/// One field of every paper.
#[derive(Clone, Debug, PartialEq)]
pub struct Colours(pub(crate) Arc<Column>);

impl Colours {
    /// The field's distinct values, in sorting order.
    pub fn values(&self) -> &[String] {
        &self.0.values
    }

    /// Where a paper's first value stands in [`Colours::values`].
    pub fn of(&self, paper: u32) -> Option<u32> {
        self.0.of(paper as usize).iter().copied().find(|&ordinal| (ordinal as usize) < self.0.values.len())
    }
}

/// A paper as the index holds it. It shares the engine's cache, so it is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredPaper(pub(crate) Arc<Record>);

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
